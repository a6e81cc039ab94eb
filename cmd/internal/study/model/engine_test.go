package model_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/study/model"
)

// A probe in an engine misses the first frames, and reads the clock a little later than the engine does.
func TestAnEngineThatIsTimedFromOutsideKeepsItsName(t *testing.T) {
	for _, flags := range []string{
		"--preset godot-default --fps 145 --jitter 1ms",
		"--preset godot-default --fps 100 --jitter 3ms",
		"--preset godot --hz 120 --fps 145 --jitter 1ms",
	} {
		var tracker model.Tracker
		tracker.SetEngine(engine.GodotDefault)
		random, late := rand.New(rand.NewPCG(1, 1)), time.Duration(0)
		for _, r := range simulated(t, flags, nil)[3:] {
			r.Real -= late
			late = time.Duration(random.Int64N(int64(50 * time.Microsecond)))
			r.Real += late
			tracker.Add(r)
		}
		// The jitter fix makes much of a little noise, so its share can be short of a fit.
		if m := tracker.Final(); m.Loop().Preset != strings.Fields(flags)[1] || m.Share() < 0.94 || !strings.HasPrefix(m.Account(), "the rule of Godot") {
			t.Errorf("%s: %v", flags, m)
		}
	}
}

func TestATimeScaleThatShortensTheStepLeavesTheRule(t *testing.T) {
	var tracker model.Tracker
	tracker.SetEngine("godot")
	for _, r := range simulated(t, "--preset godot --fps 145 --jitter 1ms --step 20ms", nil) {
		r.Config.Speed, r.Step, r.Accumulator = 0.5, r.Step/2, r.Accumulator/2
		tracker.Add(r)
	}
	wantFlags(t, "half speed", tracker.Final(), "--preset godot --hz 50")
}
