package world

import (
	"github.com/stepscope/stepscope/world/internal/jump"
	"github.com/stepscope/stepscope/world/internal/platformer"
	"github.com/stepscope/stepscope/world/internal/smoothness"
	"github.com/stepscope/stepscope/world/internal/spring"
	"github.com/stepscope/stepscope/world/internal/stage"
	"github.com/stepscope/stepscope/world/internal/swarm"
	"github.com/stepscope/stepscope/world/internal/tunnel"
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
		{"jump", "One jump at 30, 60 and 144 fps, under a variable timestep and a fixed one.", jump.New},
		{"tunnel", "Fast bodies and a thin wall, with a count of those that passed through.", tunnel.New},
		{"spring", "A stiff spring and a sliding block, which long or uneven steps upset.", spring.New},
		{"platformer", "A small game. The arrows or A and D run, and Space jumps.", platformer.New},
		{"smoothness", "One mover drawn three ways: blended, not interpolated and extrapolated.", smoothness.New},
	}
}
