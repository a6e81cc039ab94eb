package rig

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

var (
	verdictSeed  = flag.Uint64("verdict-seed", 1, "seeds the loads that verdicts are held to")
	verdictLoads = flag.Int("verdict-loads", 120, "how many of them")
)

func TestVerdictsOfLoopsThatOnlyLookWell(t *testing.T) {
	for _, c := range []struct {
		preset         string
		load           Load
		length         time.Duration
		verdict, worst history.Verdict
	}{
		{"unguarded", Load{StepCost: 16 * ms, Stall: 2000 * ms, StallEvery: 3500 * ms}, 240_000 * ms, history.Spiral, history.Spiral},
		{"unguarded", Load{StepCost: loop.Hz(60), Jitter: 5 * ms}, 600_000 * ms, history.Spiral, history.Spiral},
		{"unguarded", Load{StepCost: loop.Hz(60), Jitter: 5 * ms}, 2000 * ms, history.Spiral, history.Spiral},
		{"frame-clamp", Load{StepCost: 40 * ms}, 60_000 * ms, history.BacklogGrowing, history.BacklogGrowing},
		{"frame-clamp", Load{StepCost: 16 * ms, Stall: 800 * ms, StallEvery: 2000 * ms}, 59_900 * ms, history.BacklogGrowing, history.BacklogGrowing},
		{"accum-clamp", Load{StepCost: 40 * ms}, 10_000 * ms, history.Spiral, history.Spiral}, // steady, at 600 ms a frame
		{"default", Load{Stall: 800 * ms, StallEvery: 2000 * ms}, 59_900 * ms, history.KeepingUp, history.GuardHolding},
		{"default", Load{StepCost: 20 * ms}, 10_000 * ms, history.GuardHolding, history.GuardHolding},
		{"excalibur", Load{StepCost: 20 * ms}, 30_000 * ms, history.GuardHolding, history.GuardHolding},
		{"matter-js", Load{StepCost: 20 * ms}, 30_000 * ms, history.GuardHolding, history.GuardHolding},
		{"unguarded", Load{StepCost: 12 * ms, Stall: 3000 * ms}, 30_000 * ms, history.KeepingUp, history.CatchingUp},
	} {
		s := Defaults()
		s.UsePreset(c.preset)
		s.Load = c.load
		if got := virtualRig(t, s, Plan{Duration: c.length}).Run(t.Context(), nil); got.Verdict != c.verdict || got.WorstVerdict != c.worst {
			t.Errorf("%s under %+v: %s and at worst %s, want %s and %s", c.preset, c.load, got.Verdict, got.WorstVerdict, c.verdict, c.worst)
		}
	}
}

func randomLoop(r *rand.Rand) (name string, s Settings) {
	presets := slices.DeleteFunc(engine.Presets(), func(p engine.Preset) bool { return !p.Settings().Accumulates() })
	preset := presets[r.IntN(len(presets))]
	sometimes := func(most time.Duration) time.Duration { return time.Duration(r.IntN(2) * r.IntN(int(most))) }

	s = Defaults()
	s.UsePreset(preset.Name)
	if r.IntN(2) == 0 {
		s.Clock.Step = loop.Hz([]float64{20, 30, 50, 120, 240}[r.IntN(5)])
	}
	s.FPS, s.VSync, s.World.Seed = []float64{30, 60, 60, 144}[r.IntN(4)], r.IntN(5) == 0, r.Uint64()
	share := []float64{r.Float64(), 0.85 + 0.15*r.Float64(), 1, 1 + 0.05*r.Float64(), 1 + 3*r.Float64()}[r.IntN(5)]
	s.Load = Load{StepCost: time.Duration(share * float64(s.Clock.Step)), DrawCost: sometimes(12 * ms), Jitter: sometimes(6 * ms)}
	if r.IntN(2) == 0 {
		s.Load.Stall, s.Load.StallEvery = 50*ms+time.Duration(r.IntN(int(2*time.Second))), time.Duration(r.IntN(4))*2500*ms
	}
	return fmt.Sprintf("%s, step %v, %v fps, vsync %t, %+v", preset.Name, s.Clock.Step, s.FPS, s.VSync, s.Load), s
}

// fate is what a loop really did in the end, told from its frames alone.
type fate struct {
	unplayable bool // its steps alone kept every frame over 500 ms
	unbounded  bool // its backlog never stopped growing
	sound      bool // nothing near either
}

func fateOf(t *testing.T, s Settings, length time.Duration) fate {
	const parts = 4
	var cheapest, dearest, leastOwed [parts]time.Duration
	var seen [parts]bool
	r := virtualRig(t, s, Plan{Duration: length})
	result := r.Run(t.Context(), func(f history.Record) {
		i := min(f.Time*parts/length, parts-1)
		if !seen[i] {
			seen[i], cheapest[i], leastOwed[i] = true, f.StepCost, f.Accumulator
		}
		cheapest[i], dearest[i], leastOwed[i] = min(cheapest[i], f.StepCost), max(dearest[i], f.StepCost), min(leastOwed[i], f.Accumulator)
	})
	return fate{
		unplayable: result.EndedEarly || cheapest[3] > 501*ms,
		unbounded:  leastOwed[3] > leastOwed[1]+time.Second,
		sound:      !result.EndedEarly && dearest[3] < min(400*ms, dearest[1]+50*ms) && leastOwed[3] < 300*ms,
	}
}

func TestAVerdictHoldsInARunFortyTimesAsLong(t *testing.T) {
	const short = 30 * time.Second
	r := rand.New(rand.NewPCG(*verdictSeed, 0))
	fates := map[fate]int{}
	for range *verdictLoads {
		name, s := randomLoop(r)
		fate := fateOf(t, s, 40*short)
		fates[fate]++

		said := map[history.Verdict]bool{} // wherever in its last third the run had stopped
		var dearest time.Duration
		rig := virtualRig(t, s, Plan{Duration: short})
		result := rig.Run(t.Context(), func(f history.Record) {
			if f.Time > short*2/3 {
				said[rig.History.Diagnose().Verdict], dearest = true, max(dearest, f.StepCost)
			}
		})
		said[result.Verdict] = true
		alarmed := said[history.Spiral] || said[history.BacklogGrowing]

		switch {
		case (fate.unplayable || fate.unbounded) && (!alarmed || said[history.KeepingUp] || said[history.GuardHolding]),
			fate.sound && alarmed && dearest <= 500*ms:
			t.Errorf("%s: called %v, but it ends %+v", name, said, fate)
		case s.Load.StepCost > s.Clock.Step*51/50 && (said[history.KeepingUp] || said[history.CatchingUp]):
			t.Errorf("%s: called %v, but its steps are over budget", name, said)
		case fate.sound && s.Load.Stall == 0 && (result.WorstVerdict == history.Spiral || result.WorstVerdict == history.BacklogGrowing):
			t.Errorf("%s: at worst %v, but it ends %+v", name, result.WorstVerdict, fate)
		}
	}
	for _, f := range []fate{{unplayable: true}, {unbounded: true}, {sound: true}} {
		if fates[f] < 2 {
			t.Errorf("only %d loads end %+v", fates[f], f)
		}
	}
}
