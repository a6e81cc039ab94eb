package rig

import (
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// Work is where the rig spent the latest frame's time.
type Work struct {
	Idle     time.Duration // waiting for the frame to be due
	Step     time.Duration // really stepping the world
	Injected time.Duration
	Between  time.Duration // in Rig.Between, beyond what the waits had room for
}

// Work returns where the latest Wait and Frame spent their time.
func (r *Rig) Work() Work { return r.work }

// Frame reads the time, runs the steps that are due, spends the injected load
// and records what happened.
func (r *Rig) Frame() history.Record { return *r.frame() }

// frame returns a record that is valid until the next frame.
func (r *Rig) frame() *history.Record {
	start, injected := r.time.Now(), r.work.Injected
	cued := r.takeCue()
	u, record := &r.underway, &r.underway.record // filled in place, since a record is dear to copy
	*u = underway{phase: Stepping, start: start}
	record.Frame, record.Config, record.Edited = r.clock.Advance(start+r.skipped), r.clock.Config(), r.pending.edited
	u.stall = r.scheduledStall()

	r.runSteps(&record.Frame)
	record.Dropped.CutShort += r.pending.emptied
	record.StepCost = r.time.Now() - start - u.overshoot
	r.work.Step = record.StepCost - (r.work.Injected - injected)
	r.animate(record)

	u.phase = Drawing
	r.inject(r.drawCost())
	u.phase = Stalled
	record.Stall = r.stall()

	r.accumulator, r.work.Between, u.overshoot = record.Accumulator, u.overshoot, 0
	r.pending = pending{
		stall:       r.pending.stall,                           // one asked for during this frame's stall
		dropBacklog: r.pending.dropBacklog && r.clock.Paused(), // a paused clock cannot drop it yet
	}
	if cued {
		r.clock.SetPaused(false)
	}

	added := r.History.Add(*record)
	record.Number, record.Time, u.phase = added.Number, added.Time, Finished
	for _, w := range r.watchers {
		w.Framed(*record)
	}
	return record
}

// runSteps corrects the frame if it is cut short.
func (r *Rig) runSteps(frame *loop.Frame) {
	if r.pending.dropBacklog && frame.Backlog > 0 {
		*frame = r.clock.CutShort(frame.Steps, loop.Drop)
	}
	u, rest := &r.underway, loop.Carry
	u.due = int(min(int64(frame.Steps), r.stepsLeft()))
	if r.script != nil {
		u.due, rest = r.script.Allow(u.due)
	}
	r.input.beginFrame(r.settings.Latch)

	for u.ran < u.due && !r.endedBetweenSteps() {
		if r.outOfTime() {
			*frame, u.due = r.clock.StopAt(u.ran), u.ran
			r.input.endFrame()
			return
		}
		batch := u.due - u.ran // with no world, even a week's steps take no time
		if r.world != nil || r.clock.WatchesClock() && r.stepsCost(u.ran, batch) > 0 {
			batch = 1
		}
		dt, in := frame.Step, r.input.take(batch)
		if r.script != nil {
			dt, in = r.script.Next(dt)
		}
		r.Step(batch, dt, in)
		cost := r.stepsCost(u.ran, batch)
		u.ran += batch
		r.inject(cost)
	}
	r.input.endFrame()

	switch {
	case u.ran < u.due && r.pending.interrupted:
		*frame = r.clock.CutShort(u.ran, loop.Drop)
	case u.ran < u.due:
		*frame = r.giveBack(*frame, u.ran)
	case u.ran < frame.Steps || rest == loop.Drop:
		*frame = r.clock.CutShort(u.ran, rest)
	}
}

// outOfTime reports whether the engine gives up the frame's other steps.
func (r *Rig) outOfTime() bool {
	u := &r.underway
	return r.clock.WatchesClock() && r.clock.OutOfTime(u.ran, r.time.Now()-u.start-u.overshoot)
}

// giveBack returns the steps not run to the accumulator, but for those that the
// MAX_FRAME to come would not have let in.
func (r *Rig) giveBack(frame loop.Frame, ran int) loop.Frame {
	admitted := frame.Real - frame.Adjusted.Snap - frame.Dropped.MaxFrame
	if limit := r.pending.nextMaxFrame; limit == 0 || limit >= admitted || r.settings.Variable {
		return r.clock.CutShort(ran, loop.Carry)
	}
	allowed := r.accumulator + time.Duration(float64(r.pending.nextMaxFrame)*r.settings.Clock.Speed)
	kept := max(int(min(allowed/frame.Step, time.Duration(frame.Steps))), ran)
	if kept < frame.Steps {
		r.clock.CutShort(kept, loop.Drop)
	}
	cut := r.clock.CutShort(ran, loop.Carry)
	clamped := cut.Dropped.CutShort - frame.Dropped.CutShort
	cut.Dropped.CutShort -= clamped
	cut.Dropped.MaxFrame += clamped
	cut.Filled -= clamped
	return cut
}

// stall spends the stall that is due, if any, and returns how far time jumped.
func (r *Rig) stall() time.Duration {
	length := r.nextStall()
	if r.pending.stall && !r.stopped {
		// Asking for a stall ends a long frame's steps, but not that stall.
		r.pending.stall, r.pending.ended = false, false
	}
	stalled := r.inject(length)
	r.skipped += r.pending.skip
	return stalled + r.pending.skip
}
