package workload

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

func steadyGame(fps float64, vsync bool, scenes ...Phase) game {
	return game{fps: fps, vsync: vsync, scenes: scenes, spikeEvery: time.Hour, scatter: 0.1, lateWakes: 0.1, lateBy: 300 * time.Microsecond}
}

func logOf(g game) []history.Record { return g.play(loop.Default(), rand.New(rand.NewPCG(1, 5))) }

func TestThePeriodIsFoundWhereTheMedianFrameMisleads(t *testing.T) {
	calm := Phase{For: time.Second, StepCost: 2 * ms, DrawCost: 2 * ms}
	heavy := Phase{For: 20 * time.Second, StepCost: 2 * ms, DrawCost: 22 * ms}
	overloaded := Phase{For: time.Minute, StepCost: 20 * ms, DrawCost: 3 * ms}
	coarse := logOf(steadyGame(60, false, calm, calm, calm))
	var now time.Duration
	for i := range coarse {
		before := now
		now += coarse[i].Real
		coarse[i].Real = now.Truncate(ms) - before.Truncate(ms)
	}
	s := rig.Defaults()
	s.FPS, s.Load = 144, rig.Load{StepCost: 20 * ms, DrawCost: 30 * ms}
	_, simulated := simulate(t, s, rig.Plan{Duration: 10 * time.Minute})

	for name, c := range map[string]struct {
		log   []history.Record
		fps   float64
		vsync bool
	}{
		"mostly late":                 {logOf(steadyGame(144, false, heavy, calm)), 144, false},
		"mostly late, under vsync":    {logOf(steadyGame(59.94, true, heavy, calm)), 59.94, true},
		"locked to 30":                {logOf(steadyGame(30, false, heavy)), 30, false},
		"never waiting":               {logOf(steadyGame(60, false, overloaded))[20:], 60, false},
		"simulated and never waiting": {simulated, 144, false},
		"a millisecond timer":         {coarse, 60, false},
	} {
		if got := must(FromLog(slices.Values(c.log))).Pacing(); math.Abs(got.FPS-c.fps) > c.fps/500 || got.VSync != c.vsync {
			t.Errorf("%s: %+v, want %g fps and vsync %t", name, got, c.fps, c.vsync)
		}
	}
}

func TestASpikeIsPaidOnceAtAnyStepRate(t *testing.T) {
	s := settingsOf(loop.Default())
	s.Clock.Step, s.Load = loop.Hz(30), rig.Load{StepCost: 4 * ms, Spike: 30 * ms, SpikeEvery: 1500 * ms}
	_, log := simulate(t, s, rig.Plan{Steps: 300})
	w := must(FromLog(slices.Values(log)))
	for _, hz := range []int{10, 30, 120} {
		if cost, _ := w.Steps(0, loop.Hz(float64(hz)), 10*hz); cost != time.Duration(10*hz)*4*ms+6*30*ms {
			t.Errorf("%d Hz: ten seconds cost %v, want 4 ms a step and six spikes", hz, cost)
		}
	}
}

func TestTimeSpentPausedIsNoHitch(t *testing.T) {
	s := rig.Defaults()
	s.Load.StepCost = 4 * ms
	r := must(rig.NewVirtual(s, rig.Plan{Steps: 120}))
	var log []history.Record
	r.Run(t.Context(), func(record history.Record) {
		log = append(log, record)
		if r.SetPaused(record.Number >= 50 && record.Number < 60); record.Number == 55 {
			r.Skip(time.Minute)
		}
	})
	if got := predict(t, must(FromLog(slices.Values(log))), loop.Default()); got.Steps != 120 || got.LongestFrameMs > 17 {
		t.Errorf("%+v, want 120 steps in even frames", got)
	}
}

func TestRerunLeavesTheLoadToTheWorkload(t *testing.T) {
	s := rig.Defaults()
	_, free := simulate(t, s, rig.Plan{})
	if _, _, err := Rerun(free, s); !errors.Is(err, ErrNoStepCosts) {
		t.Errorf("free steps: %v, want %v", err, ErrNoStepCosts)
	}

	s.FPS, s.Load = 90, rig.Load{StepCost: 12 * ms, DrawCost: 2 * ms, Stall: 400 * ms, StallEvery: 3 * time.Second}
	want, log := simulate(t, s, rig.Plan{})
	s.FPS, s.Load.StepCost = 0, 50*ms // as the user has since left them
	again, plan, err := Rerun(log, s)
	if got, _ := simulate(t, again, plan); err != nil || got.Steps != want.Steps || miss(got, want, 0.01, 0.01) != "" {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

// A log may hold anything that its reader lets through.
func TestAnyLogGivesAWorkloadThatPlaysOrAnError(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 6))
		anyTime := func() time.Duration {
			return oneOf(random, 0, 1, 1000, ms, 4*ms, loop.Hz(60), 2*loop.Hz(60), time.Second, 7*24*time.Hour)
		}
		log := make([]history.Record, random.IntN(oneOf(random, 4, 80)))
		for i := range log {
			log[i] = history.Record{StepCost: anyTime(), Stall: anyTime() / 100, Frame: loop.Frame{
				Real: anyTime(), Steps: random.IntN(3), Step: anyTime(), Accumulator: anyTime(),
			}}
			log[i].Adjusted.Pause = oneOf(random, 0, 0, 0, log[i].Real)
		}
		s, plan, err := Rerun(log, rig.Defaults())
		if err != nil {
			continue
		}
		plan.Steps, plan.Duration = 20, 10*ms
		if got, _ := simulate(t, s, plan); got.RealMs <= 0 || got.DroppedMs < 0 {
			t.Fatalf("seed %d: %+v", seed, got)
		}
	}
}

func BenchmarkFromLog(b *testing.B) {
	for _, frames := range []time.Duration{20_000, 200_000} {
		log := logOf(steadyGame(60, false, Phase{For: frames * loop.Hz(60), StepCost: 4 * ms, DrawCost: 12 * ms}))
		b.Run(fmt.Sprint(int(frames)), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(FromLog(slices.Values(log)))
			}
		})
	}
}
