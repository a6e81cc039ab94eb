package capture

import (
	"math"
	"slices"
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

// A Bin counts the frames from From up to, but not including, To.
//
// A histogram's bins touch, hold every frame and number at most 24. They have
// one round width where most frames lie. Past that they grow by a factor, so
// that one huge frame does not squeeze the rest into a single bar.
type Bin struct {
	From, To time.Duration
	Count    int
}

const (
	bodyBins = 14
	tailBins = 8
)

func histogram(sorted []time.Duration) []Bin {
	edges := binEdges(sorted)
	var bins []Bin
	start := 0
	for i, to := range edges[1:] {
		end, _ := slices.BinarySearch(sorted, to)
		if last := len(bins) - 1; end == start && last >= 0 && bins[last].Count == 0 {
			bins[last].To = to // a gap takes one row, however wide
		} else {
			bins = append(bins, Bin{From: edges[i], To: to, Count: end - start})
		}
		start = end
	}
	return bins
}

func binEdges(sorted []time.Duration) []time.Duration {
	shortest, longest, median := sorted[0], sorted[len(sorted)-1], history.Percentile(sorted, 50)

	// In a short capture the 99th percentile is itself the outlier.
	typical := history.Percentile(sorted, 75)
	past, _ := slices.BinarySearch(sorted, 3*typical+1)
	low, high := history.Percentile(sorted, 1), min(history.Percentile(sorted, 99), max(typical, sorted[max(past, 1)-1]))
	width := roundUp(max((high-low)/bodyBins+1, median/200, time.Microsecond))

	edge := low / width * width
	edges := []time.Duration{edge}
	if shortest < edge {
		edges = []time.Duration{shortest / width * width, edge}
	}
	for edge <= high {
		edge += width
		edges = append(edges, edge)
	}

	factor := time.Duration(2)
	for float64(edge)*math.Pow(float64(factor), tailBins) <= float64(longest) {
		factor++
	}
	for edge <= longest {
		edge *= factor
		edges = append(edges, edge)
	}
	return edges
}

// roundUp gives the next 1, 2 or 5 times a power of ten.
func roundUp(d time.Duration) time.Duration {
	for power := time.Duration(1); ; power *= 10 {
		for _, digit := range [...]time.Duration{1, 2, 5} {
			if digit*power >= d {
				return digit * power
			}
		}
	}
}
