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
	l.Clear()
	return taken
}

// Clear forgets the presses and releases that no step has taken. A button that
// is down stays held. Call it on resuming from a pause, and after a reset.
func (l *Latch) Clear() { l.pending = Button{Held: l.pending.Held} }

// Amount is a [Latch] for input that adds up, such as mouse movement or turns of
// a wheel, so that all of it reaches the steps exactly once. Use one for each
// axis. The zero value is empty.
type Amount[T ~int | ~int32 | ~int64 | ~float32 | ~float64] struct{ pending T }

// Add reports a movement.
func (a *Amount[T]) Add(by T) { a.pending += by }

// Take returns the sum since the last Take. Call it once in each step.
func (a *Amount[T]) Take() T {
	taken := a.pending
	a.Clear()
	return taken
}

// Clear forgets what no step has taken.
func (a *Amount[T]) Clear() { a.pending = 0 }
