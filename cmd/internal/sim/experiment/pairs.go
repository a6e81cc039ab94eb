package experiment

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world"
)

// Pair is two loops that are worth watching side by side.
type Pair struct {
	Name, About string

	// First edits the user's settings, and Second makes the other loop's from those.
	First, Second func(*rig.Settings)
	// Load, if set, brings out the difference for a loop that has no load of its own.
	Load func(step time.Duration) rig.Load
}

// visibleSteps is a step rate so low that each step can be seen.
const visibleSteps = 15

var pairs = []Pair{{
	Name: "Guarded and unguarded", About: "Slow steps, with guards and with none.",
	First: func(s *rig.Settings) {
		if c := s.Config(); s.Engine() != nil || c.MaxFrame == 0 && c.MaxAccum == 0 && c.MaxSteps == 0 {
			keepStep(s, engine.Default)
		}
		s.Variable = false
	},
	Second: func(s *rig.Settings) { keepStep(s, "unguarded") },
	Load: func(step time.Duration) rig.Load {
		return rig.Load{StepCost: (step + step/5).Round(time.Microsecond)} // 20 ms at 60 Hz
	},
}, {
	Name: "60 and 30 Hz", About: "Half as many steps, each twice as long.",
	First:  func(s *rig.Settings) { s.Clock.Step, s.Variable = loop.Hz(60), false },
	Second: stepRate(30),
}, {
	Name: "Interpolated and not", About: "At 15 steps a second, so that each step can be seen.",
	First: func(s *rig.Settings) {
		usePreset(s, engine.Default)
		s.Clock.Step, s.Variable, s.Interp = loop.Hz(visibleSteps), false, world.Blend
	},
	Second: func(s *rig.Settings) { s.Interp = world.None },
}, {
	Name: "Fixed and variable", About: "A hitch is many short steps, or one long one.",
	First:  fixedStep,
	Second: func(s *rig.Settings) { s.Variable = true },
	Load:   func(time.Duration) rig.Load { return hitches },
}}

// Pairs returns the pairs that the window offers.
func Pairs() []Pair { return slices.Clone(pairs) }

func keepStep(s *rig.Settings, preset string) {
	step := s.Clock.Step
	usePreset(s, preset)
	s.Clock.Step = step
}
