package advise_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source/workload"
	"github.com/stepscope/stepscope/cmd/internal/study/advise"
)

const ms = time.Millisecond

// displayed returns frames that keep to a display, as a noisy timer reads them.
func displayed(rate float64, n int) []time.Duration {
	r := rand.New(rand.NewPCG(1, 0))
	frames := make([]time.Duration, n)
	var last time.Duration
	for i := range frames {
		now := time.Duration(float64(i+1)*1e9/rate + (r.Float64()-0.5)*2e5)
		frames[i], last = now-last, now
	}
	return frames
}

func withHitch(frames []time.Duration, lengths ...time.Duration) []time.Duration {
	return slices.Insert(frames, len(frames)/3, lengths...)
}

// options takes flags that each have a value.
func options(t testing.TB, args []string) settings.Options {
	t.Helper()
	var entries []settings.Entry
	for pair := range slices.Chunk(args, 2) {
		entries = append(entries, settings.Entry{Name: strings.TrimPrefix(pair[0], "--"), Text: pair[1]})
	}
	o, err := settings.Resolve(settings.Headless(), entries)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func adviceFor(t testing.TB, flags string, frames []time.Duration) advise.Advice {
	t.Helper()
	o := options(t, strings.Fields(flags))
	o.Plan.Frames = frames
	advice, err := advise.For(t.Context(), o)
	if err != nil {
		t.Fatalf("%s: %v", flags, err)
	}
	return advice
}

func reasons(advice advise.Advice) string {
	text := advice.TradeOff + " " + advice.Lacks
	for _, r := range advice.Recommendations {
		text += " " + r.Reason
	}
	return text
}

func TestALongCapturesOneSlowStretchIsNotMissed(t *testing.T) {
	frames := withHitch(displayed(144, 300_000), slices.Repeat([]time.Duration{200 * ms}, 20)...)
	if a := adviceFor(t, "--step-cost 2ms", frames); a.Advised.Frames != 300_020 || a.Advised.DroppedMs > 17 || a.Current.DroppedMs < 1000 {
		t.Errorf("%+v, want every frame run and next to nothing dropped, unlike %+v", a.Advised, a.Current)
	}
}

func TestOnlyALongOverloadLowersTheRateHoweverLongTheWorkload(t *testing.T) {
	for _, c := range []struct {
		calm, fight time.Duration
		want        string
	}{
		{10 * time.Second, 3 * time.Second, "40 2"},
		{20 * time.Minute, 5 * time.Minute, "40 2"},
		{time.Minute, 3 * time.Second, "60 2"},
		{20 * time.Minute, 3 * time.Second, "60 2"},
	} {
		o := options(t, nil)
		o.Plan.Workload = phases(t, fmt.Sprintf(`
			[[phase]]
			for = "%[1]v"
			step-cost = "2ms"
			[[phase]]
			for = "%[2]v"
			step-cost = "22ms"
			[[phase]]
			for = "%[1]v"
			step-cost = "2ms"`, c.calm/2, c.fight))
		a, err := advise.For(t.Context(), o)
		if err != nil {
			t.Fatal(err)
		}
		if got := a.Recommendations[0].Value + " " + a.Recommendations[3].Value; got != c.want || a.Advised.LongestFrameMs >= 50 {
			t.Errorf("a fight of %v in %v: rate and cap %s with frames of %v ms, want %s and under 50", c.fight, c.calm, got, a.Advised.LongestFrameMs, c.want)
		}
	}
}

func phases(t testing.TB, text string) rig.Workload {
	w, err := workload.ReadPhases(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestAnEngineIsToldOnlyWhatItCanSetAndWhatItLacks(t *testing.T) {
	for _, c := range []struct{ flags, entries, lacks string }{
		{"--preset unity --step-cost 1ms", "Fixed Timestep = 0.02; Maximum Allowed Timestep = 0.3333333", ""},
		{"--preset unity --step-cost 15ms --stall 1s", "Fixed Timestep = 0.02; Maximum Allowed Timestep = 0.05", "Unity has no step cap"},
		{"--preset bevy --step-cost 20ms", "Time::<Fixed>::from_hz(40.0); Time::<Virtual>::from_max_delta(Duration::from_millis(50))", "Bevy has no step cap"},
		{"--preset bullet --step-cost 1ms --fps 30", "fixedTimeStep = 1.0 / 60; maxSubSteps = 15", ""},
		{"--preset cannon-es --step-cost 14ms --stall 1s", "dt = 1 / 60; maxSubSteps = 10", "cannon-es has no way to carry"},
		{"--preset mainloop-js --step-cost 8ms", "MainLoop.setSimulationTimestep(1000 / 60)", "MainLoop.js has no step cap"},
		{"--preset ebitengine --step-cost 20ms", "ebiten.SetTPS(40)", "Ebitengine has no step cap"},
		{"--preset godot-default --step-cost 20ms", "physics/common/physics_ticks_per_second = 40; physics/common/max_physics_steps_per_frame = 2; " +
			"physics/common/physics_jitter_fix = 0.5; application/run/delta_smoothing = true", "Godot has no way to carry"},
	} {
		a := adviceFor(t, c.flags, nil)
		var entries []string
		for _, r := range a.Recommendations {
			entries = append(entries, r.Entry)
		}
		if got := strings.Join(entries, "; "); got != c.entries || !strings.HasPrefix(a.Lacks, c.lacks) || (a.Lacks == "") != (c.lacks == "") {
			t.Errorf("%s: %s and %q; want %s and %q", c.flags, got, a.Lacks, c.entries, c.lacks)
		}
	}
}

func TestGodotsJitterFixIsAdvisedWhereItCuresABeat(t *testing.T) {
	a := adviceFor(t, "--preset godot --step-cost 1ms", displayed(60, 1000))
	if a.Settings.Godot.JitterFix != 0.5 || a.Advised.UnevenFrames*10 > a.Current.UnevenFrames {
		t.Errorf("%+v takes uneven frames from %d to %d", a.Settings.Godot, a.Current.UnevenFrames, a.Advised.UnevenFrames)
	}
}

func TestOnlyALoopThatNoGuardBoundsIsSaidToLeap(t *testing.T) {
	for guards, want := range map[string]bool{
		"--max-accum off --max-steps off":               true,
		"--max-accum 250ms --max-steps off":             false,
		"--max-accum off --max-steps 8 --overflow drop": false,
	} {
		advice := adviceFor(t, "--max-frame off --step-cost 4ms --stall 2s "+guards, nil)
		leaps := slices.ContainsFunc(advice.Recommendations, func(r advise.Recommendation) bool { return strings.Contains(r.Reason, "leap") })
		if leaps != want {
			t.Errorf("%s: said to leap: %t, want %t", guards, leaps, want)
		}
	}
}
