package loop

// Button is what one step sees of one button.
type Button struct {
	Held     bool // down as of the latest event
	Pressed  int  // presses since the last step
	Released int  // releases since the last step
}

// Latch carries one button's events from frames to steps, so that each press
// reaches exactly one step whether a frame runs none or many. The zero value is
// a button that is up.
type Latch struct{ pending Button }

// Set reports the button's state, from an event or from polling. A repeat of
// the same state, as key repeat sends, is no press.
func (l *Latch) Set(down bool) {
	switch {
	case down && !l.pending.Held:
		l.pending.Pressed++
	case !down && l.pending.Held:
		l.pending.Released++
	}
	l.pending.Held = down
}

// Take returns what happened since the last Take. Call it once in each step.
func (l *Latch) Take() Button {
	taken := l.pending
	l.pending = Button{Held: taken.Held}
	return taken
}
