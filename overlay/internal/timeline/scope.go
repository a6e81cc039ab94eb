package timeline

import (
	"time"

	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/graphing"
)

// The limits of the span in view. A longer history can be seen whole.
const (
	ShortestSpan = time.Millisecond
	DefaultSpan  = 10 * time.Second
	liveSpan     = time.Minute
	longestSpan  = 100 * 365 * 24 * time.Hour
)

const (
	fewestFrames  = 3  // that zooming in stops at
	closeUpFrames = 16 // in a close-up
)

// Scope is a trace, and the part of it that the user is looking at.
type Scope struct {
	Trigger  Trigger
	Selected int // an index in the trace, or None

	trace      *Trace
	seen       int64 // the source's frame count at the last Update
	remembered int   // and how many it held
	armedAfter int64
	swept      int // the last frame of the latest sweep

	span        time.Duration
	wider       time.Duration // the span to go back to from a close-up
	held        bool
	end         time.Duration // of the view, while held
	followUntil time.Duration // a held trace goes on taking frames until then
	borrowed    bool          // the hold was not asked for as such, and GiveBack ends it
}

// NewScope returns a live scope with no frames.
func NewScope() Scope {
	return Scope{Selected: None, Trigger: Trigger{Length: 50 * time.Millisecond}, trace: &Trace{}, span: DefaultSpan}
}

// Input is what the source of frames has to show.
type Input struct {
	History  *history.History
	Finished bool // it will not change
	Marks    []Mark
	Underway Underway
}

// Update takes in the frames since the last call. A different history, or one
// that has forgotten its frames, starts afresh.
func (s *Scope) Update(in Input) {
	h, frames := in.History, in.History.Totals().Frames
	changed := frames != s.seen
	if h != s.trace.source || in.Finished != s.Finished() || h.Len() < s.remembered || in.Finished && changed {
		s.restart(in)
	}
	s.seen, s.remembered = frames, h.Len()

	if in.Finished {
		return
	}
	if s.held && (s.trace.recorded() >= s.followUntil || s.trace.missed()) {
		s.trace.underway = nil
		return
	}
	if s.trace.missed() {
		s.trace, s.Selected = &Trace{source: h}, None
	}
	first := s.trace.Limit()
	s.trace.follow(in.Marks)
	s.watch(first)
	if !s.held {
		s.trace.trim()
	}
	s.trace.showUnderway(in.Underway)
}

func (s *Scope) restart(in Input) {
	before := *s
	if s.Finished() {
		s.span = DefaultSpan
	}
	if in.History != s.trace.source {
		s.armedAfter = 0
	}
	s.trace = &Trace{source: in.History, finished: in.Finished}
	s.Release()
	if !in.Finished {
		return
	}
	s.trace.follow(in.Marks)
	s.Trigger.State = Off
	if before.Finished() && before.trace.Limit() == s.trace.Limit() && before.trace.recorded() == s.trace.recorded() {
		// The same frames, stepped by other settings: the user is looking for the difference.
		s.span, s.end, s.Selected = before.span, before.end, before.Selected
		return
	}
	s.ShowAll()
	s.Selected = s.trace.worstHitch()
}

// Trace returns the frames.
func (s *Scope) Trace() *Trace { return s.trace }

// Finished reports whether the frames are those of a run that has ended.
func (s *Scope) Finished() bool { return s.trace.finished }

// Held reports whether the view stands still.
func (s *Scope) Held() bool { return s.held }

// Span returns how much time is in view.
func (s *Scope) Span() time.Duration { return s.span }

// End returns the time at the right edge.
func (s *Scope) End() time.Duration {
	if s.held {
		return s.end
	}
	_, to := s.trace.Extent()
	return to
}

// LongestSpan returns how far the view can zoom out.
func (s *Scope) LongestSpan() time.Duration {
	from, to := s.trace.Extent()
	if s.Finished() {
		return max(to-from, ShortestSpan)
	}
	return max(to-from, liveSpan)
}

