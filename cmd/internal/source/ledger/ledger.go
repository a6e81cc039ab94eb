// Package ledger completes the books of a loop that was only watched, through
// a log or a probe, so that its frames read like those of a [loop.Clock].
package ledger

import (
	"cmp"
	"math"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// Rounding is how far out the books of a game that keeps time in floats may be.
const Rounding = 50 * time.Microsecond

// Explain completes a record that has Real, Steps, Step, Accumulator and
// Config, given the accumulator before the frame and the time that the frame
// dropped. It fills in Filled, Backlog, Capped, Alpha and Dropped. Whatever is
// then missing from the books is added to Adjusted.Other, so set Adjusted's
// known causes first.
func Explain(r *history.Record, before, dropped time.Duration) {
	r.Dropped = shareOut(r, dropped)
	r.Adjusted.Other += r.Real - r.Simulated() - (r.Accumulator - before) - dropped - r.Adjusted.Total()
	r.Filled = r.Accumulator + r.Simulated() + r.Dropped.MaxSteps

	r.Backlog, r.Alpha = 0, 0
	if r.Step > 0 && r.Accumulator > 0 { // a loop that steps ahead of time leaves less than nothing
		r.Backlog = int(r.Accumulator / r.Step)
		r.Alpha = min(float64(r.Accumulator)/float64(r.Step), 1)
	}
	// A loop that stops with a step still owed has a cap, whether it tells of it or not.
	stoppedShort := r.Steps > 0 && r.Accumulator > r.Step+Rounding
	r.Capped = r.Dropped.MaxSteps > 0 || atCap(r) && r.Backlog > 0 || stoppedShort
}

// shareOut gives each guard, in the order in which they act, as much of the
// dropped time as it can account for.
func shareOut(r *history.Record, rest time.Duration) (d loop.Dropped) {
	take := func(excess time.Duration) time.Duration {
		share := min(max(excess, 0), rest)
		if share > 0 && rest-share < Rounding {
			share = rest
		}
		rest -= share
		return share
	}
	if limit := r.Config.MaxFrame; limit > 0 {
		d.MaxFrame = take(time.Duration(math.Round(float64(r.Real-limit) * cmp.Or(r.Config.Speed, 1))))
	}
	if limit := r.Config.MaxAccum; limit > 0 {
		d.MaxAccum = take(r.Accumulator + r.Simulated() + rest - limit)
	}
	if atCap(r) {
		d.MaxSteps = take(rest)
	}
	d.Other = rest
	return d
}

func atCap(r *history.Record) bool { return r.Config.MaxSteps > 0 && r.Steps >= r.Config.MaxSteps }
