package engine

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/stepscope/stepscope/loop"
)

// MaxJitterFix is the highest JitterFix, in steps.
const MaxJitterFix = 10

// Settings is all that decides how frames become steps.
type Settings struct {
	// Preset names the rule, and the engine if there is one. It stays as it is
	// when the values below are edited. With none, the rule is a loop.Clock.
	Preset string
	loop.Config
	Godot    GodotSettings
	Variable bool // one step a frame, whatever the preset
}

// Engine returns the preset's engine, or nil for a loop that users write themselves.
func (s Settings) Engine() *Engine {
	preset, _ := Find(s.Preset)
	return preset.Engine
}

// timing returns the engine or hand-written loop whose timer the preset may need, or nil.
func (s Settings) timing() *Engine {
	preset, _ := Find(s.Preset)
	return cmp.Or(preset.Engine, preset.timing)
}

// Accumulates reports whether the rule keeps the time that is left after its
// steps. Only the per-frame, reset and variable loops do not.
func (s Settings) Accumulates() bool {
	return !s.Variable && s.Preset != PerFrame && s.Preset != Reset
}

// OwnRule returns the name of the preset whose timer these settings need, or ""
// if a [loop.Clock] can follow them.
func (s Settings) OwnRule() string {
	switch e := s.timing(); {
	case s.Variable || e == nil || e.newTimer == nil:
		return ""
	case e != godot:
		return s.Preset
	case s.Godot == GodotSettings{}:
		return ""
	}
	return GodotDefault
}

// Limits returns the guards in force, with those that are built into the rule.
// A [loop.Clock] can come no nearer to that rule.
func (s Settings) Limits() loop.Config {
	if s.OwnRule() == "" {
		return s.Config
	}
	e, p := s.timing(), newParams(s)
	return e.limits(e.newTimer(&p), &p)
}

// Validate returns an error that names the first value out of range.
func (s Settings) Validate() error {
	if _, found := Find(s.Preset); !found && s.Preset != "" {
		return fmt.Errorf("no preset is called %q", s.Preset)
	}
	if fix := s.Godot.JitterFix; !(fix >= 0 && fix <= MaxJitterFix) {
		return fmt.Errorf("the jitter fix is %v; want 0 to %d", fix, MaxJitterFix)
	}
	return s.Config.Validate()
}

// Rate returns the rate in Hz that a period stands for: the roundest one of up
// to three decimals that [loop.Hz] turns into it, if there is one.
func Rate(period time.Duration) float64 {
	rate := float64(time.Second) / float64(period)
	for _, scale := range []float64{1, 10, 100, 1000} {
		if rounded := math.Round(rate*scale) / scale; loop.Hz(rounded) == period {
			return rounded
		}
	}
	return rate
}
