package timeline

import "time"

// None is the selection when no frame is selected.
const None = -1

// Select holds the view, and brings a frame into it.
func (s *Scope) Select(index int) {
	if s.trace.Empty() {
		return
	}
	s.Borrow(s.End())
	s.Selected = min(max(index, s.trace.First()), s.trace.Limit()-1)
	if f := s.trace.At(s.Selected); f.Start() >= s.end || f.Time <= s.end-s.span {
		s.centre(s.Selected, s.span)
	}
}

// centre puts a frame in the middle, or else its end, where its steps are.
func (s *Scope) centre(index int, span time.Duration) {
	f := s.trace.At(index)
	s.Show(f.Time+max((span-f.Real)/2, span/6), span)
}

// MoveByFrames selects a later frame, or with none selected, the last in view.
func (s *Scope) MoveByFrames(n int) {
	if s.Selected != None {
		s.Select(s.Selected + n)
	} else if !s.trace.Empty() {
		s.Select(s.trace.IndexAt(s.End() - 1))
	}
}

// NextEvent selects the event after the selected frame, or the first in view.
func (s *Scope) NextEvent() {
	from := s.Selected
	if from == None {
		first, _ := s.trace.Between(s.End()-s.span, s.End())
		from = first - 1
	}
	if index, found := s.trace.EventAfter(from); found {
		s.Select(index)
	}
}

// PreviousEvent selects the event before the selected frame, or the last before the right edge.
func (s *Scope) PreviousEvent() {
	from := s.Selected
	if from == None {
		_, from = s.trace.Between(s.End()-s.span, s.End())
	}
	if index, found := s.trace.EventBefore(from); found {
		s.Select(index)
	}
}
