package recording

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"strconv"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

// sumEvery lines there is a checksum, which tells a damaged file from a world
// that is not deterministic.
const sumEvery = 100

// Recorder writes a rig's run as it happens, a whole line to each Write.
type Recorder struct {
	rig *rig.Rig
	out io.Writer
	err error

	version uint64 // the highest declared so far

	line  []byte
	lines int
	bytes int64
	sum   uint32 // of the lines since the last checksum

	steps, framed, hashed int64 // the step count now, at the last frame and at the last hash
	clock                 clock
	keys                  world.Input
	dt                    time.Duration
}

// NewRecorder starts to record a rig whose world has run no steps yet.
func NewRecorder(out io.Writer, r *rig.Rig) *Recorder {
	w := &Recorder{out: out, line: make([]byte, 0, longestLine)}
	w.follow(r)
	return w
}

// Follow goes on with another rig, whose world has run no steps yet. Call it between frames.
func (w *Recorder) Follow(r *rig.Rig) {
	w.rig.Unwatch(w)
	w.Closing()
	w.follow(r)
}

func (w *Recorder) follow(r *rig.Rig) {
	w.rig = r
	w.noteClock()
	w.Started(r.Settings().Scene, r.Settings().World)
	r.Watch(w)
}

// Err returns the first failure, after which nothing more was written.
func (w *Recorder) Err() error { return w.err }

// Close ends the recording. Call it between frames.
func (w *Recorder) Close() error {
	w.rig.Unwatch(w)
	w.Closing()
	w.word("end").number(w.steps).hex(uint64(w.sum), sumDigits).write()
	return w.err
}

// Closing is part of [rig.Watcher].
func (w *Recorder) Closing() {
	if w.steps > w.hashed {
		w.noteHash()
	}
}

// Started is part of [rig.Watcher].
func (w *Recorder) Started(scene string, options world.Options) {
	w.word("start").number(w.steps).word(cmp.Or(scene, noScene)).number(int64(options.Bodies))
	w.line = append(strconv.AppendUint(w.line, options.Seed, 10), ' ')
	w.send()
	w.keys, w.dt = world.Input{}, 0
	w.noteHash()
}

// Stepped is part of [rig.Watcher].
func (w *Recorder) Stepped(steps int, dt time.Duration, in world.Input) {
	w.noteClock()
	if w.rig.World() != nil {
		w.noteInput(dt, in)
	}
	if w.steps += int64(steps); w.steps-w.hashed >= hashEvery {
		w.noteHash()
	}
}

// Framed is part of [rig.Watcher].
func (w *Recorder) Framed(record history.Record) {
	w.noteClock()
	kind := plainFrame
	switch {
	case w.rig.Paused() || record.Adjusted.Pause != 0 || record.Adjusted.SingleStep != 0:
		kind = pausedFrame
	case record.Dropped.CutShort > 0 || record.Dropped.Other > 0 && w.clock.rule == "": // cannon-es ran out of time
		kind = cutFrame
	}
	w.word(frameWords[kind]).number(int64(record.Real)).number(w.steps - w.framed).send()
	w.framed = w.steps
}

func (w *Recorder) noteClock() {
	c := clockOf(w.rig.Settings())
	if c == w.clock {
		return
	}
	w.clock = c
	w.declare(versionOf(c.rule))
	w.word("clock").number(w.steps).word(cmp.Or(c.rule, timesteps[bit(c.variable)])).number(int64(c.Step)).number(int64(c.MaxFrame))
	if c.autoAccum {
		w.word("auto")
	} else {
		w.number(int64(c.MaxAccum))
	}
	w.number(int64(c.MaxSteps)).word(c.Overflow.String()).float(c.Speed).float(c.Snap)
	if c.rule == engine.GodotDefault {
		w.float(c.godot.JitterFix).number(bit(c.godot.DeltaSmoothing))
	}
	w.send()
}

// declare writes the first line, or repeats it with a higher version: by the
// time that a user picks an engine, that line may have gone down a pipe.
func (w *Recorder) declare(version uint64) {
	if version > w.version {
		w.version = version
		w.word(magic).number(int64(version)).send()
	}
}

func (w *Recorder) noteInput(dt time.Duration, in world.Input) {
	if w.clock.variable && dt != w.dt {
		w.dt = dt
		w.word("dt").number(w.steps).number(int64(dt)).send()
	}
	if in != w.keys {
		w.keys = in
		w.word("keys").number(w.steps)
		for _, key := range in {
			w.number(bit(key.Held)).number(int64(key.Pressed)).number(int64(key.Released))
		}
		w.send()
	}
}

func (w *Recorder) noteHash() {
	w.hashed = w.steps
	if world := w.rig.World(); world != nil && w.err == nil {
		w.word("hash").number(w.steps).hex(world.Hash(), hashDigits).send()
	}
}

func bit(on bool) int64 {
	if on {
		return 1
	}
	return 0
}

func (w *Recorder) word(text string) *Recorder {
	w.line = append(append(w.line, text...), ' ')
	return w
}

func (w *Recorder) number(n int64) *Recorder {
	w.line = append(strconv.AppendInt(w.line, n, 10), ' ')
	return w
}

func (w *Recorder) float(n float64) *Recorder {
	w.line = append(strconv.AppendFloat(w.line, n, 'g', -1, 64), ' ')
	return w
}

func (w *Recorder) hex(n uint64, digits int) *Recorder {
	for i := digits - 1; i >= 0; i-- {
		w.line = append(w.line, "0123456789abcdef"[n>>(4*i)&15])
	}
	w.line = append(w.line, ' ')
	return w
}

// send writes the line, and then a checksum if one is due.
func (w *Recorder) send() {
	if w.write(); (w.lines+1)%sumEvery == 0 {
		w.word("sum").hex(uint64(w.sum), sumDigits).write()
		w.sum = 0
	}
}

func (w *Recorder) write() {
	line := w.line
	line[len(line)-1] = '\n'
	w.sum = crc32.Update(w.sum, crc32.IEEETable, line[:len(line)-1])
	w.line, w.lines, w.bytes = line[:0], w.lines+1, w.bytes+int64(len(line))
	switch {
	case w.err != nil:
	case w.lines > maxLines || w.bytes > maxBytes:
		w.err = fmt.Errorf("the recording is full, at step %d: %s", w.steps, sizeLimit)
	default:
		_, w.err = w.out.Write(line)
	}
}
