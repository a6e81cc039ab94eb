package advise_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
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

func TestTheAdviceSuitsTheFrames(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	unsynced := make([]time.Duration, 1000)
	for i := range unsynced {
		unsynced[i] = 13*ms + time.Duration(r.IntN(int(7*ms)))
	}

	for _, c := range []struct {
		name, flags string
		frames      []time.Duration
		want        string // rate, MAX_FRAME, MAX_ACCUM, cap, snap
		says        string
	}{
		{"perfect frames", "--step-cost 2ms", nil, "60 250ms auto 8 off", "no beat to cure"},
		{"timer noise", "--step-cost 2ms", displayed(60, 1000), "60 250ms auto 8 60", "Uneven frames fall from"},
		{"59.94 Hz, too short to slip", "--step-cost 2ms", displayed(59.94, 300), "60 250ms auto 8 60", "slightly off its rate"},
		{"two frames a step", "--step-cost 2ms", displayed(120, 1000), "60 250ms auto 8 120", "vsync"},
		{"two steps a frame", "--step-cost 2ms --hz 120", displayed(60, 1000), "120 250ms auto 8 60", "vsync"},
		{"61 fps is not 60", "--step-cost 2ms --snap 60", displayed(61, 1000), "60 250ms auto 8 off", "fast"},
		{"no vsync", "--step-cost 2ms", unsynced, "60 250ms auto 8 off", "do not keep to a display"},
		{"144 fps and a hitch", "--step-cost 4ms --preset unguarded", withHitch(displayed(144, 1000), 2*time.Second), "60 250ms auto 4 off", "With no cap"},
		{"a hitch among five frames", "--step-cost 2ms", []time.Duration{17 * ms, 17 * ms, 1004 * ms, 17 * ms, 17 * ms}, "60 250ms auto 8 off", "On your frames"},
		{"20 fps", "--step-cost 2ms --fps 20 --max-steps 1 --overflow drop", nil, "60 250ms auto 15 drop off", "no room to catch up"},
		{"2 fps", "--step-cost 2ms --fps 2", nil, "60 1s auto 31 off", "too little room"},
		{"a slow stretch", "--step-cost 2ms", withHitch(displayed(144, 2000), slices.Repeat([]time.Duration{200 * ms}, 20)...), "60 250ms auto 12 off", "drops time that the loop can make up"},
		{"a high rate", "--step-cost 100us --hz 1000", nil, "1000 250ms auto 78 off", "no room to catch up"},
		{"a high speed", "--speed 4 --step-cost 1ms", nil, "60 250ms auto 8 off", "400.0% speed"},
		{"little headroom", "--step-cost 15ms", nil, "60 250ms auto 3 off", "3 (yours: 8)"},
		{"guards that serve", "--step-cost 2ms --hz 50 --max-frame 333ms --max-steps 5", nil, "50 333ms auto 5 off", "keep up at this rate"},
		{"stuck at half the refresh rate", "--step-cost 10ms --vsync true", nil, "60 250ms auto 4 off", "misses its refresh"},
		{"free steps", "", nil, "60 250ms auto 8 off", "Give --step-cost"},
		{"over budget", "--step-cost 20ms", nil, "40 250ms auto 2 off", "No loop setting fixes that"},
		{"just on budget", "--step-cost 20ms --hz 50", nil, "40 250ms auto 2 off", "its whole budget"},
		{"over budget by the end", "--step-cost 10ms --throttle 1ms", nil, "40 250ms auto 2 off", "over budget"},
		{"no time to draw", "--step-cost 16ms --draw-cost 20ms", nil, "25 250ms auto 2 off", "does not keep up with short frames at 60 Hz"},
		{"playable only at 50 Hz", "--step-cost 16ms --draw-cost 8ms", nil, "50 250ms auto 3 off", "100.0% speed, a median frame of 40 ms"},
		{"hitches that keep coming", "--step-cost 15ms --stall 800ms --stall-every 4s", nil, "60 250ms auto 3 off", "are 3 (yours: 8)"},
		{"slow frames of its own", "--step-cost 4ms --draw-cost 60ms", nil, "60 250ms auto 6 off", "keep up at this rate"},
		{"one step is a long frame", "--step-cost 60ms", nil, "12 250ms auto 1 off", "no rate makes this game smooth"},
		{"frequent spikes", "--step-cost 12ms --spike 30ms --spike-every 100ms", nil, "50 250ms auto 2 off", "highest usual rate"},
		{"an engine that discards such frames", "--preset excalibur --fps 3 --step-cost 2ms", nil, "60", "whatever its settings"},
		{"too many steps a frame for a beat", "--hz 10000 --step-cost 10us", nil, "10000 250ms auto 782 off", "no room"},
		{"beyond any rate", "--step-cost 2s", nil, "1 5s auto 1 off", "No rate keeps up"},
	} {
		advice := adviceFor(t, c.flags, c.frames)
		var values []string
		for _, r := range advice.Recommendations {
			values = append(values, r.Value)
		}
		prose := strings.Join(advice.Warnings, " ") + reasons(advice)
		if got := strings.Join(values, " "); got != c.want || !strings.Contains(prose, c.says) {
			t.Errorf("%s: %s, want %s and %q in: %s", c.name, got, c.want, c.says, prose)
		}
	}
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
	path := filepath.Join(t.TempDir(), "game.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	w, _, err := workload.ReadFile(path, func(int64, int64) {})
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
