package timeline

import "github.com/stepscope/stepscope/overlay/internal/graphing"

// Spread counts the frame times in view. It is kept from draw to draw, and only
// the frames that enter or leave the view are counted again.
type Spread struct {
	graphing.Histogram
	trace        *Trace
	first, limit int
}

// Cover makes the histogram that of the frames [first, limit).
func (s *Spread) Cover(t *Trace, first, limit int) {
	moved := max(first-s.first, s.first-first) + max(limit-s.limit, s.limit-limit)
	if t != s.trace || s.first < t.first || moved >= limit-first {
		s.Clear()
		s.trace, s.first, s.limit = t, first, first
	}
	count := func(from, to, times int) {
		for i := from; i < to; i++ {
			s.Add(graphing.Ms(t.real(i)), times)
		}
	}
	count(first, s.first, 1)
	count(s.limit, limit, 1)
	count(s.first, first, -1)
	count(limit, s.limit, -1)
	s.first, s.limit = first, limit
}
