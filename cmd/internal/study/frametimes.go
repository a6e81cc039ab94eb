package study

import (
	"math"
	"slices"
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

const (
	// exactFrames is nearly five hours at 60 fps, in 8 MB. A simulated run may
	// have two hundred times as many, which are not worth a gigabyte.
	exactFrames      = 1 << 20
	bucketsPerOctave = 1024
)

// FrameTimes gives [history.Percentile] of frames as they come. Beyond a million
// frames, an answer is still a real frame, and at most 0.1% above the exact one.
type FrameTimes struct {
	exact   []time.Duration
	buckets []bucket // once exact is full
	total   int64
}

type bucket struct {
	count   int64
	longest time.Duration
}

// Add counts a frame.
func (f *FrameTimes) Add(frame time.Duration) {
	if f.total++; f.total <= exactFrames {
		if len(f.exact) == cap(f.exact) {
			f.exact = slices.Grow(f.exact, len(f.exact)) // append grows a long slice by only a quarter
		}
		f.exact = append(f.exact, frame)
		return
	}
	if f.buckets == nil {
		f.buckets = make([]bucket, 64*bucketsPerOctave)
		for _, earlier := range f.exact {
			f.count(earlier)
		}
		f.exact = nil
	}
	f.count(frame)
}

func (f *FrameTimes) count(frame time.Duration) {
	// A float's exponent and the top ten bits of its fraction are the bucket's number.
	b := &f.buckets[(math.Float64bits(float64(max(frame, 1)))-math.Float64bits(1))/(1<<52/bucketsPerOctave)]
	b.count, b.longest = b.count+1, max(b.longest, frame)
}

// Percentile returns the time that so many frames in a hundred do not exceed.
func (f *FrameTimes) Percentile(percent float64) time.Duration {
	rank := history.Rank(f.total, percent)
	for _, b := range f.buckets {
		if rank -= b.count; rank <= 0 {
			return b.longest
		}
	}
	slices.Sort(f.exact)
	return history.Percentile(f.exact, percent)
}
