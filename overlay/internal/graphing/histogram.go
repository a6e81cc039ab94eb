package graphing

import (
	"math"
	"slices"

	"github.com/stepscope/stepscope/loop/history"
)

// Values are counted in fine bins, 256 to each doubling, from 2^-7 to 2^25.
// The top bits of a float32 are such a bin's number.
const (
	fineShift  = 23 - 8
	fineBins   = 32 << 8
	leastValue = 1.0 / (1 << 7)
)

// Histogram counts frame times in bins that widen by a constant factor, so that
// both the jitter of ordinary frames and a lone stall can be seen. Values can
// be taken out again, and reading it costs the same however many it holds.
type Histogram struct {
	Total int
	fine  [fineBins]struct {
		count int
		sum   float64
	}

	// Set by Arrange.
	Least, Most float64
	Counts      []int
	Median, P99 float64 // each the mean of the values within 0.4% of it
}

// Clear takes every value out.
func (h *Histogram) Clear() { *h = Histogram{Counts: h.Counts} }

// Add counts a value so many times. A negative number takes it out.
func (h *Histogram) Add(value float64, times int) {
	bin := int(math.Float32bits(float32(max(value, leastValue)))-math.Float32bits(leastValue)) >> fineShift
	b := &h.fine[min(bin, fineBins-1)]
	b.count, b.sum, h.Total = b.count+times, b.sum+value*float64(times), h.Total+times
}

// Arrange spreads the values over so many bins. There must be one value.
func (h *Histogram) Arrange(bins int) {
	least, most := h.percentile(0), h.percentile(100)
	h.Median, h.P99 = h.percentile(50), h.percentile(99)

	// Ends on powers of two keep the bins still from frame to frame.
	h.Least = math.Exp2(math.Floor(math.Log2(max(least, leastValue))) - 1)
	h.Most = math.Exp2(math.Floor(math.Log2(max(most, leastValue))) + 2)
	h.Counts = slices.Grow(h.Counts[:0], bins)[:bins]
	clear(h.Counts)
	for i := range h.fine {
		if b := &h.fine[i]; b.count > 0 {
			h.Counts[min(int(h.Place(b.sum/float64(b.count))*float64(bins)), bins-1)] += b.count
		}
	}
}

func (h *Histogram) percentile(percent float64) float64 {
	rank := int(history.Rank(int64(h.Total), percent))
	for i := range h.fine {
		if rank -= h.fine[i].count; rank <= 0 {
			return h.fine[i].sum / float64(h.fine[i].count)
		}
	}
	return 0
}

// Place returns a value's place from 0 at the left to 1 at the right.
func (h *Histogram) Place(value float64) float64 {
	return math.Log(max(value, h.Least)/h.Least) / math.Log(h.Most/h.Least)
}

// Edge returns where a bin starts.
func (h *Histogram) Edge(bin int) float64 {
	return h.Least * math.Pow(h.Most/h.Least, float64(bin)/float64(len(h.Counts)))
}
