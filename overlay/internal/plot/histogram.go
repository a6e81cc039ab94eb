package plot

import (
	"math"
	"slices"
)

// Histogram counts frame times in bins that widen by a constant factor, so that
// both the jitter of ordinary frames and a lone stall can be seen.
type Histogram struct {
	Least, Most float64
	Counts      []int

	Median, P99 float64
}

// Fill counts values into so many bins. It sorts them, and there must be one.
func (h *Histogram) Fill(values []float64, bins int) {
	const smallest = 0.01
	slices.Sort(values)
	rank := func(share float64) float64 { return values[int(math.Ceil(share*float64(len(values))))-1] }
	h.Median, h.P99 = rank(0.5), rank(0.99)

	// Ends on powers of two keep the bins still from frame to frame.
	h.Least = math.Exp2(math.Floor(math.Log2(max(values[0], smallest))) - 1)
	h.Most = math.Exp2(math.Floor(math.Log2(max(values[len(values)-1], smallest))) + 2)
	h.Counts = slices.Grow(h.Counts[:0], bins)[:bins]
	clear(h.Counts)
	for _, value := range values {
		h.Counts[min(int(h.Place(value)*float64(bins)), bins-1)]++
	}
}

// Place returns a value's place from 0 at the left to 1 at the right.
func (h *Histogram) Place(value float64) float64 {
	return math.Log(max(value, h.Least)/h.Least) / math.Log(h.Most/h.Least)
}

// Edge returns where a bin starts.
func (h *Histogram) Edge(bin int) float64 {
	return h.Least * math.Pow(h.Most/h.Least, float64(bin)/float64(len(h.Counts)))
}
