package engine

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/loop"
)

// The presets that other code needs by name.
const (
	Default      = "default"       // a run starts from it
	GodotDefault = "godot-default" // its rule is the one that reads GodotSettings
	Unguarded    = "unguarded"     // an accumulator and nothing else

	// The common loops that are no accumulator.
	PerFrame = "per-frame"
	Reset    = "reset"
	Variable = "variable"
)

// Preset is a named rule, with the values that it comes with.
type Preset struct {
	loop.Preset
	Godot  GodotSettings
	Engine *Engine // nil for a loop that users write themselves, with any guard they like

	timing *Engine // the timer of such a loop, if a loop.Clock does not have its rule
}

// Presets returns the table: the classic loops, the engines, and the common mistakes.
func Presets() []Preset { return slices.Clone(presets) }

// Find returns the named preset.
func Find(name string) (Preset, bool) {
	for i := range presets {
		if presets[i].Name == name {
			return presets[i], true
		}
	}
	return Preset{}, false
}

// OwnRules returns the names of the presets that a [loop.Clock] cannot follow.
func OwnRules() (names []string) {
	for _, p := range presets {
		if p.Settings().OwnRule() != "" {
			names = append(names, p.Name)
		}
	}
	return names
}

// Settings returns the preset as it comes.
func (p Preset) Settings() Settings {
	return Settings{Preset: p.Name, Config: p.Config, Godot: p.Godot, Variable: p.Name == Variable}
}

var presets = []Preset{
	fromLibrary(Default, nil),
	fromLibrary("frame-clamp", nil),
	fromLibrary("accum-clamp", nil),
	fromLibrary(Unguarded, nil),
	fromLibrary("mainloop-js", mainLoop),
	fromLibrary("bullet", bullet),
	fromLibrary("gaffer", nil),
	fromLibrary("bevy", bevy),
	fromLibrary("godot", godot),
	fromLibrary("unity", unity),
	fromLibrary("monogame", monoGame),
	{Engine: godot, Godot: GodotSettings{JitterFix: 0.5, DeltaSmoothing: true}, Preset: loop.Preset{
		Name:     GodotDefault,
		Config:   loop.Config{Step: loop.Hz(60), MaxSteps: 8, Overflow: loop.Drop, Speed: 1},
		About:    "Godot as it ships: it smooths frames and keeps the steps in a steady pattern, with eight a frame at most.",
		Evidence: "Checked against a run of Godot 4's timer.",
		Differs:  "It smooths only under vsync. Its time scale changes the step's length.",
	}},
	{Engine: ebitengine, Preset: loop.Preset{
		Name:     "ebitengine",
		Config:   loop.Config{Step: loop.Hz(60), Speed: 1},
		About:    "Ebitengine: it borrows up to a step to keep the count steady, and makes up five steps at most.",
		Evidence: "Checked against a run of version 2.10.6.",
		Differs:  "Versions up to 2.9 have another rule.",
	}},
	{Engine: phaser, Preset: loop.Preset{
		Name:     "phaser",
		Config:   loop.Config{Step: loop.Hz(60), MaxFrame: 200 * time.Millisecond, Speed: 1},
		About:    "Phaser's Arcade physics: the mean of ten frames, with no cap. It discards a frame of over 200 ms.",
		Evidence: "Checked against runs of versions 4.3.0 and 3.90.0.",
		Differs:  "A game's loading uses up some of the 120 frames of cool-down, and regaining focus restarts them.",
	}},
	{Engine: glaiel, Preset: loop.Preset{
		Name:     "glaiel",
		Config:   loop.Config{Step: loop.Hz(60), Speed: 1},
		About:    "Tyler Glaiel's loop: it snaps frames to the display and averages four. A frame of over eight steps counts as one.",
		Evidence: "Checked against a run of FrameTimingControl, commit ed335bb2.",
	}},
	{Engine: matter, Preset: loop.Preset{
		Name:     "matter-js",
		Config:   loop.Config{Step: loop.Hz(60), MaxFrame: loop.Hz(30), Speed: 1},
		About:    "The Runner of matter-js: the mean of up to 80 frames, and two steps a frame at most, or as many as fit in maxFrameTime. It discards a frame of over 67 ms.",
		Evidence: "Checked against a run of version 0.20.0.",
	}},
	{Engine: excalibur, Preset: loop.Preset{
		Name:     "excalibur",
		Config:   loop.Config{Step: loop.Hz(60), Speed: 1},
		About:    "Excalibur: no cap, but a frame of over 200 ms counts as 1 ms.",
		Evidence: "Checked against a run of version 1.0.1.",
		Differs:  "Its step is variable until fixedUpdateFps is set.",
	}},
	{Engine: cannon, Preset: loop.Preset{
		Name:     "cannon-es",
		Config:   loop.Config{Step: loop.Hz(60), MaxSteps: 10, Overflow: loop.Drop, Speed: 1},
		About:    "cannon-es: ten steps a frame at most, and fewer once they have taken longer than one simulates. The rest are dropped.",
		Evidence: "Checked against a run of version 0.20.0.",
		Differs:  "Its floats may put off a step that is due at the very end of a frame.",
	}},
	{timing: perFrame, Preset: loop.Preset{
		Name:   PerFrame,
		Config: loop.Config{Step: loop.Hz(60), Overflow: loop.Drop, Speed: 1},
		About:  "One step in every frame, whatever its length, so the game's speed follows the frame rate.",
	}},
	{timing: reset, Preset: loop.Preset{
		Name:   Reset,
		Config: loop.Config{Step: loop.Hz(60), Overflow: loop.Drop, Speed: 1},
		About:  "One step a frame at most, and then the accumulator is set to 0. What was left in it is lost, so the game runs slow.",
	}},
	{Preset: loop.Preset{
		Name:   Variable,
		Config: loop.Config{Step: loop.Hz(60), MaxFrame: loop.Default().MaxFrame, Speed: 1},
		About:  "One step as long as the frame. It keeps real time, but the physics follows the frame rate.",
	}},
}

func fromLibrary(name string, e *Engine) Preset {
	library := loop.Presets()
	i := slices.IndexFunc(library, func(p loop.Preset) bool { return p.Name == name })
	return Preset{Preset: library[i], Engine: e}
}
