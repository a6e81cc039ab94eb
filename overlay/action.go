package overlay

// Action is something that the graphs can be told to do, as by a key.
type Action uint8

// The actions.
const (
	ToggleFreeze     Action = iota // hold the view while the loop runs on, or go live
	ArmTrigger                     // go live, and hold the view at the trigger's next event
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
}
