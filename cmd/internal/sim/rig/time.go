package rig

import "time"

// Time is where a rig's time comes from. It reads zero when the run starts.
type Time interface {
	Now() time.Duration
	// Wait lets up to d pass. It may return early, and is then called again.
	Wait(d time.Duration)
}

// Virtual is time that passes only when it is waited for, and then at once.
type Virtual struct{ now time.Duration }

// Now returns the sum of all waits.
func (v *Virtual) Now() time.Duration { return v.now }

// Wait moves the time on by d.
func (v *Virtual) Wait(d time.Duration) { v.now += d }
