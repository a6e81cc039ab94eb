package rig

import (
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world"
)

// Presses counts key presses on their way to the steps. Once none is waiting,
// Seen = Made - Lost + Doubled. A press that is cleared, on resuming or for a new
// world, no longer counts as made.
type Presses struct {
	Made    int
	Seen    int // by a step, each time
	Lost    int // seen by no step
	Doubled int // sightings after the first
}

// SetKey reports a key's state. Under a Script, presses go nowhere.
func (r *Rig) SetKey(key world.Key, down bool) {
	in := &r.input
	if down && !in.down[key] && r.script == nil {
		in.presses.Made++
	}
	in.down[key] = down
	in.latches[key].Set(down)
	if r.script != nil {
		in.latches[key].Take()
	}
}

// Presses returns the counts since the last Restart.
func (r *Rig) Presses() Presses { return r.input.presses }

// input hands keys to steps: latched, or the faulty way, where the keys are
// read once a frame and each of that frame's steps sees the same reading.
type input struct {
	latches [world.Keys]loop.Latch
	down    [world.Keys]bool
	presses Presses

	latched    bool
	perFrame   world.Input
	frameSteps int
}

// clear forgets the presses that no step has seen. Keys that are down stay held.
func (in *input) clear() { in.presses.Made -= pressesIn(in.read()) }

func (in *input) beginFrame(latched bool) {
	in.latched, in.perFrame, in.frameSteps = latched, world.Input{}, 0
	if !latched {
		in.perFrame = in.read()
	}
}

// take returns what the first of the next steps sees, and counts for them all.
func (in *input) take(steps int) world.Input {
	in.frameSteps += steps
	if !in.latched {
		in.presses.Seen += steps * pressesIn(in.perFrame)
		return in.perFrame
	}
	keys := in.read()
	in.presses.Seen += pressesIn(keys)
	return keys
}

func (in *input) endFrame() {
	if in.latched {
		return // no press is lost or doubled
	}
	if presses := pressesIn(in.perFrame); in.frameSteps == 0 {
		in.presses.Lost += presses
	} else {
		in.presses.Doubled += presses * (in.frameSteps - 1)
	}
}

func (in *input) read() (keys world.Input) {
	for key := range keys {
		keys[key] = in.latches[key].Take()
	}
	return keys
}

func pressesIn(keys world.Input) (n int) {
	for _, button := range keys {
		n += button.Pressed
	}
	return n
}
