package advise

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
	"github.com/stepscope/stepscope/loop"
)

// Another choice is worth a sentence if it drops over a step less, or has frames a fifth shorter.
const shorterFrames = 0.8

func (r *report) dropsLess(a, b compare.Row) bool { return a.DroppedMs < b.DroppedMs-rig.Ms(r.step) }

func shorter(a, b float64) bool { return a < shorterFrames*b }

// tradeOff describes the best of the settings that give up frame length for
// time, or time for frame length. It returns "" if there are none.
func (r *report) tradeOff() string {
	usable := only(r.pool, func(o *outcome) bool { return o.Settings != r.own })
	dropped := func(o *outcome) float64 { return o.asGiven.DroppedMs }
	advised := r.advised
	versus := func(c compare.Column, other compare.Row) string {
		return c.Cell(other) + " instead of " + c.Cell(advised)
	}

	for _, kind := range []struct {
		name   string
		figure func(*outcome) float64
		sound  bool
		trades func(other, advised compare.Row) bool
		words  func(compare.Row) string
	}{{
		"less dropped", dropped, true,
		func(a, b compare.Row) bool { return r.dropsLess(a, b) && a.SteppingMs > b.SteppingMs },
		func(o compare.Row) string {
			return fmt.Sprintf("drops %s, but a frame spends up to %s on its steps", versus(compare.Dropped, o), versus(compare.Stepping, o))
		},
	}, {
		"shorter frames", func(o *outcome) float64 { return o.asGiven.P99FrameMs }, true,
		func(a, b compare.Row) bool { return r.dropsLess(b, a) && shorter(a.P99FrameMs, b.P99FrameMs) },
		func(o compare.Row) string {
			return fmt.Sprintf("has a 99th percentile frame of %s, but drops %s", versus(compare.P99, o), versus(compare.Dropped, o))
		},
	}, {
		"less dropped", dropped, false, r.dropsLess,
		func(o compare.Row) string {
			return fmt.Sprintf("drops %s, but fast-forwards through the whole of a hitch", versus(compare.Dropped, o))
		},
	}} {
		pool := only(usable, func(o *outcome) bool { return o.sound == kind.sound && kind.trades(o.asGiven, r.asGiven) })
		if len(pool) == 0 {
			continue
		}
		other := r.pick(lowest(pool, 0, 0, kind.figure), r.rate)
		// An excerpt has other percentiles than the whole run.
		if run := r.wholeRun(other.Settings); kind.trades(run, advised) {
			return fmt.Sprintf("Using %s %s.", r.differences(other.Settings), kind.words(r.table.add(kind.name, run)))
		}
	}
	return ""
}

// differences spells out the guards in which some settings differ from the advised ones.
func (r *report) differences(other rig.Settings) string {
	var words []string
	separator := " "
	for _, flag := range append(settings.Guards(), "overflow") {
		value := get(flag, &settings.Options{Settings: other})
		if value == get(flag, &settings.Options{Settings: r.Settings}) {
			continue
		}
		if e := other.Engine(); e == nil {
			words = append(words, "--"+flag, value)
		} else if knob, has := e.Knob(flag); has {
			words, separator = append(words, knob.Entry(other.Stepping())), " and "
		}
	}
	return strings.Join(words, separator)
}

// lacks names a guard that the engine does not offer, if its own settings cannot
// match what that guard does.
func (r *report) lacks() string {
	e, k := r.own.Engine(), r.knobs
	if e == nil {
		return ""
	}
	for _, guard := range []struct {
		has       bool
		knobs     knobs
		name, row string
	}{
		{k.maxSteps, knobs{k.maxFrame, true, true, true}, "step cap to set", "with a cap"},
		{k.maxFrame || k.maxAccum, knobs{true, false, k.maxSteps, false}, "frame clamp to set", "with a clamp"},
		{!k.maxSteps || k.maxFrame, knobs{false, true, true, true}, "way to carry the steps beyond its cap over to later frames", "with carry"},
	} {
		if guard.has {
			continue
		}
		base := r.Settings
		if guard.knobs.carry {
			base.Clock.Overflow = loop.Carry
		}
		added := r.mostRobust(bestToPlay(r.measure(r.candidates(base, r.rate, guard.knobs), r.rate), r.rate), r.rate)
		matches := func(o *outcome) bool {
			return !r.improves(added.asGiven, o.asGiven) && !r.improves(added.stalled, o.stalled)
		}
		if !added.healthy || slices.ContainsFunc(r.pool, matches) {
			continue
		}

		name, where, advised, with := guard.row, "On your frames", r.advised, r.wholeRun(added.Settings)
		if !r.improves(with, advised) {
			h := r.withStall()
			name, where, advised, with = name+", stall", h.where, h.advised, r.try(stalled(r.steady, r.room), added.Settings, nil)
		}
		r.table.add(name, with)
		does := func(run compare.Row) string {
			if run.SteppingMs == 0 {
				return "drop " + compare.Dropped.Cell(run)
			}
			return fmt.Sprintf("drop %s and spend up to %s of a frame on steps", compare.Dropped.Cell(run), compare.Stepping.Cell(run))
		}
		return fmt.Sprintf("%s has no %s, and one would help. %s, it would then %s; the advised settings %s.", e.Name, guard.name, where, does(with), does(advised))
	}
	return ""
}

// improves counts shorter frames only where they were too long.
func (r *report) improves(a, b compare.Row) bool {
	return r.dropsLess(a, b) || shorter(a.SteppingMs, b.SteppingMs) && fromMs(b.SteppingMs)+r.costs.draw >= r.limit
}
