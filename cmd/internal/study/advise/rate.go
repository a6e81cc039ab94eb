package advise

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// A frame shorter than this is playable. A game whose frames are near it even
// with free steps is held to one and a half times their length instead.
const playable = 50 * ms

// usualRates are the step rates that games pick, in Hz.
var usualRates = []float64{5000, 2000, 1000, 500, 360, 240, 200, 144, 120, 100, 90, 72, 60, 50, 40, 30, 25, 20, 15, 12, 10, 8, 6, 5, 4, 3, 2, 1}

// rate is what a step rate makes of the game's ordinary moments, with no guard's help.
type rate struct {
	step   time.Duration
	costs  costs
	steady trial

	share float64       // the share of real time that the steps take
	limit time.Duration // the length that frames should stay under
	room  time.Duration // the longest frame that the guards must leave alone

	keepsUp  bool
	short    bool // ordinary frames stay under the limit
	shortest bool // ordinary frames are as short as a single step allows
}

// rates returns the user's rate and the usual ones below it, the highest first.
func (s *search) rates() []rate {
	easiest := s.steadyTrial(loop.LongestStep, s.costsAt(loop.LongestStep)).withFreeSteps()
	s.attainable = min(s.pace(easiest, s.knobs.open(s.own, loop.LongestStep)).speed, 1)

	rates := []rate{s.tryRate(s.own.Clock.Step)}
	for _, hz := range usualRates {
		step := loop.Hz(hz)
		if e := s.own.Engine(); e != nil {
			step = e.NearestStep(step)
		}
		if step > s.own.Clock.Step+s.own.Clock.Step/100 { // a rate within 1% is the user's own, rounded
			rates = append(rates, s.tryRate(step))
		}
	}
	return rates
}

func (s *search) tryRate(step time.Duration) rate {
	r := rate{step: step, costs: s.costsAt(step)}
	r.steady = s.steadyTrial(step, r.costs)
	cost := r.steady.settings.Load.StepCost
	r.share = float64(cost) / float64(s.realTime(step))

	open := s.knobs.open(s.own, step)
	free := s.pace(r.steady.withFreeSteps(), open)
	r.limit = max(playable, free.median*3/2)
	r.room = s.slow
	if r.share >= 1 { // even at exactly its budget, a step leaves nothing to catch up with
		return r
	}

	p := s.pace(r.steady, open)
	r.keepsUp = p.speed >= fullSpeed*s.attainable
	r.short = p.slow < r.limit || p.slow <= free.slow

	single := r.frameWith(cost)
	r.shortest = p.slow <= single && p.median < r.limit
	if r.holds() {
		r.room = max(r.room, min(p.longest, longestOrdinary))
	}
	return r
}

// frameWith returns how long a frame's work takes at most, given what its steps cost.
func (r rate) frameWith(steps time.Duration) time.Duration {
	s := &r.steady.settings
	frame := steps + s.Load.DrawCost + s.Load.Jitter
	if period := loop.Hz(s.FPS); s.VSync {
		return (frame + period - 1) / period * period
	}
	return frame
}

func (r rate) holds() bool { return r.keepsUp && (r.short || r.shortest) }

// holdingRates returns the rates that hold. If none does, the lowest comes nearest.
func holdingRates(rates []rate) []rate {
	holding := slices.DeleteFunc(slices.Clone(rates), func(r rate) bool { return !r.holds() })
	if len(holding) == 0 {
		lowest := rates[len(rates)-1]
		lowest.room = max(lowest.room, min(lowest.frameWith(lowest.costs.step), longestOrdinary)) // or the guards would slow it further
		return []rate{lowest}
	}
	return holding
}

// Engines round their frames, so full speed is a little under 1.
const fullSpeed = 0.985

// pace is how a trial ran.
type pace struct {
	compare.Row
	median  time.Duration
	slow    time.Duration // the 95th percentile
	longest time.Duration // but for a stall
	speed   float64       // in the second half, as a share of the speed asked for
}

func (s *search) pace(t trial, candidate rig.Settings) (p pace) {
	var frames study.FrameTimes
	var afterStall bool
	var real, simulated, owed time.Duration
	p.Row = s.try(t, candidate, func(r history.Record) {
		frames.Add(r.Real)
		if !afterStall {
			p.longest = max(p.longest, r.Real)
		}
		afterStall = r.Stall > 0

		// With few steps in a trial, the fraction of one that is left over matters.
		fraction := min(r.Accumulator, r.Step)
		if r.Time > t.plan.Duration/2 {
			real, simulated = real+r.Real, simulated+r.Simulated()+fraction-owed
		}
		owed = fraction
	})
	p.median, p.slow = fromMs(p.MedianFrameMs), frames.Percentile(95)
	if real > 0 {
		p.speed = float64(s.realTime(simulated)) / float64(real)
	}
	return p
}
