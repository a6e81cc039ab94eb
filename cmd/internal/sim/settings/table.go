package settings

import (
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world"
)

var (
	guardTime = span[time.Duration]{1, week, Off}
	delay     = span[time.Duration]{0, rig.MaxDelay, ""}
)

var table = []Setting{{
	Name: "preset", Group: Clock, Label: "Preset", Value: preset(),
	Help: "start from a classic loop or an engine",
	Tip:  "Sets the step and all three guards at once, to a classic pattern or to an engine's rule.",
}, {
	Name: "config", Group: Clock, Value: word("FILE", func(o *Options) *string { return &o.ConfigFile }),
	Help: "read settings from a TOML file, with these flags' names as keys",
}, {
	Name: "hz", Group: Clock, Label: "Step rate", Value: stepRate().dragged(1, 1000),
	Help: "steps per simulated second, 1 to 10000",
	Tip:  "Steps per simulated second. Too few are coarse and laggy; too many leave each step so little time that the loop falls behind.",
}, {
	Name: "step", Group: Clock, Label: "Step length",
	Value: duration(span[time.Duration]{loop.ShortestStep, loop.LongestStep, ""}, func(o *Options) *time.Duration { return &o.Clock.Step }).dragged(1, 1000),
	Help:  "simulated time per step, instead of --hz",
	Tip:   "Simulated time per step, which is also the step's budget: a step that costs more than this can never keep up.",
}, {
	Name: "max-frame", Group: Clock, Label: "MAX_FRAME",
	Value: duration(guardTime, func(o *Options) *time.Duration { return &o.Clock.MaxFrame }).dragged(10, 5000).switchable("250ms"),
	Help:  "MAX_FRAME: most real time that one frame may add, or off",
	Tip:   "The most real time that one frame may add; the rest is dropped. Without it, a breakpoint or a window drag comes back as a burst of steps.",
}, {
	Name: "max-accum", Group: Clock, Label: "MAX_ACCUM", Value: maxAccum().dragged(10, 5000).switchable("250ms"),
	Help: "MAX_ACCUM: most that the accumulator may hold, off, or auto to follow --max-frame",
	Tip:  "The most that the accumulator may hold. It follows MAX_FRAME until you set it. Without it, a backlog behind the step cap grows for ever, and the game fast-forwards when the load lifts.",
}, {
	Name: "max-steps", Group: Clock, Label: "Step cap",
	Value: whole(span[int]{1, 1_000_000_000, Off}, func(o *Options) *int { return &o.Clock.MaxSteps }).dragged(1, 256).switchable("8"),
	Help:  "step cap: most steps in one frame, or off",
	Tip:   "The most steps in one frame. Without it, slow steps make long frames, which owe more steps, which make longer frames.",
}, {
	Name: "overflow", Group: Clock, Label: "Extra steps",
	Value: enum(func(o *Options) *loop.Overflow { return &o.Clock.Overflow },
		Choice{loop.Carry.String(), "Keep the backlog for later frames."},
		Choice{loop.Drop.String(), "Discard whole steps and keep the fraction."}),
	Help: "what becomes of steps beyond the cap",
	Tip:  "What becomes of steps beyond the cap. Catching up loses no time but needs MAX_ACCUM to bound it; dropping loses time at every hitch.",
}, {
	Name: "speed", Group: Clock, Label: "Speed",
	Value: number(span[float64]{loop.MinSpeed, loop.MaxSpeed, ""}, func(o *Options) *float64 { return &o.Clock.Speed }).dragged(loop.MinSpeed, loop.MaxSpeed),
	Help:  "simulated seconds per real second, 0.01 to 100",
	Tip:   "Scales time, never the step. Scaling the step instead would change the physics.",
}, {
	Name: "snap", Group: Clock, Label: "Snap Hz",
	Value: number(span[float64]{1, 10_000, Off}, func(o *Options) *float64 { return &o.Clock.Snap }).dragged(24, 360).switchable("60"),
	Help:  "count a frame within 0.5 ms of 1 to 8 periods of this refresh rate as exactly that",
	Tip:   "A frame within 0.5 ms of 1 to 8 refresh periods counts as exactly that. Without it, timer noise makes the steps beat 0, 2, 0, 2.",
}, {
	Name: engine.JitterFix, Group: Clock, Label: "Jitter fix",
	Value: number(span[float64]{0, engine.MaxJitterFix, ""}, func(o *Options) *float64 { return &o.Godot.JitterFix }).dragged(0, 2).godotOnly(),
	Help:  "Godot's physics_jitter_fix: how many steps its clock may stray to keep a steady pattern",
	Tip:   "How far Godot's clock may stray from the real one, in steps, to keep the steps in a steady pattern. At 0, timer noise makes them beat 0, 2, 0, 2.",
}, {
	Name: engine.DeltaSmoothing, Group: Clock, Label: "Delta smoothing",
	Value: toggle(func(o *Options) *bool { return &o.Godot.DeltaSmoothing }).godotOnly(),
	Help:  "Godot's delta_smoothing: count frames as whole periods of the display",
	Tip:   "After 180 frames Godot has guessed the display's rate, and counts each frame as whole periods of it. Without it, timer noise reaches the game.",
}, {
	Name: "scene", Group: World, Label: "Scene", Value: scene(),
	Help: "what to simulate",
	Tip:  "What to simulate. Each scene shows one way for a loop to go wrong.",
}, {
	Name: "bodies", Group: World, Label: "Bodies",
	Value: whole(span[int]{0, world.MaxBodies, ""}, func(o *Options) *int { return &o.World.Bodies }).dragged(1, world.MaxBodies),
	Help:  "discs in the swarm, up to 2000000",
	Tip:   "Discs in the swarm; a change restarts it. Enough of them overload the loop with no injected load at all.",
}, {
	Name: "seed", Group: World, Label: "Seed", Value: seed(),
	Help: "seed of the world and of the jitter",
	Tip:  "Seeds the world; a change restarts it. Without a fixed seed no run could be repeated.",
}, {
	Name: "workers", Group: World, Label: "Workers",
	Value: whole(span[int]{1, world.MaxWorkers, auto}, func(o *Options) *int { return &o.World.Workers }).dragged(1, 32),
	Help:  "goroutines that step the swarm, or auto for one a core",
	Tip:   "Goroutines that step the swarm; a change restarts it. The count never changes the outcome, only the step's cost.",
}, {
	Name: "timestep", Group: World, Label: "Timestep", Value: timestep(),
	Help: "whole steps, or one step as long as each frame",
	Tip:  "Fixed steps give the same outcome at every frame rate. With a variable step, jumps, collisions and springs all depend on it.",
}, {
	Name: "interp", Group: Drawing, Label: "Drawing",
	Value: enum(func(o *Options) *world.Interp { return &o.Interp },
		Choice{"blend", "Draw between the previous state and the current one: smooth, one step late."},
		Choice{"none", "Draw the current state: it stutters unless steps and frames line up."},
		Choice{"extrapolate", "Draw ahead along the last step's motion: no lag, but it overshoots at every bounce."}),
	Help: "how to draw between steps",
	Tip:  "How to draw between steps. Without blending, motion stutters whenever steps and frames do not line up.",
}, {
	Name: "ghosts", Group: Drawing, Label: "Ghosts", Value: toggle(func(o *Options) *bool { return &o.Ghosts }),
	Help: "also draw the previous and current states",
	Tip:  "Also draws the previous and the current state, which blending hides. Clearest at a low step rate.",
}, {
	Name: "latch", Group: Drawing, Label: "Latch presses", Value: toggle(func(o *Options) *bool { return &o.Latch }),
	Help: "give each press to exactly one step",
	Tip:  "Gives each press to exactly one step. Without it, a frame with no steps loses the press and a frame with two doubles it.",
}, {
	Name: "teleport-reset", Group: Drawing, Label: "Teleport reset", Value: toggle(func(o *Options) *bool { return &o.TeleportReset }),
	Help: "do not blend across a teleport or a spawn",
	Tip:  "Resets the previous state on a teleport or a spawn. Without it, the body streaks across the screen for one step.",
}, {
	Name: "pixel-snap", Group: Drawing, Label: "Pixel snap", Value: toggle(func(o *Options) *bool { return &o.PixelSnap }),
	Help: "put sprites and the camera on whole pixels",
	Tip:  "Puts sprites and the camera on whole pixels. Without it, pixel art blurs and shimmers as the camera moves.",
}, {
	Name: "step-cost", Group: Load, Label: "Step cost",
	Value: duration(delay, func(o *Options) *time.Duration { return &o.Load.StepCost }).dragged(0, 50),
	Help:  "extra time that each step takes",
	Tip:   "Extra time that each step takes. Past the step's own length no loop can keep up, and only the guards stop a spiral.",
}, {
	Name: "draw-cost", Group: Load, Label: "Draw cost",
	Value: duration(delay, func(o *Options) *time.Duration { return &o.Load.DrawCost }).dragged(0, 200),
	Help:  "extra time that each draw takes",
	Tip:   "Extra time that each draw takes. It lowers the frame rate, but the steps per second hold until a guard is reached.",
}, {
	Name: "stall", Group: Load, Label: "Stall length",
	Value: duration(delay, func(o *Options) *time.Duration { return &o.Load.Stall }).dragged(10, 10_000),
	Help:  "stall once for this long, a second into the run; with --stall-every, each time",
	Tip:   "How long a stall lasts, as a level load or a window drag would. With no guard, all of it comes back as one burst of steps.",
}, {
	Name: "stall-every", Group: Load, Label: "Stall every",
	Value: duration(span[time.Duration]{time.Millisecond, week, Off}, func(o *Options) *time.Duration { return &o.Load.StallEvery }).dragged(500, 30_000).switchable("3s"),
	Help:  "stall at each multiple of this time, for --stall or else 500ms",
	Tip:   "Stalls at each multiple of this time, so that you can tune a guard against a hitch that keeps coming.",
}, {
	Name: "spike", Group: Load, Label: "Step spike",
	Value: duration(delay, func(o *Options) *time.Duration { return &o.Load.Spike }).dragged(0, 200),
	Help:  "extra time that one step takes, once in each --spike-every",
	Tip:   "Extra time that one step takes now and then, as path finding or a garbage collection would. The next frame owes more steps for it.",
}, {
	Name: "spike-every", Group: Load, Label: "Spike every",
	Value: duration(span[time.Duration]{time.Millisecond, week, Off}, func(o *Options) *time.Duration { return &o.Load.SpikeEvery }).dragged(100, 10_000).switchable("1s"),
	Help:  "simulated time from one spike to the next",
	Tip:   "Simulated time from one spike to the next, so a game in slow motion has fewer in a second.",
}, {
	Name: "jitter", Group: Load, Label: "Jitter",
	Value: duration(delay, func(o *Options) *time.Duration { return &o.Load.Jitter }).dragged(0, 50),
	Help:  "lengthen each frame by a random 0 to D",
	Tip:   "Lengthens each frame by a random amount up to this. Without blending, uneven frames show as stutter.",
}, {
	Name: "throttle", Group: Load, Label: "Throttle",
	Value: duration(delay, func(o *Options) *time.Duration { return &o.Load.Throttle }).dragged(0, 5),
	Help:  "raise the step's cost by this much each second",
	Tip:   "Raises the step's cost by this much each second, like a machine that overheats. With no guard it ends in a spiral.",
}, {
	Name: "fps", Group: Frames, Label: "FPS cap", Value: frameRate().dragged(5, 500).switchable("60"),
	Help: "frames a second; in the window this replaces vsync, and 0 leaves frames unpaced",
	Tip:  "Paces frames to this rate instead of the display's. With neither a cap nor vsync, the loop uses a whole core.",
}, {
	Name: "vsync", Group: Frames, Label: "Vsync", Value: toggle(func(o *Options) *bool { return &o.VSync }),
	Help: "make each frame last whole periods of the display, or of --fps",
	Tip:  "Makes each frame last whole periods of the display, or of the FPS cap, so a frame that just misses takes two. Without it the picture can tear.",
}, {
	Name: "frames", Group: Frames, Value: frameList(),
	Help: "these frame times in milliseconds, and then end",
}, {
	Name: "capture", Group: Frames, Value: word("FILE", func(o *Options) *string { return &o.Capture }),
	Help: "the frame times of a capture (PresentMon, MangoHud and others), and then end",
}, {
	Name: "stream", Group: Frames, Value: word("NAME", func(o *Options) *string { return &o.Stream }),
	Help: "the capture's application name or process ID to use",
}, {
	Name: "workload", Group: Frames, Value: word("FILE", func(o *Options) *string { return &o.Workload }),
	Help: "what a game costs as it goes on, from its log or a TOML file of phases, and then end",
}, {
	Name: "duration", Group: End,
	Value: duration(span[time.Duration]{1, 52 * week, ""}, func(o *Options) *time.Duration { return &o.Plan.Duration }),
	Help:  "end with the first frame that reaches this time",
}, {
	Name: "steps", Group: End, Value: whole(span[int64]{1, 1e12, ""}, func(o *Options) *int64 { return &o.Plan.Steps }),
	Help: "end after exactly this many steps",
}, {
	Name: "csv", Group: Output, Value: word("FILE", func(o *Options) *string { return &o.CSV }),
	Help: "write one row per frame; - is standard output",
}, {
	Name: "json", Group: Output, Value: toggle(func(o *Options) *bool { return &o.JSON }),
	Help: "print the result as JSON",
}, {
	Name: "trace", Group: Output, Value: word("FILE", func(o *Options) *string { return &o.Trace }),
	Help: "write a Chrome JSON trace, which opens in Perfetto",
}, {
	Name: "record", Group: Output, Value: word("FILE", func(o *Options) *string { return &o.Record }),
	Help: "write a recording that can be replayed and checked",
}, {
	Name: "expect", Group: Check, Value: expectations(),
	Help: "fail unless the result meets this, as in 'dropped_ms<100'; may be repeated",
}, {
	Name: "plot", Group: Check, Value: word("FILE", func(o *Options) *string { return &o.Plot }),
	Help: "draw the whole run's graphs, as .png or .svg",
}, {
	Name: "listen", Group: Game, Value: listenPort(),
	Help: "wait for a game with a probe, on this port of 127.0.0.1",
}, {
	Name: "size", Group: Window, Value: windowSize(),
	Help: "the window's size",
}, {
	Name: "ui-scale", Group: Window, Value: number(span[float64]{0.5, 4, auto}, func(o *Options) *float64 { return &o.UIScale }),
	Help: "the overlay's scale, 0.5 to 4, or auto to follow the window's size",
}, {
	Name: "no-overlay", Group: Window, Value: toggle(func(o *Options) *bool { return &o.NoOverlay }),
	Help: "start with the overlay hidden",
}, {
	Name: "screenshot", Group: Window, Value: word("FILE", func(o *Options) *string { return &o.Screenshot }),
	Help: "save the last frame as a PNG",
}, {
	Name: "replay", Group: Window, Value: word("FILE", func(o *Options) *string { return &o.Replay }),
	Help: "play a recording",
}}