// Hold stops the view, and keeps its frames however long the loop runs on.
func (s *Scope) Hold() {
	if s.borrowed = false; s.held {
		return
	}
	s.held, s.end, s.followUntil = true, s.End(), 0
	if n := len(s.trace.underway); n > 0 {
		s.followUntil = s.end // the frame being watched gets its record
	}
	if s.Trigger.State == Armed {
		s.Trigger.State = Off
	}
}

// Borrow holds a live view at an end until GiveBack, or for good if the user moves it.
func (s *Scope) Borrow(end time.Duration) {
	if !s.held {
		s.Hold()
		s.borrowed, s.end = true, end
	}
}

// GiveBack ends a hold that Borrow began.
func (s *Scope) GiveBack() {
	if s.borrowed {
		s.Release()
	}
}

// Release goes back to the live edge.
func (s *Scope) Release() {
	s.held, s.borrowed, s.Selected = s.Finished(), false, None
	if s.Trigger.State == Fired {
		s.Trigger.State = Off
	}
}

// Show holds the view on a stretch of time, as far as there are frames in it.
func (s *Scope) Show(end, span time.Duration) {
	s.Hold()
	s.span = min(max(span, ShortestSpan), s.LongestSpan())
	from, to := s.trace.Extent()
	to = max(to, s.followUntil)
	s.end = min(max(end, min(from+s.span, to)), max(to, from+s.span))
}

// ShowAll zooms out to every frame.
func (s *Scope) ShowAll() {
	from, to := s.trace.Extent()
	if s.span = max(to-from, ShortestSpan); s.held {
		s.end = to
	}
}

// Pan moves the view later.
func (s *Scope) Pan(by time.Duration) { s.Show(s.End()+by, s.span) }

// SetSpan zooms about the live edge, the selected frame, or the middle.
func (s *Scope) SetSpan(span time.Duration) {
	span = min(max(span, ShortestSpan), s.LongestSpan())
	switch {
	case !s.held:
		s.span = span
	case s.Selected != None:
		s.centre(s.Selected, span)
	default:
		s.Show(s.end-s.span/2+span/2, span)
	}
}

// Axis returns the view, cut into columns.
func (s *Scope) Axis(columns int) graphing.Axis {
	axis := graphing.NewAxis(s.End(), s.span, columns)
	if s.held {
		axis.Start += s.end - axis.End() // nothing scrolls, so it need not keep to a grid
	}
	return axis
}

// Moment returns the time that lies a share of the way across the view.
func (s *Scope) Moment(share float64) time.Duration {
	return s.End() - time.Duration((1-share)*float64(s.span))
}

// Zoom multiplies the span, and puts a moment a share of the way across it.
// Zooming in on the past must hold the view, or it would slide away.
func (s *Scope) Zoom(factor float64, moment time.Duration, share float64) {
	const liveEdge = 0.9
	if s.trace.Empty() {
		return
	}
	f := s.trace.At(s.trace.IndexAt(moment))
	least := min(max(fewestFrames*min(f.Real, f.Usual), ShortestSpan), s.span)
	span := max(time.Duration(min(float64(s.span)*factor, float64(s.LongestSpan()))), least)
	if !s.held && (factor >= 1 || share >= liveEdge) {
		s.span = span
		return
	}
	s.Show(moment+time.Duration((1-share)*float64(span)), span)
}

// ToggleCloseUp zooms in to a few frames, or back out.
func (s *Scope) ToggleCloseUp() {
	if s.trace.Empty() {
		return
	}
	index := s.Selected
	if index == None {
		index = s.trace.IndexAt(s.End())
		if s.held {
			index = s.trace.IndexAt(s.end - s.span/2)
		}
	}
	f := s.trace.At(index)
	closeUp := max(closeUpFrames*f.Usual, f.Real*3/2)
	switch {
	case s.span <= 2*closeUp:
		if s.Selected == None {
			s.GiveBack()
		}
		s.SetSpan(max(s.wider, DefaultSpan))
	case s.held:
		s.wider = s.span
		s.SetSpan(closeUp)
	default: // so few frames would scroll by too fast to read
		s.wider = s.span
		s.SetSpan(closeUp)
		s.Borrow(s.End())
	}
}
