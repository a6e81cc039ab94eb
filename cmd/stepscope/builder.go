package main

import (
	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/world"
)

// manyBodies take long enough to build, and enough memory, to be worth the care.
const manyBodies = 10_000

// apply changes the settings, and the world if they name another.
func (s *sandbox) apply(next rig.Settings) error {
	if !next.SameWorld(s.rig.Settings()) {
		built, err := rig.Build(next.Scene, next.World)
		if err != nil {
			return err
		}
		s.rig.StartWorld(built)
	}
	return s.rig.Apply(next)
}

func buildNow(scene string, options world.Options) (rig.Built, bool, error) {
	built, err := rig.Build(scene, options)
	return built, true, err
}
