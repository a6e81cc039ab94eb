package workload

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

const ms = time.Millisecond

// game is a stand-in for a real one on a real machine. It shares no code with
// the rig or with a Workload, so that it can judge them.
type game struct {
	fps, hz           float64
	vsync             bool
	scenes            []Phase // of which Spike and SpikeEvery are not used
	spike, spikeEvery time.Duration

	scatter   float64       // each cost is within this share of its mean
	lateWakes float64       // the share of waits that run over...
	lateBy    time.Duration // ...by this much on average
}

func (g game) String() string {
	return fmt.Sprintf("%g fps, %g Hz, vsync %t, %v, spike %v every %v, scatter %g, %g of waits late by %v",
		g.fps, g.hz, g.vsync, g.scenes, g.spike, g.spikeEvery, g.scatter, g.lateWakes, g.lateBy)
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomGame has calm scenes, a level load, and a fight whose steps are near or over budget.
func randomGame(random *rand.Rand) game {
	g := game{
		fps: oneOf(random, 30, 50, 59.94, 60, 75, 90, 120, 144, 240), hz: oneOf[float64](random, 30, 50, 60, 100, 120),
		vsync: random.IntN(3) == 0,
	}
	between := func(least, most float64, unit time.Duration) time.Duration {
		return time.Duration((least + (most-least)*random.Float64()) * float64(unit))
	}
	step, period := loop.Hz(g.hz), loop.Hz(g.fps)
	calm := func() Phase {
		return Phase{For: between(2, 4, time.Second), StepCost: between(0.1, 0.4, min(step, period))}
	}
	g.scenes = []Phase{calm(), calm(), {For: between(1, 3, time.Second), StepCost: between(0.7, 1.4, step)}, calm()}
	g.scenes[1].Stall = between(300, 1500, ms)
	draw := between(0.1, 0.5, period)
	for i := range g.scenes {
		g.scenes[i].DrawCost = draw
	}
	switch random.IntN(4) {
	case 0: // it misses its period more often than not
		for i := 1; i < len(g.scenes); i++ {
			g.scenes[i].DrawCost = between(1, 1.5, period)
		}
	case 1:
		g.scenes[2].DrawCost *= 2
	}
	g.spike, g.spikeEvery = between(0, 50, ms), between(0.7, 2.5, time.Second)
	if random.IntN(4) > 0 {
		g.scatter, g.lateWakes, g.lateBy = 0.1, oneOf(random, 0.02, 0.1, 0.3), between(0.02, 0.15, period)
	}
	return g
}

// play returns the game's log under some settings.
func (g game) play(config loop.Config, random *rand.Rand) (log []history.Record) {
	clock, err := loop.New(config)
	if err != nil {
		panic(err)
	}
	scattered := func(d time.Duration) time.Duration {
		return time.Duration(float64(d) * (1 + g.scatter*(2*random.Float64()-1)))
	}
	var pacer loop.Pacer
	var now, simulated time.Duration
	period, scene, sceneEnd, nextSpike := loop.Hz(g.fps), 0, g.scenes[0].For, g.spikeEvery
	for scene < len(g.scenes) {
		due := (now/period + 1) * period
		if !g.vsync {
			due = pacer.Next(now, period)
		}
		if due > now {
			if now = due; random.Float64() < g.lateWakes {
				now += time.Duration(random.ExpFloat64() * float64(g.lateBy))
			}
		}

		r := history.Record{Frame: clock.Advance(now), Config: config}
		var load time.Duration
		for ran := range r.Steps {
			if simulated >= sceneEnd {
				if scene++; scene == len(g.scenes) {
					r.Frame = clock.CutShort(ran, loop.Carry)
					return append(log, r)
				}
				sceneEnd, load = sceneEnd+g.scenes[scene].For, load+g.scenes[scene].Stall
			}
			if r.StepCost += scattered(g.scenes[scene].StepCost); simulated >= nextSpike {
				r.StepCost, nextSpike = r.StepCost+g.spike, nextSpike+g.spikeEvery
			}
			simulated += r.Step
		}
		now += r.StepCost + load + scattered(g.scenes[scene].DrawCost)
		log = append(log, r)
	}
	return log
}
