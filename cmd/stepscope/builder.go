package main

import (
	"errors"

	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/world"
)

// manyBodies take long enough to build, and enough memory, to be worth the care.
const manyBodies = 10_000

// errBuilding keeps an edit, and those behind it, queued for a later frame.
var errBuilding = errors.New("the world is still being built")

// awaitWorld builds a large world in the background while frames go on. It
// returns nil once the rig can start that world at no cost.
func (s *sandbox) awaitWorld(next rig.Settings) error {
	if next.World.Bodies < manyBodies || s.rig.HasSpare(next) {
		return nil
	}
	if !s.building {
		s.building = true
		start(&s.jobs, func() (*world.World, error) { return world.New(next.Scene, next.World) }, func(w *world.World, err error) {
			s.building = false
			if err != nil {
				s.edits = s.edits[:0]
				s.warn(err.Error())
				return
			}
			s.rig.KeepSpare(next, w)
		})
	}
	return errBuilding
}

// awaitChange is awaitWorld for settings that may leave the world running.
func (s *sandbox) awaitChange(next rig.Settings) error {
	if next.SameWorld(s.rig.Settings()) {
		return nil
	}
	return s.awaitWorld(next)
}
