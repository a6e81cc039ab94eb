package recording

import (
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

// script is the side of a Player that the rig calls: a [rig.Script] and a
// [rig.Watcher].
type script struct{ *Player }

// recordedFrame returns the recorded frame that this one stands for, if any.
func (p script) recordedFrame() (frame, bool) {
	if !p.recordedTimes || p.seeking || p.rig.Paused() || p.frame >= len(p.rec.frames) {
		return frame{}, false
	}
	return p.rec.frames[p.frame], true
}

func (p script) Period() (time.Duration, bool) {
	f, ok := p.recordedFrame()
	return f.real, ok
}

func (p script) Cue() rig.Cue {
	if p.worked || p.seeking || p.Done() {
		return rig.Hold
	}
	if f, ok := p.recordedFrame(); ok && f.kind == pausedFrame {
		return rig.StepOnce
	}
	return rig.Advance
}

func (p script) Allow(due int) (int, loop.Overflow) {
	if p.worked || p.seeking {
		return 0, loop.Carry
	}
	allowed := min(int64(due), p.stepsToEdit())
	if f, ok := p.recordedFrame(); ok && f.kind == cutFrame {
		p.behind = false
		return int(min(allowed, max(f.end-p.step, 0))), loop.Drop
	}
	p.behind = allowed < int64(due)
	return int(allowed), loop.Carry
}

// Next gives a variable step its recorded length, which real time can only come
// close to.
func (p script) Next(dt time.Duration) (time.Duration, world.Input) {
	if p.clock.variable && p.dt > 0 && dt != p.dt {
		if p.recordedTimes {
			return p.dt, p.keys
		}
		p.checks.Drifted = p.checks.Drifted || !p.checks.Differs
	}
	return dt, p.keys
}

func (p script) Stepped(steps int, _ time.Duration, _ world.Input) {
	p.step += int64(steps)
	p.absorb()
}

func (p script) Framed(record history.Record) {
	if _, ok := p.recordedFrame(); !ok || p.worked {
		if record.Steps > 0 {
			p.frame = p.rec.frameAfter(p.step)
		}
		return
	}
	// Frames that really take longer run more steps, and leave recorded ones behind.
	frames := p.rec.frames
	for p.frame++; p.frame < len(frames) && frames[p.frame].end < p.step; {
		p.frame++
	}
	if p.behind && p.step == p.rec.Steps {
		p.frame = len(frames)
	}
}

func (script) Closing()                      {}
func (script) Started(string, world.Options) {}
