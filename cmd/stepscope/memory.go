package main

import (
	"runtime/debug"

	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/world"
)

// sweeper gives a large world's memory back once it has been replaced. Frames
// allocate so little that the collector would leave it for minutes.
type sweeper struct {
	world *world.World
	large bool
}

func (s *sweeper) follow(r *rig.Rig) {
	if r.World() == s.world {
		return
	}
	wasLarge := s.large
	s.world, s.large = r.World(), r.Settings().World.Bodies >= manyBodies
	if wasLarge {
		go debug.FreeOSMemory()
	}
}
