package rig

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

func rigWithPreset(t *testing.T, name string, load Load, plan Plan) *Rig {
	t.Helper()
	s := Defaults()
	s.UsePreset(name)
	s.Scene, s.Load = "spring", load // with a world, a frame can end between two steps
	r, err := NewVirtual(s, plan)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func TestEveryPresetsBooksBalanceThroughEarlyEndsPausesAndEdits(t *testing.T) {
	presets := engine.Presets()
	load := Load{StepCost: 5 * time.Millisecond, Jitter: 40 * time.Millisecond, Stall: 400 * time.Millisecond, StallEvery: time.Second}
	for i, preset := range presets {
		for seed := range uint64(5) {
			random := rand.New(rand.NewPCG(seed, uint64(i)))
			r := rigWithPreset(t, preset.Name, load, Plan{Duration: time.Hour})
			r.Between = func() {
				switch random.IntN(40) {
				case 0, 1, 2:
					r.EndFrame(time.Duration(random.IntN(4)) * 10 * time.Millisecond)
				case 3:
					r.Interrupt()
				}
			}
			var held time.Duration
			for n := 0; n < 300 && r.Wait(); n++ {
				switch s := r.Settings(); random.IntN(16) {
				case 0:
					r.SingleStep()
				case 1:
					r.DropBacklog()
				case 2:
					if n > 200 {
						s.UsePreset(presets[random.IntN(len(presets))].Name)
					}
					s.Clock.Speed = float64(1+random.IntN(4)) / 2
					if err := r.Apply(s); err != nil {
						t.Fatal(err)
					}
				case 3, 4, 5, 6, 7:
					r.SetPaused(false)
				}
				f := r.Frame()
				missing := f.Real - f.Simulated() - (f.Accumulator - held) - f.Dropped.Total() - f.Adjusted.Total()
				if missing != 0 || min(f.Accumulator, f.Dropped.MaxFrame, f.Dropped.CutShort) < 0 {
					t.Fatalf("%s, seed %d, frame %d: %v is missing from %+v", preset.Name, seed, n, missing, f.Frame)
				}
				held = f.Accumulator
			}
		}
	}
}

func TestEachEnginesOwnRuleHoldsUnderSlowSteps(t *testing.T) {
	for _, name := range engine.OwnRules() {
		r := rigWithPreset(t, name, Load{StepCost: 20 * time.Millisecond}, Plan{Duration: 30 * time.Second})
		if got := r.Run(t.Context(), nil); got.WorstVerdict != history.GuardHolding || got.AccumulatorMs > 50 || got.LongestFrameMs > 250 {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestAnEngineWithNoAlphaIsDrawnWhereItsLastStepLeftIt(t *testing.T) {
	for name, want := range map[string]world.Interp{
		"ebitengine": world.None, "phaser": world.None, "matter-js": world.None,
		"godot-default": world.Blend, "glaiel": world.Blend, "excalibur": world.Blend,
	} {
		if got := rigWithPreset(t, name, Load{}, Plan{}).View(0.5).Interp; got != want {
			t.Errorf("%s draws with %v; want %v", name, got, want)
		}
	}
}

// A hitch owes more steps than either engine has time for, whatever its cap.
func TestTwoEnginesStopSteppingWhenAFrameRunsOutOfTime(t *testing.T) {
	for _, c := range []struct {
		preset string
		cost   time.Duration
		want   int
	}{
		{"cannon-es", 0, 30},
		{"cannon-es", 4 * time.Millisecond, 5},
		{"cannon-es", 12 * time.Millisecond, 2},
		{"cannon-es", 70 * time.Millisecond, 1},
		{"matter-js", 0, 4},
		{"matter-js", 11 * time.Millisecond, 3},
		{"matter-js", 12 * time.Millisecond, 2},
		{"matter-js", 17 * time.Millisecond, 1},
	} {
		for _, scene := range []string{"", "spring"} {
			s := Defaults()
			s.UsePreset(c.preset)
			s.Scene, s.FPS, s.Clock.MaxSteps, s.Load = scene, 16, 30, Load{StepCost: c.cost, Stall: time.Second}
			r, err := NewVirtual(s, Plan{})
			if err != nil {
				t.Fatal(err)
			}
			var cutShort time.Duration
			got := r.Run(t.Context(), func(f history.Record) { cutShort += f.Dropped.CutShort })
			if r.Close(); got.MostSteps != c.want || got.WorstVerdict != history.GuardHolding || cutShort != 0 {
				t.Errorf("%s with steps of %v: %+v and %v booked as a rescue; want %d steps at most", c.preset, c.cost, got, cutShort, c.want)
			}
		}
	}
}
