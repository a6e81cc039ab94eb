package sandbox

import (
	"math/rand/v2"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world"
)

// SetKey reports the state of one of the game's keys.
func (s *Sandbox) SetKey(key world.Key, down bool) {
	p := s.pair
	if p == nil || p.sides == nil {
		s.rig.SetKey(key, down)
		return
	}
	// A player presses at any moment, but virtual time stops only at the display's
	// refreshes. At 60 Hz a step is due at each of those, so no press would be lost.
	change := keyChange{key, down, p.now + rand.N(loop.Hz(s.displayRate))}
	for _, d := range p.sides {
		d.keys = append(d.keys, change)
	}
}

// Stall stalls the loop once, for the stall length.
func (s *Sandbox) Stall() { s.loop().stall() }

// Breakpoint makes the time jump by a minute, with no waiting.
func (s *Sandbox) Breakpoint() {
	s.later(func() { s.eachRig(func(r *rig.Rig) { r.Skip(rig.MaxDelay) }) })
}

// Paused reports whether the loop is paused.
func (s *Sandbox) Paused() bool { return s.loop().paused() }

// TogglePause pauses the loop, or resumes it.
func (s *Sandbox) TogglePause() { s.later(func() { s.loop().setPaused(!s.loop().paused()) }) }

// SingleStep pauses the loop, and runs one step.
func (s *Sandbox) SingleStep() { s.later(func() { s.loop().singleStep() }) }

// Reset restarts the world and clears the graphs.
func (s *Sandbox) Reset() { s.later(func() { s.loop().reset() }) }

// Rescue clears the load, restores the default guards, and gives up the frame
// in progress and the backlog. One Undo brings the settings back.
func (s *Sandbox) Rescue() {
	if changed := s.rescue(); changed != "" {
		s.Say("Rescued: " + changed + ". " + undoHint)
	}
}

const undoHint = "Ctrl+Z undoes it."

// rescue returns what it changed.
func (s *Sandbox) rescue() string { return s.replace(s.loop().rescue()) }
