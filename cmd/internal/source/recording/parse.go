package recording

import (
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world"
)

const (
	// These lie just past what a run can reach, and well short of an overflow.
	longestRun = 101 * 365 * 24 * time.Hour
	maxSteps   = int64(longestRun / loop.ShortestStep)
	maxPresses = 1_000_000_000
)

// parser checks each entry against those before it.
type parser struct {
	rec       Recording
	onlyCheck bool

	version   uint64
	line      int
	sum       uint32
	summedTo  int // the line of the last checksum
	altered   bool
	started   bool
	ended     bool
	hasWorld  bool
	needsHash bool // the world has just started

	clock          clock
	hashed, framed int64         // the step count at the last hash and at the last frame
	real, longest  time.Duration // of the frames
	unspent        float64       // nanoseconds that the frames have offered and no step has taken
}

func (p *parser) warn(format string, args ...any) {
	p.rec.Warnings = append(p.rec.Warnings, fmt.Sprintf(format, args...))
}

func (p *parser) addToSum(line []byte) { p.sum = crc32.Update(p.sum, crc32.IEEETable, line) }

func (p *parser) entry(line []byte) error {
	switch {
	case len(line) == 0:
		return nil
	case p.ended:
		return errors.New("there is more after the end of the recording")
	case len(line) > longestLine:
		return fmt.Errorf("the line is over %d bytes long", longestLine)
	}
	f := &fields{rest: line}
	word := f.next()
	switch string(word) {
	case frameWords[plainFrame]:
		p.frame(f, plainFrame)
	case frameWords[cutFrame]:
		p.frame(f, cutFrame)
	case frameWords[pausedFrame]:
		p.frame(f, pausedFrame)
	case magic:
		p.addToSum(line)
		return p.header(line)
	case "clock":
		p.setClock(f)
	case "start":
		p.start(f)
	case "keys":
		p.keys(f)
	case "dt":
		p.stepNumber(f)
		p.add(dtEvent, uint64(f.number("dt", 1, int64(longestRun))))
	case "hash":
		p.hash(f)
	case "sum":
		p.checkSum(f)
		return f.finish()
	case "end":
		p.end(f)
	default:
		return fmt.Errorf("no entry is called %s; the file is damaged", phrase.Echo(string(word)))
	}
	if !p.started && string(word) != "clock" {
		return errors.New("an entry comes before the world starts; want clock and then start")
	}
	p.addToSum(line)
	return f.finish()
}

func (p *parser) add(kind eventKind, value uint64) {
	p.keep(func(rec *Recording) {
		rec.events = append(rec.events, event{rec.Steps, value, int32(len(rec.frames)), kind})
	})
}

func (p *parser) keep(store func(*Recording)) {
	if !p.onlyCheck {
		store(&p.rec)
	}
}

// stepNumber reads the step at which an event happened. With no world, only
// frames can move that on.
func (p *parser) stepNumber(f *fields) {
	most := p.rec.Steps
	if p.hasWorld {
		most = maxSteps
	}
	p.reach(f, f.number("the step number", p.rec.Steps, most))
}

func (p *parser) reach(f *fields, step int64) {
	if p.hasWorld && step-p.hashed > maxUnhashed {
		f.fail("%d steps are claimed with no hash among them; want %d at most", step-p.hashed, maxUnhashed)
	}
	if p.needsHash && step > p.rec.Steps {
		f.fail("the world is stepped before its first hash")
	}
	p.rec.Variable = p.rec.Variable || p.clock.variable && step > p.rec.Steps
	p.rec.Steps = step
}

func (p *parser) frame(f *fields, kind frameKind) {
	real := time.Duration(f.number("the frame's time in ns", 0, int64(longestRun-p.real)))
	steps := f.number("the frame's step count", p.rec.Steps-p.framed, min(maxSteps-p.framed, math.MaxInt))
	p.real, p.framed = p.real+real, p.framed+steps
	p.reach(f, p.framed)

	// With no hashes to vouch for the steps, the time must be there to run them.
	p.longest = max(p.longest, real)
	p.unspent += p.mostOffered(real)
	switch {
	case p.hasWorld:
	case kind == pausedFrame || p.clock.variable:
		if steps > 1 {
			f.fail("%d steps are claimed for a frame that can run only one", steps)
		}
	default:
		if p.unspent -= float64(steps) * float64(p.clock.Step); p.unspent < -float64(loop.LongestStep) {
			f.fail("%d steps are claimed, more than the frames' time could hold", steps)
		}
	}
	if kind != pausedFrame || steps > 0 {
		p.keep(func(rec *Recording) { rec.frames = append(rec.frames, frame{real, p.framed, kind}) })
	}
}

