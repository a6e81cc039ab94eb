package capture

import (
	"math"
	"slices"
	"time"
)

// maxHitches is the most that a Summary lists.
const maxHitches = 10

// A Summary describes a run of frames.
type Summary struct {
	Count int
	Total time.Duration

	Mean, Min, Max time.Duration

	// Each percentile is a real frame: the shortest that at least that share of
	// the frames do not exceed.
	P50, P90, P95, P99, P999 time.Duration

	// Low1 is the 1% low as a frame time: the mean of the worst 1% of frames,
	// their number rounded up.
	Low1 time.Duration

	// A hitch is a frame longer than HitchOver, which is 1.5 medians, so that one
	// missed refresh counts.
	HitchOver  time.Duration
	HitchCount int
	Hitches    []Hitch // the worst ten: longest first, then earliest

	Histogram []Bin
}

// A Hitch is one long frame.
type Hitch struct {
	Frame  int           // from 1
	At     time.Duration // when it began, from the start of the first frame
	Length time.Duration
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
	s := Summary{
		Count: n, Total: sum,
		Mean: sum / time.Duration(n), Min: sorted[0], Max: sorted[n-1],
		P50: perMille(sorted, 500), P90: perMille(sorted, 900), P95: perMille(sorted, 950),
		P99: perMille(sorted, 990), P999: perMille(sorted, 999),
		Low1:      total(sorted[n-worst:]) / time.Duration(worst),
		Histogram: histogram(sorted),
	}
	s.HitchOver = s.P50 + s.P50/2
	s.findHitches(frames)
	return s
}

func perMille(sorted []time.Duration, share int64) time.Duration {
	return sorted[(int64(len(sorted))*share+999)/1000-1]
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
			s.Hitches = slices.Insert(s.Hitches, rank, Hitch{Frame: i + 1, At: at, Length: frame})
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
