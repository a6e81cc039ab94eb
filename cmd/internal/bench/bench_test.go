package bench

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stepscope/stepscope/world"
)

var small = Workload{Scene: Swarm, Options: world.Options{Bodies: 1000, Seed: 1}, Step: 10 * time.Millisecond, Steps: 90}

func silent(_, _ int64) {}

// costing returns a clock by which each step takes what cost says.
func costing(cost func(step int) time.Duration) func() time.Duration {
	var now time.Duration
	reads := 0
	return func() time.Duration {
		if reads++; reads%2 == 0 {
			now += cost(reads/2 - 1)
		}
		return now
	}
}

func TestWarmUpAndInterruptionsDoNotCount(t *testing.T) {
	clock := costing(func(step int) time.Duration {
		if step < WarmUp || step == 100 {
			return time.Second
		}
		return 2 * time.Millisecond
	})
	var done, total int64
	got, err := measure(t.Context(), small, WarmUp, func(d, t int64) { done, total = d, t }, clock)
	if err != nil || got.Steps != 90 || got.MsPerStep != 2 || got.BudgetShare != 0.2 {
		t.Errorf("got %+v, %v; want 90 steps of 2 ms, a fifth of the budget", got, err)
	}
	if done != 150 || total != 150 {
		t.Errorf("progress ended at %d of %d, want 150 of 150", done, total)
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