// mostOffered returns the most simulated nanoseconds that a frame could add.
func (p *parser) mostOffered(real time.Duration) float64 {
	if p.clock.rule == "" {
		return float64(real+time.Millisecond) * p.clock.Speed // Snap adds less than that
	}
	// An engine may count a frame as an earlier one, as a refresh, or as a step.
	return float64(p.longest+time.Second)*p.clock.Speed + float64(p.clock.Step)
}

func (p *parser) setClock(f *fields) {
	p.stepNumber(f)
	var c clock
	choices := timestepsIn(p.version)
	timestep := f.choice("the timestep", choices)
	if c.variable = timestep == 1; timestep >= len(timesteps) {
		c.rule = choices[timestep]
	}
	c.Step = time.Duration(f.number("the step in ns", int64(loop.ShortestStep), int64(loop.LongestStep)))
	c.MaxFrame = time.Duration(f.number("MAX_FRAME in ns", 0, math.MaxInt64))
	c.MaxAccum = c.MaxFrame
	if c.autoAccum = f.skip("auto"); !c.autoAccum {
		c.MaxAccum = time.Duration(f.number("MAX_ACCUM in ns", 0, math.MaxInt64))
	}
	c.MaxSteps = int(f.number("the step cap", 0, math.MaxInt32))
	c.Overflow = loop.Overflow(f.choice("the overflow", []string{loop.Carry.String(), loop.Drop.String()}))
	c.Speed, c.Snap = f.float("the speed"), f.float("the snap rate")
	if c.rule == engine.GodotDefault {
		c.godot = engine.GodotSettings{JitterFix: f.float("the jitter fix"), DeltaSmoothing: f.number("delta smoothing", 0, 1) == 1}
	}
	if err := c.stepping().Validate(); err != nil {
		f.fail("%s", strings.TrimPrefix(err.Error(), "loop: "))
	}
	p.clock = c
	p.add(clockEvent, uint64(len(p.rec.clocks)))
	p.keep(func(rec *Recording) { rec.clocks = append(rec.clocks, c) })
}

func (p *parser) start(f *fields) {
	p.stepNumber(f)
	if p.clock == (clock{}) {
		f.fail("the world starts before there is a clock")
	}
	p.demandHash(f)
	scenes := []string{noScene}
	for _, scene := range world.Scenes() {
		scenes = append(scenes, scene.Name)
	}
	s := start{event: len(p.rec.events), clock: len(p.rec.clocks) - 1}
	if i := f.choice("the scene", scenes); i > 0 {
		s.scene = scenes[i]
	}
	s.bodies, s.seed = int(f.number("the body count", 0, world.MaxBodies)), f.seed()

	p.started, p.hasWorld, p.needsHash, p.hashed = true, s.scene != "", s.scene != "", p.rec.Steps
	p.add(startEvent, uint64(len(p.rec.starts)))
	p.keep(func(rec *Recording) { rec.starts = append(rec.starts, s) })
}

// demandHash makes sure that no world is built or stepped and then left unchecked.
func (p *parser) demandHash(f *fields) {
	if p.needsHash || p.hasWorld && p.hashed < p.rec.Steps {
		f.fail("the world ends at step %d with no hash", p.rec.Steps)
	}
}

func (p *parser) keys(f *fields) {
	p.stepNumber(f)
	var in world.Input
	for key := range in {
		in[key] = loop.Button{
			Held:     f.number("a key's state", 0, 1) == 1,
			Pressed:  int(f.number("a count of presses", 0, maxPresses)),
			Released: int(f.number("a count of releases", 0, maxPresses)),
		}
	}
	p.add(keysEvent, uint64(len(p.rec.inputs)))
	p.keep(func(rec *Recording) { rec.inputs = append(rec.inputs, in) })
}

func (p *parser) hash(f *fields) {
	p.stepNumber(f)
	if !p.hasWorld {
		f.fail("there is a hash but no world")
	}
	p.add(hashEvent, f.hex("the hash", hashDigits))
	p.rec.Hashes++
	p.hashed, p.needsHash = p.rec.Steps, false
}

func (p *parser) end(f *fields) {
	if steps := f.number("the step count", 0, maxSteps); steps != p.rec.Steps {
		f.fail("the recording ends at step %d, but its entries come to %d; the file is damaged", steps, p.rec.Steps)
	}
	p.demandHash(f)
	p.checkSum(f)
	p.ended = true
}

// checkSum only warns: whether a change matters is for the hashes to say.
func (p *parser) checkSum(f *fields) {
	if uint32(f.hex("the checksum", sumDigits)) != p.sum && !p.altered {
		p.altered = true
		p.warn("lines %d to %d fail their checksum; the file has been damaged or edited", p.summedTo+1, p.line)
	}
	p.sum, p.summedTo = 0, p.line
}
