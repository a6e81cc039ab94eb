package rig

import (
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world"
)

// Settings is everything that can change between two frames.
type Settings struct {
	Clock     loop.Config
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

// UsePreset takes a preset's step and guards. Speed and Snap are no part of one.
func (s *Settings) UsePreset(preset loop.Preset) {
	config := preset.Config
	s.AutoAccum = config == loop.Default()
	config.Speed, config.Snap = s.Clock.Speed, s.Clock.Snap
	s.Clock = config
}

// Rescued returns the settings with no load and the default guards.
func (s Settings) Rescued() Settings {
	step := s.Clock.Step
	s.UsePreset(loop.Preset{Config: loop.Default()})
	s.Clock.Step = step
	s.Load = Load{}
	return s
}
