// Package world holds the sandbox's scenes. A world sees only the time and the
// input that it is handed, and hands back plain data to draw, so the same calls
// always give the same hash.
package world

import (
	"fmt"
	"time"

	"github.com/stepscope/stepscope/world/internal/stage"
)

// The limits of [Options].
const (
	MaxBodies  = 2_000_000
	MaxWorkers = 256
)

// World is one running scene. Use it from one goroutine at a time.
type World struct {
	scene   stage.Scene
	picture Picture
	hasher  stage.Hasher // kept here, so that Hash does not allocate
}

// New builds the named scene. Close it when done.
func New(scene string, options Options) (*World, error) {
	if options.Bodies < 0 || options.Bodies > MaxBodies {
		return nil, fmt.Errorf("world: Bodies is %d; want 0 to %d", options.Bodies, MaxBodies)
	}
	if options.Workers < 0 || options.Workers > MaxWorkers {
		return nil, fmt.Errorf("world: Workers is %d; want 1 to %d, or 0 for one a core", options.Workers, MaxWorkers)
	}
	var names []string
	for _, s := range Scenes() {
		if s.Name == scene {
			return &World{scene: s.build(options)}, nil
		}
		names = append(names, s.Name)
	}
	return nil, fmt.Errorf("world: no scene is called %q; want one of %v", scene, names)
}

// Step keeps the current state as the previous one and advances by dt.
func (w *World) Step(dt time.Duration, in Input) { w.scene.Step(dt, in) }

// Animate moves the cosmetics by one frame's time. It never changes the hash.
func (w *World) Animate(dt time.Duration, view View) {
	if animator, ok := w.scene.(stage.Animator); ok {
		animator.Animate(dt, view)
	}
}

// Draw returns the frame to show, which is valid until the next Step or Draw.
func (w *World) Draw(view View) *Picture {
	w.picture = Picture{Shapes: w.picture.Shapes[:0], Labels: w.picture.Labels[:0]}
	w.scene.Draw(&w.picture, view)
	return &w.picture
}

// Hash returns a digest of the simulated state.
func (w *World) Hash() uint64 {
	w.hasher = stage.Hasher{}
	w.scene.Hash(&w.hasher)
	return w.hasher.Sum()
}

// Readings returns what the scene has measured about itself.
func (w *World) Readings() []Reading { return w.scene.Readings() }

// Close stops the world's workers. The world must not be used afterwards.
func (w *World) Close() {
	if closer, ok := w.scene.(stage.Closer); ok {
		closer.Close()
	}
}
