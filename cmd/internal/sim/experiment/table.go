package experiment

import (
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world"
)

var table = []Experiment{{
	Name: "jump", Title: "Jump height depends on the frame rate",
	Watch: "The three lanes on the left step by their frame time, so each peaks differently and 30 fps misses the ledge. " +
		"The three on the right take fixed 60 Hz steps, and all land.",
	Setup: func(s *rig.Settings) { s.Scene = "jump" },
	Run:   report(measureJump, "A variable step makes the frame rate part of the level design. A fixed one does not."),
}, {
	Name: "tunnel", Title: "A hitch lets bodies through a wall",
	Watch: "Every 2 s a hitch becomes one long step, and bodies jump the wall. " +
		"Set Timestep to fixed: the hitch becomes many short steps, and the count stops.",
	Setup: func(s *rig.Settings) { s.Scene, s.Variable, s.Load = "tunnel", true, hitches },
	Run:   report(measureTunnel, "A variable step is as long as the worst hitch. A fixed step is never longer than you tested."),
}, {
	Name: "spring", Title: "A spring blows up at a low frame rate",
	Watch: "At 20 fps each step is too long for the spring, which blows up, and the block stops 30 short. " +
		"Set Timestep to fixed, and the frame rate no longer matters.",
	Setup: func(s *rig.Settings) { s.Scene, s.Variable = "spring", true; pace(s, 20) },
	Run:   report(measureSpring, "A fixed step still has an error, but the same one on every machine, so it can be tuned for."),
}, {
	Name: "drift", Title: "The same inputs end differently",
	Watch: "Every round starts the same way, yet on uneven frames the spring swings differently and the block stops somewhere new. " +
		"Set Timestep to fixed, and the rounds agree exactly.",
	Setup: func(s *rig.Settings) {
		s.Scene, s.Variable, s.Load.Jitter = "spring", true, 25*time.Millisecond
		pace(s, 60)
	},
	Run: report(measureDrift, "The same keys give the same game only under a fixed step. Replays and lockstep rest on that."),
}, {
	Name: "spiral", Title: "The spiral of death",
	Watch: "Steps cost 20 ms but simulate 16.7 and no guard is on, so each frame owes more steps than the last. " +
		"Set Preset to default for steady slow motion, or press Esc to lift the load too.",
	Setup: func(s *rig.Settings) { usePreset(s, "unguarded"); s.Load.StepCost = slowStep },
	Run:   report(measureSpiral, "A step cap bounds the frame and MAX_ACCUM bounds the debt. With neither, the loop dies at full speed."),
}, {
	Name: "stall", Title: "A stall comes back as a burst",
	Watch: "With no guard, each 0.5 s stall comes back as some 30 steps in one frame, and the world leaps. " +
		"Set Preset to default: half the stall is dropped, and the rest is paid 8 steps at a time.",
	Setup: func(s *rig.Settings) { usePreset(s, "unguarded"); s.Load = stalls },
	Run:   report(measureStall, "Guards trade lost time for a bounded burst, however long the stall."),
}, {
	Name: "slow-draw", Title: "Slow drawing does not slow the game",
	Watch: "Drawing takes 50 ms, so there are at most 20 frames a second, but three or more steps in each keep full speed. " +
		"Set Step cap to 1 to see the slow motion that this prevents.",
	Setup: func(s *rig.Settings) { s.Load.DrawCost = slowDraw; pace(s, 60) },
	Run:   report(measureSlowDraw, "With an accumulator, slow drawing costs frames and never game time."),
}, {
	Name: "vsync", Title: "Just missing vsync halves the frame rate",
	Watch: "A 20 ms draw misses the 60 Hz display's deadline and waits for the next, so 30 frames a second are shown. " +
		"Turn Vsync off for up to 50, and see that steps hold at 60 a second.",
	Setup: func(s *rig.Settings) { s.Load.DrawCost, s.FPS, s.VSync = missedVSync, 60, true },
	Run:   report(measureVSync, "Vsync rounds each frame up to whole refresh periods. The step rate does not notice."),
}, {
	Name: "throttle", Title: "A machine that gets steadily slower",
	Watch: "Steps cost 0.5 ms more each second: first frames stretch to fit more steps, then near 16 ms the cap holds and slow motion begins. " +
		"Lower Step Hz to 30 to buy time.",
	Setup: func(s *rig.Settings) { s.Load = overheating; pace(s, 60) },
	Run:   report(measureThrottle, "Catching up ends just before a step costs what it simulates. Past that it is slow motion or a spiral."),
}, {
	Name: "boss", Title: "A boss fight that the steps cannot afford",
	Watch: "Three seconds in, steps go from 4 ms to 20 for the length of the fight, and with no guard the frames grow until it is over. " +
		"Set Preset to default for slow motion instead, or Step Hz to 30 to fit the fight in.",
	Setup:  func(s *rig.Settings) { usePreset(s, "unguarded"); pace(s, 60) },
	Phases: bossFight,
	Run:    report(measureBoss, "Guards choose between long frames and lost time. Only a step rate that fits the worst scene avoids both."),
}, {
	Name: "smoothness", Title: "60 Hz steps stutter on a 144 Hz display",
	Watch: "Without interpolation most frames repeat a position: see the middle lane's stairs, and the animation error graph. " +
		"Set Drawing to blend, and the graph goes flat for one step of latency.",
	Setup: func(s *rig.Settings) { s.Scene, s.Interp = "smoothness", world.None; pace(s, 144) },
	Run:   report(measureSmoothness, "Blending buys smooth motion with one step of latency. Extrapolating pays in overshoot instead."),
}, {
	Name: "latch", Title: "Presses get lost or doubled",
	Watch: "Tap Space: most frames at 144 fps run no step, so the press is lost, and with FPS cap at 30 it is doubled into a flip. " +
		"Turn Latch presses on, and each tap is one jump.",
	Setup: func(s *rig.Settings) { s.Scene, s.Latch = "platformer", false; pace(s, 144) },
	Run:   report(measureLatch, "A frame may run no step or several, so a press must wait in a latch for exactly one."),
}, {
	Name: "step-size", Title: "Choosing the step, and keeping it",
	Watch: "At 30 Hz the block stops 20 short, the spring gains energy and drawing is 33 ms late. " +
		"Raise Step Hz: each doubling halves the error and doubles the cost, and a change in mid-slide ends somewhere new.",
	Setup: func(s *rig.Settings) { s.Scene, s.Clock.Step, s.Load.StepCost = "spring", loop.Hz(30), modestStep },
	Run:   report(measureStepSize, "Half the step is half the error and latency at twice the cost. Changing it changes the game, so ship one."),
}, {
	Name: "timer-noise", Title: "Timer noise makes the steps beat 0, 2, 0, 2",
	Watch: "Frames average 60 fps, with the noise enlarged so that it shows at once: about one in ten runs no step or two. " +
		"Set Preset to ebitengine, and nearly every frame runs one.",
	Setup: func(s *rig.Settings) { s.Load.Jitter = loudNoise; pace(s, loudNoiseFPS) },
	Run:   report(measureTimerNoise, "Engines bend time to keep one step a frame. Snapping drifts from the wall clock; borrowing pays the time back."),
}}

// pace fixes the frame rate, so that a lesson does not depend on the display.
func pace(s *rig.Settings, fps float64) { s.FPS, s.VSync = fps, false }
