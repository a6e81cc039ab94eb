package stage

import "github.com/stepscope/stepscope/loop"

// Track is a coordinate that steps move and frames draw. A game would call
// [loop.Value.Teleport] as it teleports. A Track puts that off until it is
// drawn, so that a view can show the streak without touching the simulation.
type Track struct {
	value      loop.Value[float64]
	teleported bool
}

// TrackAt returns a track at rest.
func TrackAt(position float64) Track {
	var t Track
	t.value.Teleport(position)
	return t
}

// Now returns the current position.
func (t *Track) Now() float64 { return t.value.Current }

// Move takes the previous state and moves on. Call it once in every step.
func (t *Track) Move(to float64) {
	t.value.Set(to)
	t.teleported = false
}

// Hold is Move for a step in which the body stays where it is.
func (t *Track) Hold() { t.Move(t.Now()) }

// Teleport changes where this step's Move ends, to a place not travelled to.
func (t *Track) Teleport(to float64) { t.value.Current, t.teleported = to, true }

// States returns the two states that the view draws between.
func (t *Track) States(view View) loop.Value[float64] {
	states := t.value
	if t.teleported && view.TeleportReset {
		states.Teleport(states.Current)
	}
	return states
}

// At returns the position to draw.
func (t *Track) At(view View) float64 { return t.States(view).At(view.Mix()) }
