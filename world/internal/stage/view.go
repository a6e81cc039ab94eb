package stage

// Interp is a way to draw between steps.
type Interp uint8

const (
	// Blend draws between the previous state and the current one.
	Blend Interp = iota
	// None draws the current state.
	None
	// Extrapolate draws past the current state, along the last step's motion.
	Extrapolate
)

// Mix returns how far to draw from the previous state (0) through the current
// one (1) and beyond, at a frame's alpha.
func (i Interp) Mix(alpha float64) float64 {
	switch i {
	case None:
		return 1
	case Extrapolate:
		return 1 + alpha
	default:
		return alpha
	}
}

// View is how to draw a frame. Nothing in it can change the simulation.
type View struct {
	Alpha    float64
	Interp   Interp
	Variable bool // the timestep is variable, so there is nothing between steps to draw

	Ghosts        bool    // also show the previous and current states
	TeleportReset bool    // do not blend across a teleport or a spawn
	PixelSnap     bool    // put sprites on whole pixels
	Scale         float32 // screen pixels to a picture unit, or 0 with no screen
	TextSize      float32 // of labels on that screen, as a multiple of the usual 14 pixels; 0 counts as 1
}

// Mix returns the view's [Interp.Mix].
func (v View) Mix() float64 {
	if v.Variable {
		return 1
	}
	return v.Interp.Mix(v.Alpha)
}

// LabelScale is Scale as it would be if the picture shrank rather than its labels grew.
func (v View) LabelScale() float32 {
	if v.TextSize == 0 {
		return v.Scale
	}
	return v.Scale / v.TextSize
}
