package engine

import (
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
)

func TestKnobsAreWrittenAsUsersEnterThem(t *testing.T) {
	for name, want := range map[string][]string{
		"unity":       {"Fixed Timestep = 0.02", "Maximum Allowed Timestep = 0.3333333"},
		"bevy":        {"Time::<Fixed>::from_hz(64.0)", "Time::<Virtual>::from_max_delta(Duration::from_millis(250))"},
		"monogame":    {"TargetElapsedTime = TimeSpan.FromTicks(166667)", "MaxElapsedTime = TimeSpan.FromMilliseconds(500)"},
		"bullet":      {"fixedTimeStep = 1.0 / 60", "maxSubSteps = 1"},
		"mainloop-js": {"MainLoop.setSimulationTimestep(1000 / 60)"},
		"ebitengine":  {"ebiten.SetTPS(60)"},
		"phaser":      {"physics: { arcade: { fps: 60 } }", "fps: { min: 5 }"},
		"glaiel":      {"update_rate = 60"},
		"matter-js":   {"delta: 1000 / 60", "maxFrameTime: 1000 / 30", "maxUpdates: null"},
		"excalibur":   {"fixedUpdateFps: 60"},
		"cannon-es":   {"dt = 1 / 60", "maxSubSteps = 10"},
		"godot-default": {
			"physics/common/physics_ticks_per_second = 60", "physics/common/max_physics_steps_per_frame = 8",
			"physics/common/physics_jitter_fix = 0.5", "application/run/delta_smoothing = true",
		},
	} {
		s := preset(t, name)
		var got []string
		for _, knob := range s.Engine().Knobs {
			got = append(got, knob.Entry(s))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: %q; want %q", name, got, want)
		}
	}
}

func TestNearestStepIsOneThatCanBeEntered(t *testing.T) {
	for name, want := range map[string]time.Duration{
		"godot": loop.Hz(60), "ebitengine": loop.Hz(60), "monogame": 16_683_400, "unity": loop.Hz(59.94),
	} {
		if got := preset(t, name).Engine().NearestStep(loop.Hz(59.94)); got != want {
			t.Errorf("%s: %v; want %v", name, got, want)
		}
	}
}

func TestTheTableBeginsWithTheLibrarysPresets(t *testing.T) {
	library := loop.Presets()
	if len(presets) != 21 || !slices.EqualFunc(presets[:len(library)], library, func(a Preset, b loop.Preset) bool { return a.Preset == b }) {
		t.Errorf("got %+v", presets)
	}
}
