package bench

import (
	"context"
	"math"

	"github.com/stepscope/stepscope/world"
)

// Capacity returns the most bodies that were seen to step within the step's own
// length. It starts from the workload's result, and takes a few seconds at most.
func Capacity(ctx context.Context, load Workload, known Result, progress Progress) (int, error) {
	const warmUp, timed = 15, 9
	var done int64
	spin := func(_, _ int64) {
		done++
		progress(done, 0)
	}

	return search(load.Options.Bodies, known.BudgetShare, func(bodies int) (float64, error) {
		load.Options.Bodies, load.Steps = bodies, timed
		result, err := measure(ctx, load, warmUp, spin)
		return result.BudgetShare, err
	})
}

// search scales the body count by the budget that is left, since cost is nearly
// in proportion to it. Only a count that was tried and fitted can be the answer.
func search(bodies int, share float64, try func(bodies int) (share float64, err error)) (best int, err error) {
	const (
		aim       = 0.95 // of the budget, so that most tries fit
		nearly    = 0.9
		mostTries = 8
	)
	bestShare := 0.0
	for tries := 0; ; tries++ {
		if share <= 1 && bodies > best {
			best, bestShare = bodies, share
		}
		if best == world.MaxBodies || bestShare >= nearly || tries >= mostTries {
			return best, nil
		}
		bodies = twoFigures(min(float64(max(bodies, 1))*aim/share, world.MaxBodies))
		if share, err = try(bodies); err != nil {
			return 0, err
		}
	}
}

// twoFigures rounds to as many figures as a timing can support.
func twoFigures(n float64) int {
	unit := 1
	for n >= float64(100*unit) {
		unit *= 10
	}
	return max(int(math.Round(n/float64(unit)))*unit, 1)
}
