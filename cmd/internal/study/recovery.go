package study

import (
	"cmp"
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
	simulation *simulation // nil for a loop that is only watched
	simulated  time.Duration
	calmFrames [2]time.Duration // the latest that paid for no other

	owing bool          // the latest frame left whole steps in the accumulator
	burst time.Duration // the latest frame's work, if it ran more steps than usual

	dropped  bool
	calm     time.Duration // since a guard last dropped time
	loneDrop bool          // the latest frame dropped time, after a second or more of calm

	current, longest time.Duration // longest leaves out current
}

// simulation knows when each frame was due, and what it cost to draw.
type simulation struct {
	load   rig.Load
	plan   rig.Plan
	period time.Duration // when no frames are listed
}

func newSimulation(s rig.Settings, plan rig.Plan) *simulation {
	return &simulation{load: s.Load, plan: plan, period: loop.Hz(s.FPS)}
}

func (t *recoveryTimer) add(r *history.Record) {
	if t.owing || t.burst > 0 && t.burst > t.period(r) {
		t.current += r.Real
	} else {
		t.current, t.longest = 0, max(t.longest, t.current)
		t.calmFrames = [2]time.Duration{r.Real, t.calmFrames[0]}
	}

	if t.loneDrop = false; r.Dropped.Total() > 0 {
		t.loneDrop, t.dropped, t.calm = (!t.dropped || t.calm >= time.Second) && gain(r) > 0, true, 0
	} else {
		t.calm += r.Real
	}

	t.owing, t.burst = r.Backlog > 0, 0
	t.simulated += r.Simulated()
	if r.Steps < 2 || r.StepCost == 0 {
		return
	}
	// A watched loop's drawing cannot be told from its waiting, so only steps count as work.
	draw, other := time.Duration(0), t.period(r)
	if s := t.simulation; s != nil {
		if draw = s.load.DrawCost; s.plan.Workload != nil {
			draw += s.plan.Workload.Draw(t.simulated)
		}
		other = draw + s.load.Jitter
	}
	if float64(r.Steps) > usualSteps(r, other) {
		t.burst = r.StepCost + draw
	}
}

// period returns how long a frame would have been with nothing to pay for.
func (t *recoveryTimer) period(r *history.Record) time.Duration {
	switch s := t.simulation; {
	case s == nil: // one of the two may be the hitch
		return min(t.calmFrames[0], t.calmFrames[1])
	case len(s.plan.Frames) > 0:
		return s.plan.Frames[r.Number-1]
	default:
		return s.period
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
	return float64(r.Step)/cmp.Or(r.Config.Speed, 1) - float64(r.StepCost)/float64(max(r.Steps, 1))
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
