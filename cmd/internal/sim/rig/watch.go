package rig

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

// Watcher is told of everything that shapes the world, just as it happens.
type Watcher interface {
	// Closing is the last look at a world, before a restart or Close.
	Closing()
	// Started says that the world is new.
	Started(scene string, options world.Options)
	// Stepped says what a step saw. Only with no world is it more than one.
	Stepped(steps int, dt time.Duration, in world.Input)
	// Framed says that a frame is finished. It may not edit the rig.
	Framed(history.Record)
}

// Watch adds a watcher.
func (r *Rig) Watch(w Watcher) { r.watchers = append(r.watchers, w) }

// Unwatch removes a watcher. Call it between frames.
func (r *Rig) Unwatch(w Watcher) {
	r.watchers = slices.DeleteFunc(r.watchers, func(other Watcher) bool { return other == w })
}

// Step advances the world whatever the clock says, and with no injected load.
// It runs one of the steps asked for, or all of them if there is no world, and
// returns how many.
func (r *Rig) Step(steps int, dt time.Duration, in world.Input) int {
	if r.world != nil {
		steps = 1
		r.world.Step(dt, in)
	}
	for _, w := range r.watchers {
		w.Stepped(steps, dt, in)
	}
	return steps
}
