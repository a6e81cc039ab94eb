package capture

import (
	"math"
	"slices"
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

// maxHitches is the most that a Summary lists.
const maxHitches = 10

// A Summary describes a run of frames.
type Summary struct {
	Count int
	Total time.Duration

	Mean, Min, Max time.Duration

	P50, P90, P95, P99, P999 time.Duration // by [history.Percentile]

	// Low1 is the 1% low as a frame time: the mean of the worst 1% of frames,
	// their number rounded up.
	Low1 time.Duration

	HitchOver  time.Duration // by [history.HitchOver]
	HitchCount int
	Hitches    []history.Hitch // the worst ten: longest first, then earliest

	Histogram []Bin
}

// Summarize describes frames that are within a capture's limits. It leaves them
// as they are. No frames give the zero Summary.
func Summarize(frames []time.Duration) Summary {
	n := len(frames)
	if n == 0 {
		return Summary{}
	}
	sorted := slices.Clone(frames)
	slices.Sort(sorted)
	sum, worst := total(frames), (n+99)/100
	at := func(percent float64) time.Duration { return history.Percentile(sorted, percent) }
	s := Summary{
		Count: n, Total: sum,
		Mean: sum / time.Duration(n), Min: sorted[0], Max: sorted[n-1],
		P50: at(50), P90: at(90), P95: at(95), P99: at(99), P999: at(99.9),
		Low1:      total(sorted[n-worst:]) / time.Duration(worst),
		Histogram: histogram(sorted),
	}
	s.HitchOver = history.HitchOver(s.P50)
	s.findHitches(frames)
	return s
}

func (s *Summary) findHitches(frames []time.Duration) {
	var at time.Duration
	for i, frame := range frames {
		if frame > s.HitchOver {
			s.HitchCount++
			rank := len(s.Hitches)
			for rank > 0 && s.Hitches[rank-1].Length < frame {
				rank--
			}
			s.Hitches = slices.Insert(s.Hitches, rank, history.Hitch{Frame: int64(i + 1), At: at, Length: frame})
			s.Hitches = s.Hitches[:min(len(s.Hitches), maxHitches)]
		}
		at += frame
	}
}

// total stops at the most that a Duration holds.
func total(frames []time.Duration) (sum time.Duration) {
	for _, frame := range frames {
		sum += min(frame, math.MaxInt64-sum)
	}
	return sum
}
