package rig

import (
	"math"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// Work is where the rig spent the latest frame's time.
type Work struct {
	Idle     time.Duration // waiting for the frame to be due
	Step     time.Duration // really stepping the world
	Injected time.Duration
}

// Work returns where the latest Wait and Frame spent their time.
func (r *Rig) Work() Work { return r.work }

// Stepping returns how long this frame has been running steps, or 0 if it is not.
func (r *Rig) Stepping() time.Duration {
	if !r.stepping {
		return 0
	}
	return r.time.Now() - r.steppingSince
}

// Frame reads the time, runs the steps that are due, spends the injected load
// and records what happened.
func (r *Rig) Frame() history.Record {
	start, injected := r.time.Now(), r.work.Injected
	cued := r.takeCue()
	frame := r.advance(start + r.skipped)
	r.stepping, r.steppingSince = true, start
	frame = r.runSteps(frame)
	r.stepping = false
	frame.Dropped.CutShort += r.pending.emptied
	r.accumulator = frame.Accumulator

	record := history.Record{
		Frame:    frame,
		Config:   r.clock.Config(),
		StepCost: r.time.Now() - start,
		Edited:   r.pending.edited,
	}
	r.work.Step = record.StepCost - (r.work.Injected - injected)
	r.animate(&record)
	r.inject(r.settings.Load.DrawCost)
	record.Stall = r.stallIfDue(frame.Real)
	r.pending = pending{dropBacklog: r.pending.dropBacklog && r.clock.Paused()} // a paused clock cannot drop it yet
	if cued {
		r.clock.SetPaused(false)
	}

	record = r.History.Add(record)
	for _, w := range r.watchers {
		w.Framed(record)
	}
	for _, tell := range r.OnFrame {
		tell(record)
	}
	return record
}

func (r *Rig) advance(now time.Duration) loop.Frame {
	if r.settings.Variable {
		return r.clock.AdvanceVariable(now)
	}
	return r.clock.Advance(now)
}

// runSteps returns the frame as it turned out, which may be cut short.
func (r *Rig) runSteps(frame loop.Frame) loop.Frame {
	if r.pending.dropBacklog && frame.Backlog > 0 {
		frame = r.clock.CutShort(frame.Steps, loop.Drop)
	}
	due, rest := int(min(int64(frame.Steps), r.stepsLeft())), loop.Carry
	if r.script != nil {
		due, rest = r.script.Allow(due)
	}
	cost := r.stepCost()
	r.input.beginFrame(r.settings.Latch)

	ran := 0
	for ran < due && !r.interrupted() {
		batch := due - ran // with no world, even a week's steps take no time
		if r.world != nil {
			batch = 1
		}
		dt, in := frame.Step, r.input.take(batch)
		if r.script != nil {
			dt, in = r.script.Next(dt)
		}
		r.Step(batch, dt, in)
		r.inject(times(cost, batch))
		ran += batch
	}
	r.input.endFrame()

	switch {
	case ran < due:
		return r.clock.CutShort(ran, loop.Drop)
	case ran < frame.Steps || rest == loop.Drop:
		return r.clock.CutShort(ran, rest)
	}
	return frame
}

// times multiplies, stopping at a year so that the time source cannot overflow.
func times(d time.Duration, n int) time.Duration {
	const year = 365 * 24 * time.Hour
	if d > 0 && time.Duration(n) > year/d {
		return year
	}
	return d * time.Duration(n)
}

func (r *Rig) stepCost() time.Duration {
	load := r.settings.Load
	slowing := (r.History.Totals().Real - r.throttleSince).Seconds()
	return time.Duration(math.Min(float64(load.StepCost)+float64(float64(load.Throttle)*slowing), float64(MaxDelay)))
}

func (r *Rig) inject(d time.Duration) time.Duration {
	if d == 0 {
		return 0
	}
	spent := r.waitUntil(r.time.Now() + d)
	r.work.Injected += spent
	return spent
}

// stallIfDue stalls if asked to, or if this frame crossed a stall's time.
func (r *Rig) stallIfDue(real time.Duration) time.Duration {
	load := r.settings.Load
	before := r.History.Totals().Real
	now := before + real

	due := r.pending.stall || load.StallEvery > 0 && now/load.StallEvery > before/load.StallEvery
	if r.stallOnce && now >= time.Second {
		due, r.stallOnce = true, false
	}
	stall := r.pending.skip
	r.skipped += stall
	if due {
		stall += r.inject(load.StallLength())
	}
	return stall
}
