package experiment

import (
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world"
)

var table = []Experiment{{
	Name: "spiral", Title: "The spiral of death", Fault: 2,
	Steps: []Step{{
		Text: "Each frame adds its time to the accumulator, and takes whole steps out. That is the sawtooth. What if steps get slow?",
	}, {
		Button: "Make steps cost 20 ms", Set: func(s *rig.Settings) { s.Load.StepCost = slowStep },
		Text: "A step now costs 20 ms but simulates 16.7, so the loop falls behind. The lit guards hold it in steady slow motion.",
	}, {
		Button: "Switch the guards off", Set: preset("unguarded"),
		Text: "Each frame owes more steps than the last, so it takes longer, so the next owes more. That is the spiral of death.",
	}, {
		Button: "Show both side by side", Set: preset("default"), Beside: preset("unguarded"),
		Text: "No loop can keep up with such steps. Guards drop the time that cannot be paid, and so keep the game playable.",
	}},
	Run: report(measureSpiral, "A step cap bounds the frame and MAX_ACCUM bounds the debt. With neither, each frame is longer than the last."),
}, {
	Name: "stall", Title: "A stall comes back as a burst",
	Steps: []Step{{
		Set:  func(s *rig.Settings) { usePreset(s, "unguarded"); s.Load = stalls },
		Text: "Every 3 s the game stalls for half a second. With no guard, that comes back as 30 steps in one frame, and the world leaps.",
	}, {
		Button: "Put guards beside it", Beside: preset("default"),
		Text: "With guards, half of the stall is dropped and the rest is paid 8 steps at a time. They trade lost time for a bounded burst.",
	}},
	Run: report(measureStall, "Guards trade lost time for a bounded burst, however long the stall."),
}, {
	Name: "per-frame", Title: "Too fast at 144 Hz",
	Steps: []Step{{
		Set:    func(s *rig.Settings) { usePreset(s, "per-frame"); pace(s, 144) },
		Beside: func(s *rig.Settings) { pace(s, 60) },
		Text:   "This loop takes one 60 Hz step in every frame. That is right at 60 fps, but at 144 fps the game runs at 240% speed.",
	}, {
		Button: "Put an accumulator beside it", Beside: preset("default"),
		Text: "Both now run at 144 fps. An accumulator steps only when a step's worth of time has passed, so its speed is the same on every display.",
	}},
	Run: report(measurePerFrame, "One step a frame ties the game's speed to the display. An accumulator ties it to the clock."),
}, {
	Name: "smoothness", Title: "60 Hz steps judder on a 144 Hz display",
	Steps: []Step{{
		Set:  func(s *rig.Settings) { s.Scene, s.Interp = "smoothness", world.None; pace(s, 144) },
		Text: "Most frames run no step, so without interpolation they repeat a position. See the stairs in the middle lane.",
	}, {
		Button: "Interpolate", Set: func(s *rig.Settings) { s.Interp = world.Blend },
		Text: "Drawing between the last two states, by alpha, takes the animation error to zero. The price is one step of latency.",
	}},
	Run: report(measureSmoothness, "Blending buys smooth motion with one step of latency. Extrapolating pays in overshoot instead."),
}, {
	Name: "jump", Title: "Jump height depends on the frame rate",
	Steps: []Step{{
		Set:  func(s *rig.Settings) { s.Scene = "jump" },
		Text: "The three lanes on the left step by their frame's time. Each peaks at a different height, and 30 fps misses the ledge.",
	}, {
		Button: "Now look to the right",
		Text:   "Those three take fixed 60 Hz steps, and all land. A variable step makes the frame rate part of the level design.",
	}},
	Run: report(measureJump, "A variable step makes the frame rate part of the level design. A fixed one does not."),
}, {
	Name: "tunnel", Title: "A hitch lets bodies through a wall",
	Steps: []Step{{
		Set:  func(s *rig.Settings) { s.Scene, s.Variable, s.Load = "tunnel", true, hitches },
		Text: "The step is as long as the frame. Every 2 s a hitch becomes one long step, and bodies jump the wall.",
	}, {
		Button: "Put a fixed step beside it", Beside: fixedStep,
		Text: "With a fixed step the hitch becomes many short steps, and none gets through. No step is longer than you tested.",
	}},
	Run: report(measureTunnel, "A variable step is as long as the worst hitch. A fixed step is never longer than you tested."),
}, {
	Name: "spring", Title: "A spring blows up at a low frame rate",
	Steps: []Step{{
		Set:  func(s *rig.Settings) { s.Scene, s.Variable = "spring", true; pace(s, 20) },
		Text: "The step is as long as the frame. At 20 fps that is too long for the spring, which blows up, and the block stops 30 px short.",
	}, {
		Button: "Put a fixed step beside it", Beside: fixedStep,
		Text: "A fixed step still has an error. But it is the same on every machine, so the game can be tuned for it.",
	}},
	Run: report(measureSpring, "A fixed step still has an error, but the same one on every machine, so it can be tuned for."),
}, {
	Name: "drift", Title: "The same inputs end differently",
	Steps: []Step{{
		Set: func(s *rig.Settings) {
			s.Scene, s.Variable, s.Load.Jitter = "spring", true, 25*time.Millisecond
			pace(s, 60)
		},
		Text: "Every round starts the same way. Yet with a variable step on uneven frames, the block stops somewhere new each time.",
	}, {
		Button: "Put a fixed step beside it", Beside: fixedStep,
		Text: "With a fixed step the rounds agree exactly, on the same frames. Replays and lockstep rest on that.",
	}},
	Run: report(measureDrift, "The same keys give the same game only under a fixed step. Replays and lockstep rest on that."),
}, {
	Name: "latch", Title: "Presses get lost or doubled",
	Steps: []Step{{
		Set:  func(s *rig.Settings) { s.Scene, s.Latch = "platformer", false; pace(s, 144) },
		Text: "Tap Space. Keys are read once a frame, and at 144 fps most frames run no step, so most presses are lost.",
	}, {
		Button: "Put a latch beside it", Beside: func(s *rig.Settings) { s.Latch = true },
		Text: "Tap Space again: both loops get it. A latch keeps each press for exactly one step, so every tap is one jump.",
	}},
	Run: report(measureLatch, "A frame may run no step or several, so a press must wait in a latch for exactly one."),
}, {
	Name: "slow-draw", Title: "Slow drawing does not slow the game",
	Steps: []Step{{
		Set:  func(s *rig.Settings) { s.Load.DrawCost = slowDraw; pace(s, 60) },
		Text: "Drawing takes 50 ms, so there are at most 20 frames a second. Three or more steps in each keep the game at full speed.",
	}, {
		Button: "Put one step a frame beside it", Beside: preset("per-frame"),
		Text: "With one step a frame, the game falls to a third of its speed. With an accumulator, slow drawing costs only frames.",
	}},
	Run: report(measureSlowDraw, "With an accumulator, slow drawing costs frames and never game time."),
}, {
	Name: "vsync", Title: "Just missing vsync halves the frame rate",
	Steps: []Step{{
		Set:  func(s *rig.Settings) { s.Load.DrawCost, s.FPS, s.VSync = missedVSync, 60, true },
		Text: "A 20 ms draw misses the 60 Hz display's deadline and waits for the next, so only 30 frames a second are shown.",
	}, {
		Button: "Compare with vsync off", Beside: func(s *rig.Settings) { s.VSync = false },
		Text: "Without vsync it is 50 fps. Vsync rounds each frame up to whole periods, and the step rate does not notice.",
	}},
	Run: report(measureVSync, "Vsync rounds each frame up to whole refresh periods. The step rate does not notice."),
}, {
	Name: "throttle", Title: "A machine that gets steadily slower",
	Steps: []Step{{
		Set:  func(s *rig.Settings) { s.Load = overheating; pace(s, 60) },
		Text: "Steps cost 0.5 ms more each second. Frames stretch to fit more steps, until near 16 ms a step the cap holds and the game slows.",
	}, {
		Button: "Put 30 Hz beside it", Beside: stepRate(30),
		Text: "At 30 Hz a step may cost twice as much, so slow motion comes much later. A loop keeps up while a step costs less than it simulates.",
	}},
	Run: report(measureThrottle, "Catching up ends just before a step costs what it simulates. Past that it is slow motion or a spiral."),
}, {
	Name: "boss", Title: "A boss fight that the steps cannot afford", Phases: bossFight,
	Steps: []Step{{
		Set:  func(s *rig.Settings) { usePreset(s, "unguarded"); pace(s, 60) },
		Text: "Three seconds in, steps go from 4 ms to 20 for the length of the fight. With no guard, frames grow until it is over.",
	}, {
		Button: "Put guards beside it", Beside: preset("default"),
		Text: "Guards keep the frames short, but the fight is in slow motion.",
	}, {
		Button: "Try 30 Hz instead", Beside: stepRate(30),
		Text: "At 30 Hz the fight fits. Guards choose between long frames and lost time; only a rate that fits the worst scene avoids both.",
	}},
	Run: report(measureBoss, "Guards choose between long frames and lost time. Only a step rate that fits the worst scene avoids both."),
}, {
	Name: "step-size", Title: "Choosing the step, and keeping it",
	Steps: []Step{{
		Set:  func(s *rig.Settings) { s.Scene, s.Clock.Step, s.Load.StepCost = "spring", loop.Hz(30), modestStep },
		Text: "At 30 Hz the block stops 20 px short, the spring gains energy, and drawing is 33 ms late.",
	}, {
		Button: "Put 120 Hz beside it", Beside: stepRate(120),
		Text: "At 120 Hz it stops 5 px short, for four times the cost. The step rate is part of the game, so choose one and keep it.",
	}},
	Run: report(measureStepSize, "Half the step is half the error and latency at twice the cost. Changing it changes the game, so ship one."),
}, {
	Name: "timer-noise", Title: "Timer noise makes the steps beat 0, 2, 0, 2",
	Steps: []Step{{
		Set:  func(s *rig.Settings) { s.Load.Jitter = loudNoise; pace(s, loudNoiseFPS) },
		Text: "Frames average 60 fps, with the timer's noise enlarged so that it shows at once. About one in ten runs no step, or two.",
	}, {
		Button: "Put Ebitengine's rule beside it", Beside: preset("ebitengine"),
		Text: "Under that rule nearly every frame runs one step. Engines borrow a little time to do so, and pay it back.",
	}},
	Run: report(measureTimerNoise, "Engines bend time to keep one step a frame. Snapping drifts from the wall clock; borrowing pays the time back."),
}}

// pace fixes the frame rate, so that a lesson does not depend on the display.
func pace(s *rig.Settings, fps float64) { s.FPS, s.VSync = fps, false }

func fixedStep(s *rig.Settings) { s.Variable = false }

func preset(name string) func(*rig.Settings) { return func(s *rig.Settings) { usePreset(s, name) } }

func stepRate(hz float64) func(*rig.Settings) {
	return func(s *rig.Settings) { s.Clock.Step = loop.Hz(hz) }
}
