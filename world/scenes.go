package world

import (
	"github.com/stepscope/stepscope/world/internal/stage"
	"github.com/stepscope/stepscope/world/internal/swarm"
)

// Scene describes a world that [New] can build.
type Scene struct {
	Name  string
	About string

	build func(Options) stage.Scene
}

// Scenes returns every scene, the default first.
func Scenes() []Scene {
	return []Scene{
		{"swarm", "Colliding discs. One is marked with its previous, current and drawn positions.", swarm.New},
	}
}
