package advise

import (
	"cmp"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
	"github.com/stepscope/stepscope/loop/history"
)

const (
	// Guards should keep real time down to 15 fps, whatever was captured.
	slowMachine = time.Second / 15
	// The rate is lowered this many times at most, in the hope of ending a spiral.
	mostRates = 5
)

// outcome is what a candidate did.
type outcome struct {
	candidate
	asGiven, stalled compare.Row

	healthy   bool          // no spiral and no growing backlog
	fullSpeed bool          // it is back at full speed once the stall is over
	catchUp   time.Duration // the longest frames that its own steps make
	worse     bool          // it has longer frames than the user's settings, and drops more time too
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
	higher  *choice // the best at a higher rate that holds, where a hitch ruled that out
}

func (s *search) choose() decision {
	rates := s.rates()
	holding := holdingRates(rates)
	d := decision{choice: s.chooseAt(holding[0]), ownRate: rates[0]}
	for _, r := range holding[1:min(len(holding), mostRates)] {
		if s.serves(d.choice) {
			break
		}
		if lower := s.chooseAt(r); s.serves(lower) {
			d.higher, d.choice = new(d.choice), lower
		}
	}
	if d.worse {
		d.choice = s.chooseAt(d.ownRate) // among whose candidates are the user's own settings
	}
	return d
}

// serves reports whether the whole run bears out what the ordinary frames promised.
func (s *search) serves(c choice) bool {
	stuck := c.stalled.RecoveryMs == nil && fromMs(c.stalled.MedianFrameMs) >= c.limit
	return c.healthy && !c.worse && !stuck && fromMs(s.wholeRun(c.Settings).MedianFrameMs) < c.limit
}

func (s *search) chooseAt(r rate) choice {
	base := s.own
	base.Clock.Step = r.step
	c := choice{rate: r}
	base, c.smoothing = s.chooseSmoothing(base, r)

	candidates := s.candidates(base, r, s.knobs)
	if r.step == s.own.Clock.Step {
		candidates = append(candidates, candidate{Settings: s.own})
	}
	c.pool = s.measure(candidates, r)
	for _, o := range c.pool {
		o.worse = !s.shortened && worseOnBoth(o.asGiven, s.wholeRun(s.own).Row)
	}

	// An excerpt has other percentiles, so only the whole run can rule a candidate
	// out. With it go those that did no better on the excerpt.
	for s.err == nil {
		c.outcome = s.pick(c.pool, r)
		if c.worse || !worseOnBoth(s.wholeRun(c.Settings).Row, s.wholeRun(s.own).Row) {
			return c
		}
		for _, o := range c.pool {
			o.worse = o.worse || o.Settings != s.own && o.catchUp >= c.catchUp && o.asGiven.DroppedMs >= c.asGiven.DroppedMs
		}
	}
	c.outcome = c.pool[0]
	return c
}

func (s *search) measure(candidates []candidate, r rate) []*outcome {
	withStall := stalled(r.steady, r.room)
	outcomes := make([]*outcome, len(candidates))
	for i, c := range candidates {
		// Pricing steps by the cheaper of two frames leaves out a lone spike, which no guard can shorten.
		var before, burst time.Duration
		given := s.try(s.given, c.Settings, func(f history.Record) {
			if steps := time.Duration(f.Steps); steps > 0 {
				each := f.StepCost / steps
				before, burst = each, max(burst, steps*min(cmp.Or(before, each), each))
			}
		})
		p := s.pace(withStall, c.Settings)
		outcomes[i] = &outcome{
			candidate: c, asGiven: given, stalled: p.Row,
			healthy: healthy(given) && healthy(p.Row), fullSpeed: p.speed >= fullSpeed, catchUp: r.frameWith(burst),
		}
		if !s.hasHitch() {
			outcomes[i].catchUp = max(outcomes[i].catchUp, p.longest)
		}
	}
	return outcomes
}

func healthy(r compare.Row) bool {
	return r.WorstVerdict != history.Spiral && r.WorstVerdict != history.BacklogGrowing
}

// worseOnBoth reports whether a run drops more time than another, and has longer
// frames too. Where some are much shorter, it lets the others be slightly longer.
func worseOnBoth(a, b compare.Row) bool {
	if a.DroppedMs <= b.DroppedMs {
		return false
	}
	if a.P99FrameMs < 0.9*b.P99FrameMs || a.LongestFrameMs < 0.9*b.LongestFrameMs || a.SteppingMs < 0.9*b.SteppingMs {
		return a.P99FrameMs > 1.02*b.P99FrameMs && a.DroppedMs > 1.05*b.DroppedMs || a.LongestFrameMs > 1.05*b.LongestFrameMs
	}
	return a.P99FrameMs > b.P99FrameMs || a.LongestFrameMs > b.LongestFrameMs
}

// pick returns the best outcome, and of equals the nearest to the user's settings.
func (s *search) pick(pool []*outcome, r rate) *outcome {
	return s.mostRobust(lowest(bestToPlay(pool, r), 0, 0, func(o *outcome) float64 { return float64(s.changes(o.Settings)) }), r)
}

// bestToPlay applies the priorities in order. Each leaves the outcomes that a
// player could not tell from the best.
func bestToPlay(pool []*outcome, r rate) []*outcome {
	pool = prefer(pool, func(o *outcome) bool { return o.healthy })
	pool = prefer(pool, func(o *outcome) bool { return !o.worse })
	pool = prefer(pool, func(o *outcome) bool { return o.sound })
	pool = prefer(pool, func(o *outcome) bool { return o.fullSpeed || !r.holds() })
	pool = prefer(pool, func(o *outcome) bool { return o.catchUp < r.limit })
	if pool[0].catchUp >= r.limit {
		pool = lowest(pool, 0.1, 0, func(o *outcome) float64 { return float64(o.catchUp) })
	}
	return lowest(pool, 0.02, rig.Ms(r.step), func(o *outcome) float64 { return o.asGiven.DroppedMs })
}

// mostRobust chooses by what the user's frames do not show: a slower machine, and a stall.
func (s *search) mostRobust(pool []*outcome, r rate) *outcome {
	pool = lowest(pool, 0, 1, func(o *outcome) float64 { return rig.Ms(max(slowMachine-s.reach(o.Settings), 0)) })
	pool = lowest(pool, 0, rig.Ms(r.step), func(o *outcome) float64 { return o.stalled.DroppedMs })
	return lowest(pool, 0, 0, func(o *outcome) float64 { return float64(o.stalled.MostSteps) })[0]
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
	a, b := c.Config(), s.own.Config()
	for _, same := range []bool{
		a.MaxFrame == b.MaxFrame,
		c.AutoAccum == s.own.AutoAccum && (c.AutoAccum || a.MaxAccum == b.MaxAccum),
		a.MaxSteps == b.MaxSteps,
		a.Overflow == b.Overflow,
	} {
		if !same {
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
