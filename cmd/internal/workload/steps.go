package workload

import (
	"iter"
	"math"
	"slices"
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

// batch is the steps of one frame. A log has only their total cost.
type batch struct {
	steps      int64
	span, cost time.Duration
}

func (b batch) mean() time.Duration { return b.cost / time.Duration(b.steps) }

func batchesOf(log iter.Seq[history.Record], count int) []batch {
	batches := make([]batch, 0, count)
	for r := range log {
		if r.Simulated() > 0 {
			batches = append(batches, batch{int64(r.Steps), r.Simulated(), max(r.StepCost, 0)})
		}
	}
	return batches
}

// setStepCosts splits each batch into what every step costs, which twice the
// step rate pays twice as often, and a burst, which any rate pays once.
func (w *Workload) setStepCosts(batches []batch) {
	w.stepCost = make(levels, 0, len(batches))
	for i := range batches {
		batches[i].cost -= burstIn(batches, i, w)
		w.length += batches[i].span
	}

	var start time.Duration
	for i, b := range batches {
		w.stepCost.set(start, b.mean())
		if i > 0 && i+1 < len(batches) {
			// A long frame may hold the moment when the cost changed. Its mean
			// says how many steps came before that.
			before, after := batches[i-1].mean(), batches[i+1].mean()
			share := float64(b.mean()-after) / float64(before-after)
			early := time.Duration(math.Round(share * float64(b.steps)))
			if differ(before, after) && early > 0 && early < time.Duration(b.steps) {
				w.stepCost.set(start, before)
				w.stepCost.set(start+b.span/time.Duration(b.steps)*early, max(b.cost-before*early, 0)/(time.Duration(b.steps)-early))
			}
		}
		start += b.span
	}
}

func differ(a, b time.Duration) bool { return (a - b).Abs() > min(a, b)/4 }

func burstIn(batches []batch, i int, w *Workload) time.Duration {
	const reach = 2
	var buffer [2*reach + 1]time.Duration
	means := buffer[:0]
	for _, b := range around(batches, i, reach) {
		means = append(means, b.mean())
	}
	b, usual := batches[i], median(means)
	excess := b.cost - usual*time.Duration(b.steps)
	if float64(excess) <= float64(usual)/4*math.Sqrt(float64(b.steps)) {
		return 0
	}
	w.bursts.add(w.length+b.span/2, excess)
	return excess
}

// around returns the items within reach of the one at i.
func around[T any](items []T, i, reach int) []T {
	return items[max(i-reach, 0):min(i+reach+1, len(items))]
}

// median sorts its values, and returns the lower of two in the middle.
func median(values []time.Duration) time.Duration {
	slices.Sort(values)
	return values[(len(values)-1)/2]
}
