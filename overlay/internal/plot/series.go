package plot

import (
	"math"
	"slices"
)

// Band is the least and the greatest value in one column. Keeping both is why
// no spike, up or down, is lost however many frames share the column.
type Band struct{ Low, High float64 }

// Empty reports whether no value fell in the column.
func (b Band) Empty() bool { return b.Low > b.High }

// Series is one quantity, column by column.
type Series []Band

// Reset empties the series and gives it so many columns.
func (s *Series) Reset(columns int) {
	*s = slices.Grow((*s)[:0], columns)[:columns]
	for i := range *s {
		(*s)[i] = Band{math.Inf(1), math.Inf(-1)}
	}
}

// Add counts a value into the columns [first, limit).
func (s Series) Add(first, limit int, value float64) {
	for i := first; i < limit; i++ {
		s[i] = Band{min(s[i].Low, value), max(s[i].High, value)}
	}
}

// Peak returns the greatest magnitude in the series, or 0 if it is empty.
func (s Series) Peak() (peak float64) {
	for _, b := range s {
		if !b.Empty() {
			peak = max(peak, -b.Low, b.High)
		}
	}
	return peak
}
