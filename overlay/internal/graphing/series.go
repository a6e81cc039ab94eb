package graphing

import (
	"math"
	"slices"
	"time"
)

// Ms returns a duration in milliseconds, the unit in which times are plotted.
func Ms(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// Band is the least and the greatest value in one column. Keeping both is why
// no spike, up or down, is lost however many frames share the column.
type Band struct{ Low, High float32 }

// NoBand is the band of no values.
var NoBand = Band{math.MaxFloat32, -math.MaxFloat32}

// Point returns the band of one value.
func Point(value float64) Band { return Band{float32(value), float32(value)} }

// Empty reports whether no value fell in the column.
func (b Band) Empty() bool { return b.Low > b.High }

// Union returns the band of both bands' values.
func (b Band) Union(other Band) Band {
	if other.Low < b.Low {
		b.Low = other.Low
	}
	if other.High > b.High {
		b.High = other.High
	}
	return b
}

// Series is one quantity, column by column.
type Series []Band

// Reset empties the series and gives it so many columns.
func (s *Series) Reset(columns int) {
	*s = slices.Grow((*s)[:0], columns)[:columns]
	for i := range *s {
		(*s)[i] = NoBand
	}
}

// Range returns the band of the whole series.
func (s Series) Range() Band {
	all := NoBand
	for _, b := range s {
		all = all.Union(b)
	}
	return all
}

// A signal is dense at a column if it swings in most of those within reach.
const reach = 3

// Envelope widens a signal that is too dense to follow to the peaks and troughs
// nearby, so that it reads as one band and not as a scribble. A swing is a
// change of at least so much. A column is never widened beyond values on both
// sides of it, so a lone spike keeps its width, and a slower signal is left
// alone. Scratch is room to work in, and is returned for next time.
func (s Series) Envelope(swing float32, scratch Series) Series {
	scratch = append(scratch[:0], s...)
	swings := func(i int) int {
		if i > 0 && i < len(s) && !scratch[i].Empty() {
			if b := scratch[i].Union(scratch[i-1]); b.High-b.Low >= swing {
				return 1
			}
		}
		return 0
	}
	near := 0
	for i := -reach; i < len(s); i++ {
		if near += swings(i+reach) - swings(i-reach-1); i < 0 || near <= reach || s[i].Empty() {
			continue
		}
		before, after := scratch[max(i-reach, 0):i+1].Range(), scratch[i:min(i+reach+1, len(s))].Range()
		s[i] = Band{max(before.Low, after.Low), min(before.High, after.High)}
	}
	return scratch
}
