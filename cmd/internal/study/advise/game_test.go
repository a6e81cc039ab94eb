package advise

import (
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
)

// These bounds decide how long a search takes, and how much of a trial is after its stall.
func TestASteadyTrialIsLongEnoughAndHasFewFrames(t *testing.T) {
	for _, c := range []struct {
		name     string
		fps      float64
		vsync    bool
		step     time.Duration
		wantFPS  float64
		wantTime time.Duration
	}{
		{"frames that are needlessly quick", 5000, false, 10 * ms, 250, 10 * time.Second},
		{"vsync keeps its display", 360, true, 10 * ms, 360, 10 * time.Second},
		{"enough of a long step", 60, false, time.Second, 60, 40 * time.Second},
	} {
		g := game{given: trial{settings: rig.Defaults()}, period: loop.Hz(c.fps)}
		g.given.settings.FPS, g.given.settings.VSync = c.fps, c.vsync
		if got := g.steadyTrial(c.step, costs{}); got.settings.FPS != c.wantFPS || got.plan.Duration != c.wantTime {
			t.Errorf("%s: %v at %v fps, want %v at %v", c.name, got.plan.Duration, got.settings.FPS, c.wantTime, c.wantFPS)
		}
	}
}
