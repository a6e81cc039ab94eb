package model

import (
	"cmp"
	"math"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/loop"
)

// asDeclared stands for whatever value the game gives a guard at the time.
const asDeclared = -1

// rule is a way to step. It takes the step and the speed from the game, so one
// rule covers a run in which the user edits them.
type rule struct {
	preset             string
	maxFrame, maxAccum time.Duration // asDeclared, 0 for off, or a limit
	maxSteps           int
	overflow           loop.Overflow
	godot              engine.GodotSettings
	noSnap             bool
	steered            bool // it is played by [player.steer], and not put right after each miss
}

// declaredRule is an accumulator with the guards that the game says it has.
var declaredRule = rule{preset: engine.Default, maxFrame: asDeclared, maxAccum: asDeclared, maxSteps: asDeclared}

// over returns the rule's settings for a game that declares c. They are valid
// whatever it declares.
func (r rule) over(c loop.Config) engine.Settings {
	c.Step = roundStep(min(max(c.Step, loop.ShortestStep), loop.LongestStep))
	c.Speed = min(max(cmp.Or(c.Speed, 1), loop.MinSpeed), loop.MaxSpeed)
	c.MaxFrame, c.MaxAccum, c.MaxSteps = guard(r.maxFrame, c.MaxFrame), guard(r.maxAccum, c.MaxAccum), guard(r.maxSteps, c.MaxSteps)
	if c.Overflow = r.overflow; r.noSnap {
		c.Snap = 0
	}
	return engine.Settings{Preset: r.preset, Config: c, Godot: r.godot, Variable: r.preset == engine.Variable}
}

func guard[T int | time.Duration](limit, declared T) T {
	if limit == asDeclared {
		return max(declared, 0)
	}
	return limit
}

// roundStep makes 60 Hz of a step that a game has rounded its own way, to the
// nearest nanosecond or to a 32-bit float.
func roundStep(step time.Duration) time.Duration {
	whole := loop.Hz(math.Round(float64(time.Second) / float64(step)))
	if (whole - step).Abs() <= 2*time.Nanosecond+step>>24 {
		return whole
	}
	return step
}
