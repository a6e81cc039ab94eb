package timeline

import "time"

// The frames that a fired trigger keeps after its own: a share of the span, within these limits.
const (
	afterShare = 0.3
	leastAfter = 2 * time.Second
	mostAfter  = 10 * time.Second
)

// Trigger holds the view on the next frame that meets its condition.
type Trigger struct {
	OnLength bool          // and not on a guard's acting
	Length   time.Duration // that a frame must pass
	State    TriggerState
	Caught   int // the index of the frame that fired it
}

// TriggerState is where a trigger is in its cycle.
type TriggerState uint8

// The states.
const (
	Off TriggerState = iota
	Armed
	Fired
)

func (t Trigger) meets(f Frame) bool {
	if t.OnLength {
		return f.Real > t.Length
	}
	return f.Flags&Guarded != 0
}

// Arm goes live, and waits for the trigger's condition in the frames to come.
func (s *Scope) Arm() {
	if !s.Finished() {
		s.Release()
		s.Trigger.State, s.armedAfter = Armed, s.seen
	}
}

// watch looks at the frames from an index on.
func (s *Scope) watch(first int) {
	for i := max(first, s.trace.First()); s.Trigger.State == Armed && i < s.trace.Limit(); i++ {
		f := s.trace.At(i)
		if f.Number <= s.armedAfter || !s.Trigger.meets(f) {
			continue
		}
		s.Trigger.State, s.Trigger.Caught, s.Selected = Fired, i, i
		s.span = min(max(s.span, 2*f.Real), longestSpan)
		after := time.Duration(afterShare * float64(s.span))
		s.held, s.end, s.followUntil = true, f.Time+after, f.Time+min(max(after, leastAfter), mostAfter)
	}
}
