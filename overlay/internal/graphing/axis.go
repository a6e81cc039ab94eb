// Package graphing is the arithmetic of the graphs: which frames fall in which
// column of pixels, and how high a value stands. It draws nothing.
package graphing

import "time"

// Axis divides a stretch of time into columns.
type Axis struct {
	Start   time.Duration
	Each    time.Duration // the time that one column covers
	Columns int
}

// NewAxis returns an axis over about span, whose last column holds end. Its
// columns keep to a fixed grid of time, so a graph scrolls without shimmering.
func NewAxis(end, span time.Duration, columns int) Axis {
	columns = max(columns, 1)
	each := max(span/time.Duration(columns), 1)
	end = (end + each - 1) / each * each
	return Axis{Start: end - each*time.Duration(columns), Each: each, Columns: columns}
}

// End returns the time at the right edge.
func (a Axis) End() time.Duration { return a.Start + a.Each*time.Duration(a.Columns) }

// Cover returns the columns [first, limit) that a stretch of time touches. An
// instant touches one; a stretch out of view touches none.
func (a Axis) Cover(from, to time.Duration) (first, limit int) {
	from = min(from, to-1)
	if to <= a.Start || from >= a.End() {
		return 0, 0
	}
	from, to = max(from, a.Start), min(to, a.End())
	return int((from - a.Start) / a.Each), int((to-1-a.Start)/a.Each) + 1
}

// Place returns where a moment lies, in columns from the left edge.
func (a Axis) Place(moment time.Duration) float64 { return float64(moment-a.Start) / float64(a.Each) }

// Moment is the inverse of Place.
func (a Axis) Moment(place float64) time.Duration {
	return a.Start + time.Duration(place*float64(a.Each))
}
