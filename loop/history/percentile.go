package history

import (
	"math"
	"time"
)

// Rank returns which of n values, counted from 1 in rising order, is a
// percentile: the least that so many percent of them do not exceed. A
// percentile is therefore always a real frame, and never a blend of two.
func Rank(n int64, percent float64) int64 {
	const whole = 100_000 // in integers, since 99.9% of 1,000 is over 999 in floats
	return min(max((n*int64(math.Round(percent*whole/100))+whole-1)/whole, 1), n)
}

// Percentile returns the frame time at a [Rank], or 0 if there are no frames.
func Percentile(sorted []time.Duration, percent float64) time.Duration {
	if len(sorted) == 0 {
		return 0
	}
	return sorted[Rank(int64(len(sorted)), percent)-1]
}
