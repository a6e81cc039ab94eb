package engine

import (
	"cmp"
	"time"

	"github.com/stepscope/stepscope/loop"
)

// longestFrame is the most that a timer is shown, so that its sums cannot
// overflow at any speed.
const longestFrame = 180 * 24 * time.Hour

// timed is the [Rule] of an engine that has a timer of its own. It keeps the
// timer's books, and applies any guard that the user has added: snap and
// MAX_FRAME before the timer, MAX_ACCUM and the step cap after it.
type timed struct {
	engine *Engine
	timer  timer
	params params
	config loop.Config

	clock  *loop.Clock // its variable step is the time to give the timer
	frame  loop.Frame  // the latest
	ticked bool        // that frame's steps came from the timer

	borrowed time.Duration // how far below zero the timer's accumulator is, which the books' never goes
}

func newTimed(clock *loop.Clock, s Settings, owed time.Duration) *timed {
	t := &timed{engine: s.timing(), clock: clock, params: newParams(s)}
	t.timer = t.engine.newTimer(&t.params)
	t.configure(s)
	t.frame = loop.Frame{Step: s.Step, Accumulator: owed, Backlog: int(owed / s.Step)}
	t.frame.Alpha = t.alpha()
	if owed > 0 {
		t.handBack()
	}
	return t
}

func (t *timed) configure(s Settings) {
	speed := t.params.Speed
	if t.params = newParams(s); s.Speed != speed && t.frame.Accumulator > 0 {
		t.handBack()
	}

	t.config = t.engine.limits(t.timer, &t.params)

	added := t.engine.added(s.Config)
	configure(t.clock, loop.Config{Step: s.Step, MaxFrame: tighter(added.MaxFrame, longestFrame), Snap: added.Snap, Speed: 1})
}

// added clears the settings that the engine's timer reads, and gives a meaning of its own.
func (e *Engine) added(c loop.Config) loop.Config {
	if _, own := e.Knob(MaxFrame); own {
		c.MaxFrame = 0
	}
	if e.ReadsRefreshRate {
		c.Snap = 0
	}
	return c
}

// limits returns the user's guards and the timer's together.
func (e *Engine) limits(t timer, p *params) loop.Config {
	c, builtIn := e.added(p.Config), t.limits(p)
	c.MaxFrame = tighter(c.MaxFrame, builtIn.MaxFrame)
	c.MaxAccum = tighter(c.MaxAccum, scale(builtIn.MaxAccum, p.Speed))
	c.MaxSteps = tighter(c.MaxSteps, builtIn.MaxSteps)
	return c
}

// tighter returns the lower of two guards, of which 0 is off.
func tighter[T int | time.Duration](a, b T) T { return min(cmp.Or(a, b), cmp.Or(b, a)) }

func (t *timed) Config() loop.Config { return t.config }

func (t *timed) Advance(now time.Duration) loop.Frame {
	last, f := t.frame, &t.frame
	*f = t.clock.AdvanceVariable(now)
	if t.ticked = !t.clock.Paused(); !t.ticked {
		f.Filled, f.Accumulator, f.Backlog, f.Alpha = last.Accumulator, last.Accumulator, last.Backlog, last.Alpha
		return *f
	}

	t.runTimer(f.Simulated())
	t.guard()
	f.Alpha = t.alpha()
	f.Adjusted.Other = f.Real - f.Simulated() - (f.Accumulator - last.Accumulator) - f.Dropped.Total() - f.Adjusted.Total()
	return *f
}

func (t *timed) runTimer(d time.Duration) {
	f, speed := &t.frame, t.params.Speed
	tick := t.timer.tick(d, &t.params)

	f.Step, f.Steps, f.Backlog, f.Capped = t.params.Step, tick.steps, tick.backlog, tick.backlog > 0
	f.Accumulator, t.borrowed = scale(max(tick.accumulator, 0), speed), max(-tick.accumulator, 0)
	f.Dropped.MaxFrame += tick.dropped.MaxFrame
	f.Dropped.Other = tick.dropped.Other
	f.Dropped.MaxAccum = scale(tick.dropped.MaxAccum, speed)

	kept := d - tick.dropped.MaxFrame - tick.dropped.Other
	f.Adjusted.Speed = kept - scale(kept, speed)
}

// guard applies MAX_ACCUM and the step cap, in whole steps.
func (t *timed) guard() {
	f := &t.frame
	if room := int(tighter(t.params.AccumLimit(), ceiling) / f.Step); f.Steps > room {
		f.Dropped.MaxAccum += time.Duration(f.Steps-room) * f.Step
		f.Steps = room
	}
	f.Filled = f.Simulated() + f.Accumulator

	if limit := t.config.MaxSteps; limit > 0 && (f.Steps > limit || f.Capped) {
		f.Capped = true
		f.Dropped.MaxSteps = t.keep(limit, t.params.Overflow)
	}
}

func (t *timed) CutShort(ran int, rest loop.Overflow) loop.Frame {
	f := &t.frame
	if t.ticked {
		f.Dropped.CutShort += t.keep(ran, rest)
		f.Alpha = t.alpha()
	} else {
		paused := t.clock.CutShort(ran, rest)
		f.Steps, f.Adjusted = paused.Steps, paused.Adjusted
	}
	return *f
}

// keep leaves the frame with so many of its steps, and returns the time dropped.
func (t *timed) keep(steps int, rest loop.Overflow) (dropped time.Duration) {
	f := &t.frame
	unrun := f.Steps - min(max(steps, 0), f.Steps)
	held := f.Accumulator
	f.Steps -= unrun
	f.Backlog += unrun
	f.Accumulator += time.Duration(unrun) * f.Step
	if rest == loop.Drop {
		dropped = min(time.Duration(f.Backlog)*f.Step, f.Accumulator)
		f.Backlog, f.Accumulator = 0, f.Accumulator-dropped
	}
	if f.Accumulator != held { // otherwise the timer's own fraction is the more exact
		t.handBack()
	}
	return dropped
}

// handBack gives the timer the accumulator that the books have.
func (t *timed) handBack() {
	t.timer.setAccumulator(scale(t.frame.Accumulator, 1/t.params.Speed) - t.borrowed)
}

func (t *timed) alpha() float64 {
	if !t.engine.Interpolates {
		return 1
	}
	return min(float64(t.frame.Accumulator)/float64(t.frame.Step), 1)
}
