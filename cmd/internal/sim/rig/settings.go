package rig

import (
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world"
)

// Settings is everything that can change between two frames.
type Settings struct {
	Preset    string // names the rule and its engine, and outlasts edits to Clock
	Clock     loop.Config
	Godot     engine.GodotSettings
	AutoAccum bool // keep MaxAccum equal to MaxFrame, whatever Clock says
	Variable  bool // one step a frame, as long as the frame

	Scene string // or "" for no world
	World world.Options

	Interp        world.Interp
	Ghosts        bool
	Latch         bool // off, every step of a frame sees that frame's presses
	TeleportReset bool
	PixelSnap     bool

	Load Load

	FPS   float64 // 0 leaves frames unpaced, which only real time can do
	VSync bool    // round each paced frame up to whole periods
}

// Defaults returns a run on virtual time at 60 fps, with no world.
func Defaults() Settings {
	return Settings{
		Preset:        engine.Default,
		Clock:         loop.Default(),
		AutoAccum:     true,
		World:         world.Options{Bodies: 2000, Seed: 1},
		Latch:         true,
		TeleportReset: true,
		FPS:           60,
	}
}

// Config returns the clock's settings with AutoAccum worked out.
func (s Settings) Config() loop.Config {
	config := s.Clock
	if s.AutoAccum {
		config.MaxAccum = config.MaxFrame
	}
	return config
}

// SameWorld reports whether going from s to other leaves the world running.
func (s Settings) SameWorld(other Settings) bool {
	return s.Scene == other.Scene && s.World == other.World
}

// WithLoopOf returns s with the rule, step and guards of other.
func (s Settings) WithLoopOf(other Settings) Settings {
	s.Preset, s.Clock, s.Godot = other.Preset, other.Clock, other.Godot
	s.AutoAccum, s.Variable = other.AutoAccum, other.Variable
	return s
}

// WithWorldOf returns s with the scene and world options of other.
func (s Settings) WithWorldOf(other Settings) Settings {
	s.Scene, s.World = other.Scene, other.World
	return s
}

// Stepping returns the settings that turn frames into steps.
func (s Settings) Stepping() engine.Settings {
	return engine.Settings{Preset: s.Preset, Config: s.Config(), Godot: s.Godot, Variable: s.Variable}
}

// Engine returns the preset's engine, or nil for a loop that users write themselves.
func (s Settings) Engine() *engine.Engine { return s.Stepping().Engine() }

// UsePreset takes the named preset's rule, step and guards, and reports whether
// there is one. Speed and Snap are no part of a preset. Nor is a variable
// timestep, which outlasts any preset but the one that brought it.
func (s *Settings) UsePreset(name string) bool {
	preset, found := engine.Find(name)
	if found {
		preset.Config.Speed, preset.Config.Snap = s.Clock.Speed, s.Clock.Snap
		s.Variable = name == engine.Variable || s.Variable && s.Preset != engine.Variable
		s.Preset, s.Clock, s.Godot, s.AutoAccum = name, preset.Config, preset.Godot, name == engine.Default
	}
	return found
}

// AsPreset reports whether the step and guards are still those of the preset.
func (s Settings) AsPreset() bool {
	original := s
	return original.UsePreset(s.Preset) && original.Stepping() == s.Stepping()
}

// Rescued returns the settings with no load, and the default rule and guards.
func (s Settings) Rescued() Settings {
	step := s.Clock.Step
	s.UsePreset(engine.Default)
	s.Clock.Step = step
	s.Load = Load{}
	return s
}
