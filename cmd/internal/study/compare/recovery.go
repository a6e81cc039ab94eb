package compare

import (
	"math"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// recoveryTimer finds the longest unbroken run of frames that pay for an
// earlier one: they start with steps owed, or a burst of steps made them late.
// The hitch itself is not counted, since no setting can shorten it.
type recoveryTimer struct {
	load      rig.Load
	plan      rig.Plan
	period    time.Duration // when no frames are listed
	simulated time.Duration

	owing bool          // the latest frame left whole steps in the accumulator
	burst time.Duration // the latest frame's work, if it ran more steps than usual

	calm     time.Duration // since a guard last dropped time
	loneDrop bool          // the latest frame dropped time, after a second or more of calm

	current, longest time.Duration // longest leaves out current
}

func newRecoveryTimer(s rig.Settings, plan rig.Plan) *recoveryTimer {
	return &recoveryTimer{load: s.Load, plan: plan, period: loop.Hz(s.FPS), calm: time.Second}
}

func (t *recoveryTimer) add(r *history.Record) {
	period := t.period
	if len(t.plan.Frames) > 0 {
		period = t.plan.Frames[r.Number-1]
	}
	if t.owing || t.burst > period {
		t.current += r.Real
	} else {
		t.current, t.longest = 0, max(t.longest, t.current)
	}

	if t.loneDrop = false; r.Dropped.Total() > 0 {
		t.loneDrop, t.calm = t.calm >= time.Second && gain(r) > 0, 0
	} else {
		t.calm += r.Real
	}

	t.owing, t.burst = r.Backlog > 0, 0
	t.simulated += r.Simulated()
	if r.Steps < 2 || r.StepCost == 0 {
		return
	}
	draw := t.load.DrawCost
	if t.plan.Workload != nil {
		draw += t.plan.Workload.Draw(t.simulated)
	}
	if float64(r.Steps) > usualSteps(r, draw+t.load.Jitter) {
		t.burst = r.StepCost + draw
	}
}

// usualSteps returns the fewest steps that cover the frame that they and the
// other work make. A loop that settles there is slow, but it is not recovering.
func usualSteps(r *history.Record, other time.Duration) float64 {
	if gain(r) <= 0 {
		return 1
	}
	return math.Ceil(float64(other) / gain(r))
}

// gain returns the real time that one step stands for, less what it costs.
func gain(r *history.Record) float64 {
	return float64(r.Step)/r.Config.Speed - float64(r.StepCost)/float64(max(r.Steps, 1))
}

// result forgives a run that ends inside a recovery only if the loop has
// already come back from a longer one.
func (t *recoveryTimer) result(verdict history.Verdict) (longest time.Duration, recovered bool) {
	if verdict != history.KeepingUp && verdict != history.CatchingUp && !t.loneDrop {
		return 0, false
	}
	if t.owing || t.current > 0 && t.burst > 0 {
		return t.longest, t.current < t.longest
	}
	return max(t.longest, t.current), true
}
