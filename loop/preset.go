package loop

import "time"

// Preset is a named way to guard a loop.
type Preset struct {
	Name     string
	Config   Config
	About    string // what it does, in a sentence
	Evidence string // how the rule is known to match its source, if it has one
	Differs  string // where that source behaves otherwise
}

// Presets returns the default, the classic guards, and the rules of well-known
// engines as far as a [Clock] can follow them.
func Presets() []Preset {
	const quarterSecond = 250 * time.Millisecond
	return []Preset{{
		Name:   "default",
		Config: Default(),
		About:  "All three guards: bounded frames and a bounded backlog.",
	}, {
		Name:     "frame-clamp",
		Config:   Config{Step: Hz(60), MaxFrame: quarterSecond, MaxSteps: 8, Speed: 1},
		About:    "The usual tutorial: a frame clamp and a step cap. Its backlog has no bound.",
		Evidence: "Checked against a run of the original loop.",
		Differs:  "The original's alpha can pass 1.",
	}, {
		Name:     "accum-clamp",
		Config:   Config{Step: Hz(60), MaxAccum: quarterSecond, Speed: 1},
		About:    "One guard, on the accumulator. Bounded, at the price of long frames.",
		Evidence: "Checked against a run in LÖVE 11.4.",
	}, {
		Name:   "unguarded",
		Config: Config{Step: Hz(60), Speed: 1},
		About:  "No guard: steps that cost more than they simulate start a spiral.",
	}, {
		Name:     "mainloop-js",
		Config:   Config{Step: Hz(60), MaxSteps: 240, Speed: 1},
		About:    "MainLoop.js: only a high step cap, and the backlog is kept.",
		Evidence: "Checked against a run of version 1.0.4.",
		Differs:  "Its alpha can pass 1.",
	}, {
		Name:     "bullet",
		Config:   Config{Step: Hz(60), MaxSteps: 1, Overflow: Drop, Speed: 1},
		About:    "Bullet Physics: one step a frame at most, so it slows down under 60 fps.",
		Evidence: "Checked against a run of version 3.24.",
		Differs:  "It draws by rewinding along the velocity.",
	}, {
		Name:     "gaffer",
		Config:   Config{Step: 10 * time.Millisecond, MaxFrame: quarterSecond, Speed: 1},
		About:    "Gaffer On Games: 10 ms steps and a frame clamp.",
		Evidence: `Read in "Fix Your Timestep!".`,
	}, {
		Name:     "bevy",
		Config:   Config{Step: Hz(64), MaxFrame: quarterSecond, Speed: 1},
		About:    "Bevy: 64 Hz and a frame clamp.",
		Evidence: "Checked against a run of version 0.19.1.",
		Differs:  "Later versions scale time before they clamp it.",
	}, {
		Name:     "godot",
		Config:   Config{Step: Hz(60), MaxSteps: 8, Overflow: Drop, Speed: 1},
		About:    "Godot with jitter fix and delta smoothing off: eight steps a frame at most, and the rest are dropped. Stepscope's godot-default has them on, as Godot ships.",
		Evidence: "Checked against a run of Godot 4's timer.",
		Differs:  "Its time scale changes the step's length.",
	}, {
		Name:     "unity",
		Config:   Config{Step: 20 * time.Millisecond, MaxFrame: time.Second / 3, Speed: 1},
		About:    "Unity: 50 Hz and a frame clamp of a third of a second.",
		Evidence: "Read in the manual of version 6000.0.",
		Differs:  "It scales time before it clamps it (inferred).",
	}, {
		Name:     "monogame",
		Config:   Config{Step: 16_666_700 * time.Nanosecond, MaxAccum: 500 * time.Millisecond, Speed: 1},
		About:    "MonoGame: 60 Hz in 100 ns ticks, and half a second of accumulator.",
		Evidence: "Checked against a run of version 3.8.4.",
		Differs:  "It waits for a step, so it never draws a frame with none.",
	}}
}
