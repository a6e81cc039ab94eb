package compare

import (
	"math"
	"time"
)

// FrameTimes gives percentiles of any number of frames, in fixed memory. Each
// answer is the time of a real frame, and at most 0.8% above the exact one.
type FrameTimes struct {
	total   int64
	buckets [64 * bucketsPerOctave]struct {
		count   int64
		longest time.Duration
	}
}

const bucketsPerOctave = 128

// Add counts a frame.
func (f *FrameTimes) Add(frame time.Duration) {
	fraction, octave := math.Frexp(float64(max(frame, 1))) // 0.5 to 1, and 1 to 64
	b := &f.buckets[(octave-1)*bucketsPerOctave+int((2*fraction-1)*bucketsPerOctave)]
	b.count, b.longest = b.count+1, max(b.longest, frame)
	f.total++
}

// Percentile returns the time that so many frames in a hundred do not exceed.
func (f *FrameTimes) Percentile(percent int64) time.Duration {
	rank := (f.total*percent + 99) / 100
	for i := range f.buckets {
		if rank -= f.buckets[i].count; rank <= 0 {
			return f.buckets[i].longest
		}
	}
	return 0
}
