// Package stage is what every scene shares: the Scene interface, the plain
// data that goes in and out of it, the palette and the state hash.
package stage

import (
	"time"

	"github.com/stepscope/stepscope/loop"
)

// Scene is one simulation. Only Step may change what Hash covers.
type Scene interface {
	// Step takes the previous state and advances by dt, which under a variable
	// timestep may be anything from a nanosecond to years.
	Step(dt time.Duration, in Input)
	// Draw adds the scene to an empty picture and sets the picture's size.
	Draw(p *Picture, view View)
	Hash(h *Hasher)
	Readings() []Reading
}

// Animator is a Scene with cosmetics, which move once a frame.
type Animator interface {
	Animate(dt time.Duration, view View)
}

// Closer is a Scene that holds goroutines.
type Closer interface {
	Close()
}

// Options is what a scene is built from. Each scene uses the fields it needs.
type Options struct {
	Bodies  int
	Seed    uint64
	Workers int // goroutines to step on, or 0 for one a core; never changes the hash
}

// Key is one of the buttons that a scene can read.
type Key uint8

// The keys, and their count.
const (
	Left Key = iota
	Right
	Jump
	Keys
)

// Input is what one step sees of each key.
type Input [Keys]loop.Button

// Reading is a number that a scene measures about itself.
type Reading struct {
	Name  string
	Value float64
}
