package engine

import (
	"math"
	"strconv"
	"time"

	"github.com/stepscope/stepscope/loop"
)

var godot = &Engine{
	Name: "Godot",
	Knobs: []Knob{
		{Setting: StepRate, Name: "physics/common/physics_ticks_per_second", Label: "physics_ticks_per_second", value: stepInHz},
		{Setting: MaxSteps, Name: "physics/common/max_physics_steps_per_frame", Label: "max_physics_steps_per_frame", value: stepCap},
		{
			Setting: JitterFix, Name: "physics/common/physics_jitter_fix", Label: "physics_jitter_fix",
			value: func(s Settings) string { return decimal(s.Godot.JitterFix) },
		}, {
			Setting: DeltaSmoothing, Name: "application/run/delta_smoothing", Label: "delta_smoothing",
			value: func(s Settings) string { return strconv.FormatBool(s.Godot.DeltaSmoothing) },
		},
	},
	TimeScale:     "Engine.time_scale",
	Interpolates:  true,
	HighestCap:    100,
	Interpolation: "turn on physics/common/physics_interpolation",
	Note:          "Godot ships with physics_interpolation off, and turning it on forces the jitter fix to 0.",
	nearestStep:   wholeRate,
	newTimer:      newGodotTimer,
}

// GodotSettings are those that only Godot has. With both off it is a plain accumulator.
type GodotSettings struct {
	JitterFix      float64 // how far the game's clock may stray from the real one, in steps
	DeltaSmoothing bool    // count each frame as whole periods of the display
}

// godotTimer is the jitter fix. It remembers how many steps the last 1 to 12
// frames usually hold, and moves a step to an earlier or later frame to keep
// that pattern. Times are in seconds. The step cap comes after it.
type godotTimer struct {
	now      time.Duration
	smoother godotSmoother

	accumulator float64
	debt        float64 // real time that the frames have not yet reported

	// Index w is for the last w frames. They are ordinary with usual[w] steps or one more.
	done, usual [godotWindows + 1]int
}

const godotWindows = 12

func newGodotTimer(*params) timer {
	g := &godotTimer{}
	for w := 1; w <= godotWindows; w++ {
		g.done[w], g.usual[w] = w-1, w-1
	}
	return g
}

func (g *godotTimer) tick(d time.Duration, p *params) tick {
	micros := (g.now + d).Microseconds() - g.now.Microseconds()
	g.now += d
	if p.Godot.DeltaSmoothing {
		micros = g.smoother.smooth(micros)
	}
	frame, step := float64(micros)/1e6, 1/p.rate

	elapsed := frame + g.debt
	g.accumulator += elapsed
	steps := g.chooseSteps(p)
	g.accumulator -= float64(float64(steps) * step)

	// The frame reports the time that its pattern of steps suggests, as far as the
	// jitter fix allows and the accumulator stays within one step.
	reported, empty := elapsed, elapsed-g.accumulator
	if least, most, ok := g.usualStepsPerFrame(); ok {
		reported = limit(reported, float64(least*step), float64(most*step))
	}
	slack := float64(p.Godot.JitterFix * step)
	reported = limit(reported, elapsed-slack, elapsed+slack)
	reported = limit(reported, empty, empty+step)
	reported = max(reported, float64(float32(frame/8)), 1e-6)
	g.accumulator, g.debt = reported-empty, elapsed-reported

	if g.accumulator > step {
		extra := math.Floor(g.accumulator * p.rate)
		g.accumulator -= float64(extra * step)
		steps += int(extra)
	}
	return tick{steps: steps, accumulator: scale(time.Second, g.accumulator)}
}

// chooseSteps returns the count that keeps the most windows ordinary, within the
// jitter fix of what is due. If that breaks the pattern, it learns the new one.
func (g *godotTimer) chooseSteps(p *params) int {
	least, most, ordinary := g.usual[1], g.usual[1]+1, true
	for w := 2; w <= godotWindows && ordinary; w++ {
		needed := g.usual[w] - g.done[w-1]
		if ordinary = needed <= most && needed+1 >= least; ordinary {
			least, most = max(least, needed), min(most, needed+1)
		}
	}

	due := float64(g.accumulator * p.rate)
	steps := int(math.Floor(due))
	if steps < least {
		steps = min(least, int(math.Floor(due+p.Godot.JitterFix)))
	} else if steps > most {
		steps = max(most, int(math.Floor(due-p.Godot.JitterFix)))
	}
	ordinary = ordinary && steps >= least && steps <= most
	steps = max(steps, 0)

	for w := godotWindows; w >= 1; w-- {
		if g.done[w] = g.done[w-1] + steps; !ordinary {
			g.usual[w] = limit(g.usual[w], g.done[w]-1, g.done[w])
		}
	}
	return steps
}

// usualStepsPerFrame returns the range that the windows agree on, if the first four do.
func (g *godotTimer) usualStepsPerFrame() (least, most float64, ok bool) {
	least, most = float64(g.usual[1]), float64(g.usual[1]+1)
	for w := 2; w <= godotWindows; w++ {
		low, high := float64(g.usual[w])/float64(w), float64(g.usual[w]+1)/float64(w)
		if low > most || high < least {
			return least, most, w > 4
		}
		least, most = max(least, low), min(most, high)
	}
	return least, most, true
}

func limit[T int | float64](x, least, most T) T {
	if x < least {
		return least
	}
	return min(x, most)
}

func (g *godotTimer) setAccumulator(d time.Duration) { g.accumulator = d.Seconds() }

func (*godotTimer) limits(*params) loop.Config { return loop.Config{} }
