package timeline

import (
	"time"

	"github.com/stepscope/stepscope/overlay/internal/graphing"
)

// Short frames would scroll by too fast to read, so a sweep of them stands still
// for a moment, as an oscilloscope's does. Long ones are shown as they come.
const (
	holdOff   = 200 * time.Millisecond
	slowFrame = 50 * time.Millisecond
)

// Sweep returns an axis over a few whole frames: those round the selected one,
// or else the last in view.
func (s *Scope) Sweep(frames, columns int) graphing.Axis {
	t := s.trace
	if t.Empty() {
		return s.Axis(columns)
	}
	last := t.Limit() - 1
	switch latest := t.At(last); {
	case s.Selected != None:
		last = min(max(s.Selected+frames/2, t.First()+frames-1), t.Limit()-1)
	case s.held:
		last = t.IndexAt(s.end - 1)
	case s.swept >= t.First()+frames && s.swept < t.Limit() && latest.Real < slowFrame && latest.Time-t.At(s.swept).Time < holdOff:
		last = s.swept
	default:
		s.swept = last
	}
	from, to := t.At(max(last-frames+1, t.First())).Start(), t.At(last).Time
	each := max((to-from)/time.Duration(columns), 1)
	return graphing.Axis{Start: to - each*time.Duration(columns), Each: each, Columns: columns}
}

// Match gives the scope another's view.
func (s *Scope) Match(other *Scope) {
	if other.held {
		s.Hold()
	} else {
		s.Release()
	}
	s.span, s.end = other.span, other.end
}
