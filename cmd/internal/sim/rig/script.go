package rig

import (
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world"
)

// longestScriptedWait is as much of a scripted frame as is waited for. The rest
// is skipped, so that an hour at a breakpoint does not take an hour to replay.
const longestScriptedWait = 2 * time.Second

// Script stands in for the user: it paces the frames and feeds the steps.
type Script interface {
	// Period returns the next frame's length, or false to leave it to the settings.
	Period() (time.Duration, bool)
	// Cue says what the clock does in this frame, unless the user has paused it.
	Cue() Cue
	// Allow returns how many of the steps that are due may run, and the fate of the rest.
	Allow(due int) (int, loop.Overflow)
	// Next returns what the next step sees, given the clock's dt.
	Next(dt time.Duration) (time.Duration, world.Input)
}

// Cue is what a Script has the clock do for one frame.
type Cue uint8

// The cues.
const (
	Advance  Cue = iota
	Hold         // as if paused
	StepOnce     // as if paused and asked for a single step
)

// Follow hands the rig to a script, or back to the keys if that is nil.
func (r *Rig) Follow(script Script) { r.script = script }

// Now reads the rig's time.
func (r *Rig) Now() time.Duration { return r.time.Now() }

// EmptyAccumulator puts the clock back as it was at the start of the run. The
// next frame reports what it held as dropped, so that the books still balance.
func (r *Rig) EmptyAccumulator() {
	r.clock.Reset(r.History.Totals().Real)
	r.pending.emptied += r.accumulator
	r.accumulator = 0
}

func (r *Rig) scriptedPeriod() (time.Duration, bool) {
	if r.script == nil {
		return 0, false
	}
	period, ok := r.script.Period()
	if !ok {
		return 0, false
	}
	wait := min(period, longestScriptedWait)
	r.skipped += period - wait
	return wait, true
}

// takeCue reports whether it paused the clock, which the frame must then undo.
func (r *Rig) takeCue() bool {
	if r.script == nil || r.clock.Paused() {
		return false
	}
	switch r.script.Cue() {
	case Hold:
		r.clock.SetPaused(true)
	case StepOnce:
		r.clock.SingleStep()
	}
	return r.clock.Paused()
}
