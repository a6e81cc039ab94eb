package model_test

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// This file writes games as their authors would, in seconds and floats. It
// imports nothing of the product, so that the model cannot be right by sharing a mistake.

// game is a loop, the machine that it runs on, and what its probe is told.
type game struct {
	kind     string // "accumulator", "ahead", "per-frame", "reset", "variable", "rounding" or "averaging"
	hz       float64
	overflow string // at the cap: "carry", "fmod", "zero" or "one"

	maxFrame, maxAccum float64 // 0 for none
	maxSteps           int
	declares           bool // its guards
	hidesAccumulator   bool

	headStart          float64
	zeroFirst, wholeMs bool

	fps                       float64
	vsync                     bool
	stepCost, drawCost, hitch float64
}

// A loop of these kinds is none that the scope knows.
func (g game) foreign() bool { return g.kind == "rounding" || g.kind == "averaging" }

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomGame(r *rand.Rand) game {
	often := func(oneIn int) bool { return r.IntN(oneIn) == 0 }
	g := game{
		kind: pick(r, "accumulator", "accumulator", "accumulator", "accumulator", "accumulator", "accumulator",
			"ahead", "per-frame", "reset", "variable", "rounding", "averaging"),
		hz:       pick(r, 20, 30, 50, 60, 60, 64, 90, 100, 120, 144, 240, float64(20+r.IntN(221))),
		fps:      pick(r, 30, 60, 60, 75, 120, 144, 240, float64(30+r.IntN(211))),
		overflow: pick(r, "carry", "fmod", "zero", "one"),
		declares: !often(3), hidesAccumulator: often(12), zeroFirst: often(3), wholeMs: often(3), vsync: often(3),
		hitch: pick(r, 0, 0.08, 0.4, 1.5),
	}
	g.stepCost = pick(r, 0.01, 0.2, 0.5, 0.8, 1.2) / g.hz
	g.drawCost = pick(r, 0.1, 0.3, 0.6) / g.fps
	if often(3) {
		g.headStart = r.Float64() / g.hz
	}
	if g.kind == "accumulator" || g.kind == "variable" {
		g.maxFrame = pick(r, 0, 0, 0.1, 0.25, 1.0/15)
	}
	if g.kind == "accumulator" {
		g.maxAccum, g.maxSteps = pick(r, 0, 0, 0.2, 0.25, 6/g.hz), pick(r, 0, 0, 1, 3, 5, 8)
	}
	return g
}

// frame is what a game tells its probe.
type frame struct {
	dt, accumulator, stepCost float64
	steps                     int
	simulated                 float64
}

// state is what a game's loop keeps between frames.
type state struct{ accumulator, average float64 }

func (g game) update(s *state, dt float64) (steps int, simulated float64) {
	step := 1 / g.hz
	if g.maxFrame > 0 {
		dt = math.Min(dt, g.maxFrame)
	}
	switch g.kind {
	case "per-frame":
		return 1, step
	case "variable":
		return 1, dt
	case "rounding":
		steps = int(math.Max(math.Round(dt/step), 1))
		return steps, float64(steps) * step
	case "averaging":
		s.average += (dt - s.average) / 5
		dt = s.average
	}
	if s.accumulator += dt; g.maxAccum > 0 {
		s.accumulator = math.Min(s.accumulator, g.maxAccum)
	}
	switch g.kind {
	case "reset":
		if s.accumulator >= step {
			s.accumulator, steps = 0, 1
		}
	case "ahead":
		for ; s.accumulator > 0; steps++ {
			s.accumulator -= step
		}
	default:
		for ; s.accumulator >= step && (g.maxSteps == 0 || steps < g.maxSteps); steps++ {
			s.accumulator -= step
		}
		if s.accumulator >= step {
			s.accumulator = map[string]float64{"carry": s.accumulator, "fmod": math.Mod(s.accumulator, step), "zero": 0, "one": step}[g.overflow]
		}
	}
	return steps, float64(steps) * step
}

// play runs the game for some seconds of its own time, or until it has spiralled.
func (g game) play(r *rand.Rand, seconds float64) (frames []frame) {
	s := state{accumulator: g.headStart, average: 1 / g.fps}
	if g.kind == "per-frame" || g.kind == "variable" || g.kind == "rounding" {
		s.accumulator = 0
	}
	period := 1 / g.fps
	now, read, simulated, nextHitch := period, 0.0, 0.0, 1.0
	if g.zeroFirst {
		now = 0
	}
	for simulated < seconds {
		reading := now
		if g.wholeMs {
			reading = math.Floor(now*1000) / 1000
		}
		f := frame{dt: reading - read}
		f.steps, f.simulated = g.update(&s, f.dt)
		for range f.steps {
			f.stepCost += g.stepCost * (0.95 + 0.1*r.Float64())
		}
		if !g.hidesAccumulator {
			f.accumulator = s.accumulator
		}
		if frames, read, simulated = append(frames, f), reading, simulated+f.simulated; f.stepCost > 3 {
			break
		}

		work := f.stepCost + g.drawCost*(0.9+0.2*r.Float64())
		if simulated >= nextHitch {
			work, nextHitch = work+g.hitch*(0.8+0.4*r.Float64()), nextHitch+2.5
		}
		if g.vsync {
			now += math.Ceil(work/period)*period + 0.0001*(r.Float64()-0.5)
		} else {
			now += math.Max(work, period+0.0002*r.Float64())
		}
	}
	return frames
}

// lines returns what the game's probe sends.
func (g game) lines(frames []frame) []string {
	ns := func(seconds float64) int64 { return int64(math.Round(seconds * 1e9)) }
	lines := []string{"stepscope-probe 1 game"}
	if g.kind != "variable" {
		lines = append(lines, fmt.Sprint("has step ", ns(1/g.hz)))
	}
	if g.declares || g.kind == "variable" { // or its probe would not know the step's length
		lines = append(lines, fmt.Sprint("has max-frame ", ns(g.maxFrame)), fmt.Sprint("has max-accum ", ns(g.maxAccum)), fmt.Sprint("has max-steps ", g.maxSteps))
	}
	for _, f := range frames {
		lines = append(lines, fmt.Sprint("frame ", ns(f.dt), f.steps, ns(f.accumulator), ns(f.stepCost)))
	}
	return lines
}
