package rig

import (
	"math"
	"time"
)

// Workload is what a game costs at each moment of its simulated time, which
// starts at 0. It holds no state, so many rigs may play one at once.
//
// A [Load] adds to it, except that a StepCost above 0 replaces its steps' cost.
type Workload interface {
	Length() time.Duration
	// Steps returns what n steps cost, the first of which starts at from.
	Steps(from, step time.Duration, n int) (cost, spikes time.Duration)
	// Draw returns what a frame costs to draw at a time.
	Draw(at time.Duration) time.Duration
	// Hitches returns the sum of the hitches after from, up to and including to.
	Hitches(from, to time.Duration) time.Duration
}

// FreeSteps returns a workload whose steps cost nothing, or nil for nil.
func FreeSteps(w Workload) Workload {
	if w == nil {
		return nil
	}
	return freeSteps{w}
}

type freeSteps struct{ Workload }

func (freeSteps) Steps(_, _ time.Duration, _ int) (cost, spikes time.Duration) { return 0, 0 }

// playing is a rig's place in its workload.
type playing struct {
	origin   time.Duration // the run's simulated time at the workload's 0
	paid     time.Duration // hitches up to here have happened
	reached  time.Duration // where the latest frame got to, counting the fraction of a step that it owed
	drawCost time.Duration // of the latest frame
}

// PlayWorkload plays a workload from a time within it, or stops for nil. The
// run ends with its last step. Call it between frames.
func (r *Rig) PlayWorkload(w Workload, from time.Duration) {
	r.schedule.Workload = w
	r.schedule.playing = playing{origin: r.History.Totals().Simulated - from, paid: from, reached: from}
}

// WorkloadPosition returns how much of the workload has been simulated.
func (r *Rig) WorkloadPosition() time.Duration {
	return r.History.Totals().Simulated - r.schedule.playing.origin
}

// WorkloadOver reports whether the workload's last step has run.
func (r *Rig) WorkloadOver() bool { return r.workloadStepsLeft() == 0 }

// workloadStepsLeft counts the steps whose middle is within the workload.
func (r *Rig) workloadStepsLeft() int64 {
	w := r.schedule.Workload
	if w == nil {
		return math.MaxInt64
	}
	at, step := r.WorkloadPosition(), r.settings.Clock.Step
	left := int64(max(w.Length()-at+step/2, 0) / step)
	if at == 0 {
		return max(left, 1)
	}
	return left
}

// advanceWorkload moves to where the frame in progress will end, and returns
// the hitches on the way.
func (r *Rig) advanceWorkload() time.Duration {
	w, p, frame := r.schedule.Workload, &r.schedule.playing, &r.underway.record
	if w == nil {
		return 0
	}
	before, end := *p, r.WorkloadPosition()+frame.Simulated()
	p.paid = max(p.paid, end)
	// The fraction of a step that is owed tells apart frames that run no step.
	p.reached = max(p.reached, end+min(frame.Accumulator, frame.Step))
	p.drawCost = w.Draw(p.reached - min(p.reached-before.reached, frame.Step)/2)
	return w.Hitches(before.paid, p.paid)
}
