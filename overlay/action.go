package overlay

import (
	"time"

	"github.com/stepscope/stepscope/overlay/internal/timeline"
)

// Action is something that the graphs can be told to do, as by a key.
type Action uint8

// The actions.
const (
	ToggleFreeze     Action = iota // hold the view while the loop runs on, or go live
	ArmTrigger                     // go live and hold the view at the trigger's next event, or disarm it
	ToggleFullGraphs               // give the graphs the whole window, or take it back
	ToggleCloseUp                  // zoom in to a few frames, or back out
	ShowAll                        // zoom out to the whole history
	ZoomIn
	ZoomOut
	PreviousFrame // select it, and show its account
	NextFrame
	PreviousEvent // a hitch, a stall, a guard's acting or a mark
	NextEvent
)

// Do carries out an action, at any time between two Draws.
func (o *Overlay) Do(action Action) {
	if action == ToggleFullGraphs {
		o.fullGraphs = !o.fullGraphs
	}
	if o.pair[0] != nil && !o.layout.sides[0].Empty() {
		o.pair.do(action)
	} else {
		o.graphs().do(action)
	}
}

func (s *scope) do(action Action) {
	scaled := func(factor float64) time.Duration {
		return time.Duration(min(float64(s.Span())*factor, float64(s.LongestSpan())))
	}
	switch action {
	case ToggleFreeze:
		if s.Held() {
			s.Release()
		} else {
			s.Hold()
		}
	case ArmTrigger:
		if s.Trigger.State == timeline.Armed {
			s.Trigger.State = timeline.Off
		} else {
			s.Arm()
		}
	case ToggleCloseUp:
		s.ToggleCloseUp()
	case ShowAll:
		s.ShowAll()
	case ZoomIn:
		s.SetSpan(scaled(zoomFactor))
	case ZoomOut:
		s.SetSpan(scaled(1 / zoomFactor))
	case PreviousFrame:
		s.MoveByFrames(-1)
	case NextFrame:
		s.MoveByFrames(1)
	case PreviousEvent:
		s.PreviousEvent()
	case NextEvent:
		s.NextEvent()
	}
}
