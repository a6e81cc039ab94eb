package bench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stepscope/stepscope/world"
)

var small = Workload{Scene: Swarm, Options: world.Options{Bodies: 1000, Seed: 1}, Step: 10 * time.Millisecond, Steps: 90}

func silent(_, _ int64) {}

// timed returns what timeLaps makes of steps that cost what cost says, on a clock that moves in ticks.
func timed(t *testing.T, steps int64, system string, tick time.Duration, cost func(step int64) time.Duration) time.Duration {
	t.Helper()
	var now time.Duration
	var ran int64
	step := func() { now, ran = now+cost(ran), ran+1 }
	watch := newStopwatch(system)
	watch.now = func() time.Duration { return now.Truncate(tick) }
	got, err := watch.timeLaps(t.Context(), steps, step, silent)
	if err != nil || ran != steps {
		t.Fatalf("ran %d of %d steps, error %v", ran, steps, err)
	}
	return time.Duration(got)
}

func TestAnInterruptionDoesNotCount(t *testing.T) {
	got := timed(t, 90, "linux", 1, func(step int64) time.Duration {
		if step == 40 {
			return time.Second
		}
		return 2 * time.Millisecond
	})
	if got != 2*time.Millisecond {
		t.Errorf("got %v, want 2ms", got)
	}
}

func TestStepsFarShorterThanTheClocksTickAreTimed(t *testing.T) {
	for _, cost := range []time.Duration{1300, 7 * time.Microsecond, 150 * time.Microsecond} {
		for _, steps := range []int64{4001, 6000} {
			if got := timed(t, steps, "windows", 500*time.Microsecond, func(int64) time.Duration { return cost }); (got - cost).Abs() > cost/10 {
				t.Errorf("%d steps of %v were timed at %v", steps, cost, got)
			}
		}
	}
}

func TestProgressCoversTheWarmUpAndTheBudgetIsTheSteps(t *testing.T) {
	var done, total int64
	got, err := Measure(t.Context(), small, func(d, t int64) { done, total = d, t })
	if err != nil || got.Steps != 90 || math.Abs(got.BudgetShare-got.MsPerStep/10) > 1e-9 || done != 150 || total != 150 {
		t.Errorf("got %+v, %v, and progress of %d in %d; want 90 steps, and 150 in 150", got, err, done, total)
	}
}

func TestCollisionsAndHashAreTheWorldsOwn(t *testing.T) {
	w, err := world.New(small.Scene, small.Options)
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	var collisions float64
	for step := range WarmUp + small.Steps {
		if w.Step(small.Step, world.Input{}); step >= WarmUp {
			collisions += w.Readings()[0].Value
		}
	}

	got, err := Measure(t.Context(), small, silent)
	if err != nil || collisions == 0 || got.CollisionsPerStep != collisions/90 || got.Hash != fmt.Sprintf("%016x", w.Hash()) {
		t.Errorf("got %+v, %v; want %v collisions a step and hash %016x", got, err, collisions/90, w.Hash())
	}
}

func TestCancellingEndsBothMeasurements(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Measure(ctx, small, silent); !errors.Is(err, context.Canceled) {
		t.Errorf("Measure: %v", err)
	}
	if _, err := Capacity(ctx, small, Result{BudgetShare: 0.5}, silent); !errors.Is(err, context.Canceled) {
		t.Errorf("Capacity: %v", err)
	}
}

func TestSearchEndsOnACountThatFits(t *testing.T) {
	for name, c := range map[string]struct {
		share       func(bodies float64) float64
		least, most int
	}{
		"in proportion":    {func(n float64) float64 { return n / 500_000 }, 450_000, 500_000},
		"dearer when many": {func(n float64) float64 { return n / 500_000 * (1 + n/500_000) }, 270_000, 309_000},
		"a fixed cost too": {func(n float64) float64 { return 0.1 + n/10_000 }, 8000, 9000},
		"never full":       {func(n float64) float64 { return n / 1e9 }, world.MaxBodies, world.MaxBodies},
		"a coarse clock":   {func(float64) float64 { return 0 }, world.MaxBodies, world.MaxBodies},
		"never fits":       {func(float64) float64 { return 3 }, 0, 0},
	} {
		for _, from := range []int{0, 1, 2000, world.MaxBodies} {
			got, err := search(from, c.share(float64(from)), func(bodies int) (float64, error) { return c.share(float64(bodies)), nil })
			if err != nil || got < c.least || got > c.most {
				t.Errorf("%s, from %d: got %d, %v; want %d to %d", name, from, got, err, c.least, c.most)
			}
		}
	}
}
