package attach

import (
	"math"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// Game is what a game has said of itself over one connection.
type Game struct {
	Name   string      // printable, and short
	Config loop.Config // as confirmed. A guard that it lacks is off, and Speed is the last that was not 0
	Own    loop.Config // as it first told them, before any edit
	About  About
	Paused bool // its speed is 0
	Frames int64
	Lost   int64 // frames that it ran and the scope did not get

	PausedItself bool // whatever its speed
	Hidden       bool // it sends no frames until it is shown again

	has         [len(keys)]bool
	time        time.Duration // the sum of its frames
	accumulator time.Duration
	borrowed    time.Duration // what its engine has yet to make up, or if negative to give back
	blended     time.Duration // how far past its previous state the last frame was drawn
	hiddenFor   time.Duration // the part of the next frame that was not play
	edited      bool
	saidBye     bool
}

// newGame gives a Config a step until the game names its own, as a variable step's has.
func newGame(name string) *Game {
	config := loop.Config{Step: loop.Default().Step, Speed: 1}
	return &Game{Name: name, Config: config, Own: config}
}

// Has reports whether the game has a setting.
func (g *Game) Has(key Key) bool { return g.has[key] }

// Variable reports whether the game has no fixed step, but one as long as each frame.
func (g *Game) Variable() bool { return !g.has[Step] && !g.About.StepsUnseen }

// KnowsAnimation reports whether its records' AnimationError means anything.
func (g *Game) KnowsAnimation() bool {
	return g.Variable() || g.About.Interpolates != Unknown && !g.About.StepsUnseen
}

// Settings lists the game's settings as people read them: "step 16.7 ms, max-steps 8".
func (g *Game) Settings() string {
	var parts []string
	if g.About.StepsUnseen {
		parts = append(parts, "steps that its probe cannot see")
	} else if g.Variable() {
		parts = append(parts, "a variable step")
	}
	for _, key := range Keys() {
		if g.has[key] {
			parts = append(parts, key.String()+" "+key.describe(g.value(key)))
		}
	}
	return strings.Join(parts, ", ")
}

func (g *Game) value(key Key) float64 {
	if key == Speed && g.Paused {
		return 0
	}
	return keys[key].get(g.Config)
}

func (g *Game) confirm(key Key, value float64) {
	g.edited = g.edited || value != g.value(key)
	first := !g.has[key]
	g.has[key] = true
	if key == Speed {
		if g.Paused = value == 0; g.Paused {
			return
		}
	}
	keys[key].set(&g.Config, value)
	if first {
		keys[key].set(&g.Own, value)
	}
}

func (g *Game) lose(frames int64) {
	g.Lost += min(frames, math.MaxInt64-g.Lost)
	g.accumulator = 0
}

// Measure returns the result of a game's frames. Their sums do not give the
// accumulator once frames have been lost, or the game has connected again.
func Measure(frames *history.History) rig.Sums {
	result := rig.Measure(frames)
	if n := frames.Len(); n > 0 {
		result.AccumulatorMs = rig.Ms(frames.At(n - 1).Accumulator)
	}
	return result
}
