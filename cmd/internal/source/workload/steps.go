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
	noise := stepNoise(batches)
	for i, b := range batches {
		burst := burstIn(batches, i, noise)
		w.bursts.add(w.length+(b.span+1)/2, burst)
		batches[i].cost -= burst
		w.length += b.span
	}

	var start time.Duration
	for i, b := range batches {
		w.stepCost.set(start, b.mean())
		if i > 0 && i+1 < len(batches) {
			// A long frame may hold the moment when the cost changed. Its mean
			// says how many steps came before that.
			before, after := batches[i-1].mean(), batches[i+1].mean()
			if early := b.stepsAt(before, after); early > 0 {
				w.stepCost.set(start, before)
				w.stepCost.set(start+b.span/time.Duration(b.steps)*early, max(b.cost-before*early, 0)/(time.Duration(b.steps)-early))
			}
		}
		start += b.span
	}
}

// stepsAt returns how many of the steps had the first of two costs, or 0 unless
// the batch is a mix of them.
func (b batch) stepsAt(first, second time.Duration) time.Duration {
	if first == second {
		return 0
	}
	n := math.Round(float64(b.mean()-second) / float64(first-second) * float64(b.steps))
	if n < 0 || n >= float64(b.steps) {
		return 0
	}
	return time.Duration(n)
}

// stepNoise returns the share of its usual cost by which a step may exceed that
// and still be an ordinary one.
func stepNoise(batches []batch) float64 {
	const least = 0.25
	var changes []float64
	for i := 1; i < len(batches); i += stride(len(batches)) {
		if a, b := batches[i-1], batches[i]; a.mean() > 0 && b.mean() > 0 {
			changes = append(changes, float64((a.mean()-b.mean()).Abs())/float64(a.mean()+b.mean())*2)
		}
	}
	if len(changes) < blockFrames { // too few to tell noise from spikes
		return least
	}
	// The lower quartile, since spikes may be in half the pairs.
	slices.Sort(changes)
	return max(6*changes[len(changes)/4], least)
}

// burstIn returns what a batch cost beyond its neighbours, unless that is noise.
func burstIn(batches []batch, i int, noise float64) time.Duration {
	const reach = 2
	var buffer [2*reach + 1]time.Duration
	means := buffer[:0]
	for _, b := range around(batches, i, reach) {
		means = append(means, b.mean())
	}
	b, usual := batches[i], median(means)
	if usual >= b.mean() {
		return 0
	}
	excess := b.cost - usual*time.Duration(b.steps)
	// The noise of many steps partly cancels, so it grows as the root of their number.
	if float64(excess) <= noise*float64(usual)*math.Sqrt(float64(b.steps)) {
		return 0
	}
	return excess
}
