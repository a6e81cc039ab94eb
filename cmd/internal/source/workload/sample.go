package workload

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

// stride returns how far apart to sample a long log, for a figure that
// describes all of it. It is odd, since steps often come in every second frame.
func stride(count int) int {
	const enough = 50_000
	return count/enough | 1
}

// around returns the items within reach of the one at i.
func around[T any](items []T, i, reach int) []T {
	return items[max(i-reach, 0):min(i+reach+1, len(items))]
}

// median sorts its values, and returns the lower of two in the middle.
func median(values []time.Duration) time.Duration {
	slices.Sort(values)
	return history.Percentile(values, 50)
}

func countFunc[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}
