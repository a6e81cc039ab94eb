package advise

import (
	"cmp"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
	"github.com/stepscope/stepscope/loop/history"
)

const (
	// Guards should keep real time down to 15 fps, whatever was captured.
	slowMachine = time.Second / 15
	// A player cannot tell two figures apart that are within a tenth of each other.
	alike = 0.1
)

// outcome is what a candidate did on the user's frames, and with a stall added.
type outcome struct {
	candidate
	asGiven, stalled compare.Row

	healthy   bool          // no spiral and no growing backlog
	fullSpeed bool          // it is back at full speed once the stall is over
	catchUp   time.Duration // the longest frame that its own steps make
	worse     bool          // than the user's settings, on their frames
}

// choice is the best outcome at a rate, and those that it was chosen from.
type choice struct {
	rate
	*outcome
	pool      []*outcome
	smoothing []smoothing
}

// decision is the advice, before it is put into words.
type decision struct {
	choice
	ownRate rate
	higher  *choice // the best at a higher rate that suits ordinary frames, where a hitch ruled that out
}

// choose takes the highest rate that suits ordinary frames and recovers from a hitch.
func (s *search) choose() decision {
	rates := s.rates()
	holding := holdingRates(rates)
	first := s.chooseAt(holding[0])
	if !s.recovers(first) {
		for _, r := range holding[1:] {
			if lower := s.chooseAt(r); s.recovers(lower) {
				return decision{lower, rates[0], &first}
			}
		}
	}
	return decision{first, rates[0], nil}
}

// recovers reports whether frames are short again after a hitch.
func (s *search) recovers(c choice) bool {
	return c.healthy && fromMs(c.stalled.MedianFrameMs) < c.limit
}

func (s *search) chooseAt(r rate) choice {
	base := s.own
	base.Clock.Step = r.step
	c := choice{rate: r}
	base, c.smoothing = s.chooseSmoothing(base, r)
	c.pool = s.measure(s.candidates(base, r, s.knobs), r)
	c.outcome = s.pick(c.pool, r)
	return c
}

func (s *search) measure(candidates []candidate, r rate) []*outcome {
	own := s.try(s.given, s.own, nil)
	outcomes := make([]*outcome, len(candidates))
	for i, c := range candidates {
		var burst burst
		given := s.try(s.given, c.Settings, burst.add)
		p := s.pace(stalled(r.steady, r.room), c.Settings)
		if !s.hasStall() {
			burst.longest = max(burst.longest, fromMs(p.SteppingMs))
		}
		outcomes[i] = &outcome{
			candidate: c, asGiven: given, stalled: p.Row,
			healthy: healthy(given) && healthy(p.Row), fullSpeed: p.speed >= fullSpeed, catchUp: r.frameWith(burst.longest),
			worse: worse(given, own),
		}
	}
	return outcomes
}

// burst finds the most that a frame spends on steps, but for a lone spike, which
// no guard can shorten. So it prices a step by the cheaper of two frames in a row.
type burst struct{ price, longest time.Duration }

func (b *burst) add(r history.Record) {
	if steps := time.Duration(r.Steps); steps > 0 {
		each := r.StepCost / steps
		b.price, b.longest = each, max(b.longest, steps*min(cmp.Or(b.price, each), each))
	}
}

func healthy(r compare.Row) bool {
	return r.WorstVerdict != history.Spiral && r.WorstVerdict != history.BacklogGrowing
}

// worse reports whether a run drops more time than another, and has no shorter
// frames to show for it.
func worse(a, b compare.Row) bool {
	shorter := a.P99FrameMs*(1+alike) < b.P99FrameMs || a.SteppingMs*(1+alike) < b.SteppingMs
	return a.DroppedMs > b.DroppedMs && !shorter
}

// pick returns the best outcome, and of equals the nearest to the user's settings.
func (s *search) pick(pool []*outcome, r rate) *outcome {
	nearest := lowest(bestToPlay(pool, r), 0, 0, func(o *outcome) float64 { return float64(s.changes(o.Settings)) })
	return s.mostRobust(nearest, r)
}

// bestToPlay applies the priorities in order. Each leaves the outcomes that a
// player could not tell from the best.
func bestToPlay(pool []*outcome, r rate) []*outcome {
	pool = prefer(pool, func(o *outcome) bool { return o.sound })
	pool = prefer(pool, func(o *outcome) bool { return !o.worse })
	pool = prefer(pool, func(o *outcome) bool { return o.fullSpeed })
	pool = prefer(pool, func(o *outcome) bool { return o.catchUp < r.limit })
	if pool[0].catchUp >= r.limit {
		pool = lowest(pool, alike, 0, func(o *outcome) float64 { return float64(o.catchUp) })
	}
	return lowest(pool, 0, rig.Ms(r.step), func(o *outcome) float64 { return o.asGiven.DroppedMs })
}

// mostRobust chooses by what the user's frames do not show: a slower machine, and a stall.
func (s *search) mostRobust(pool []*outcome, r rate) *outcome {
	pool = lowest(pool, 0, 1, func(o *outcome) float64 { return rig.Ms(max(slowMachine-s.reach(o.Settings), 0)) })
	return lowest(pool, 0, rig.Ms(r.step), func(o *outcome) float64 { return o.stalled.DroppedMs })[0]
}

// prefer returns the outcomes that pass a test, or all if none does.
func prefer(pool []*outcome, test func(*outcome) bool) []*outcome {
	if passed := only(pool, test); len(passed) > 0 {
		return passed
	}
	return pool
}

func only(pool []*outcome, test func(*outcome) bool) []*outcome {
	return slices.DeleteFunc(slices.Clone(pool), func(o *outcome) bool { return !test(o) })
}

// lowest returns the outcomes whose figure is within a share of the lowest, or an amount.
func lowest(pool []*outcome, share, amount float64, figure func(*outcome) float64) []*outcome {
	least := figure(pool[0])
	for _, o := range pool {
		least = min(least, figure(o))
	}
	return only(pool, func(o *outcome) bool { return figure(o) <= least+max(share*least, amount) })
}

// changes counts the guards that differ from the user's.
func (s *search) changes(c rig.Settings) (n int) {
	for _, flag := range append(settings.Guards(), "overflow") {
		if get(flag, &settings.Options{Settings: c}) != get(flag, &settings.Options{Settings: s.own}) {
			n++
		}
	}
	return n
}

// reach returns the longest frame that the guards let keep real time.
func (s *search) reach(c rig.Settings) time.Duration {
	limits, reach := c.Stepping().Limits(), longestOrdinary
	for _, limit := range []time.Duration{limits.MaxFrame, s.realTime(limits.AccumLimit()), s.realTime(time.Duration(limits.MaxSteps) * limits.Step)} {
		if limit > 0 {
			reach = min(reach, limit)
		}
	}
	return reach
}
