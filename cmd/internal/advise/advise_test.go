package advise_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/advise"
	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/cmd/internal/settings"
	"github.com/stepscope/stepscope/loop/history"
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

func prose(advice advise.Advice) string {
	text := strings.Join(advice.Warnings, " ")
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
		{"timer noise", "--step-cost 2ms", displayed(60, 1000), "60 250ms auto 8 60", "Snapping leaves none"},
		{"59.94 Hz, too short to slip", "--step-cost 2ms", displayed(59.94, 300), "60 250ms auto 8 60", "0.10% slow"},
		{"two frames a step", "--step-cost 2ms", displayed(120, 1000), "60 250ms auto 8 120", "vsync"},
		{"two steps a frame", "--step-cost 2ms --hz 120", displayed(60, 1000), "120 250ms auto 8 60", "vsync"},
		{"61 fps is not 60", "--step-cost 2ms --snap 60", displayed(61, 1000), "60 250ms auto 8 off", "fast"},
		{"no vsync", "--step-cost 2ms", unsynced, "60 250ms auto 8 off", "do not keep to a display"},
		{"144 fps and a hitch", "--step-cost 4ms --preset unguarded", withHitch(displayed(144, 1000), 2*time.Second), "60 250ms auto 4 off", "With no cap"},
		{"a hitch among five frames", "--step-cost 2ms", []time.Duration{17 * ms, 17 * ms, 1004 * ms, 17 * ms, 17 * ms}, "60 250ms auto 8 off", "up to 17 ms"},
		{"20 fps", "--step-cost 2ms --fps 20 --preset bullet", nil, "60 250ms auto 6 off", "too low"},
		{"2 fps", "--step-cost 2ms --fps 2", nil, "60 1s auto 60 off", "too little room"},
		{"a slow stretch", "--step-cost 2ms", withHitch(displayed(144, 2000), slices.Repeat([]time.Duration{200 * ms}, 20)...), "60 250ms auto 12 off", "too low"},
		{"a high rate", "--step-cost 100us --hz 1000", nil, "1000 250ms auto 67 off", "too low"},
		{"a high speed", "--speed 4 --step-cost 1ms", nil, "60 250ms 1s 16 off", "at speed 4"},
		{"little headroom", "--step-cost 15ms", nil, "60 100ms auto 4 off", "little to catch up with"},
		{"guards that serve", "--step-cost 2ms --preset unity --max-steps 5", nil, "50 333.333333ms auto 5 off", "can be sustained"},
		{"stuck at half the refresh rate", "--step-cost 10ms --vsync true", nil, "60 250ms auto 4 off", "misses its refresh"},
		{"free steps", "", nil, "60 250ms auto 8 off", "Give --step-cost"},
		{"over budget", "--step-cost 20ms", nil, "30 250ms auto 2 off", "No loop setting fixes that"},
		{"just on budget", "--step-cost 20ms --hz 50", nil, "30 250ms auto 2 off", "its whole budget"},
		{"over budget by the end", "--step-cost 10ms --throttle 1ms", nil, "30 250ms auto 2 off", "over budget"},
		{"no time to draw", "--step-cost 16ms --draw-cost 20ms", nil, "40 150ms auto 5 off", "cannot draw"},
		{"beyond any rate", "--step-cost 2s", nil, "60 250ms auto 1 off", "No rate down to 1 Hz"},
	} {
		advice := adviceFor(t, c.flags, c.frames)
		var values []string
		for _, r := range advice.Recommendations {
			values = append(values, r.Value)
		}
		if got := strings.Join(values, " "); got != c.want || !strings.Contains(prose(advice), c.says) {
			t.Errorf("%s: %s, want %s and %q in: %s", c.name, got, c.want, c.says, prose(advice))
		}
	}
}

func TestALongCapturesOneSlowStretchIsNotMissed(t *testing.T) {
	frames := withHitch(displayed(144, 300_000), slices.Repeat([]time.Duration{200 * ms}, 20)...)
	if a := adviceFor(t, "--step-cost 2ms", frames); a.Advised.Frames != 300_020 || a.Advised.DroppedMs > 17 || a.Current.DroppedMs < 1000 {
		t.Errorf("%+v, want every frame run and next to nothing dropped, unlike %+v", a.Advised, a.Current)
	}
}

func TestAnyAdviceIsGuardedHoldsAndIsKeptWhenTaken(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	for range 40 {
		flags := fmt.Sprintf("--preset %s --hz %s --step-cost %dus --fps %s --draw-cost %s --jitter %s --stall %s --speed %s",
			pick("default", "unguarded", "bullet", "monogame"), pick("1", "20", "59.94", "60", "240"), int(math.Pow(10, 5*r.Float64())),
			pick("3", "30", "60", "144"), pick("0", "3ms"), pick("0", "4ms"), pick("0", "1s"), pick("1", "1", "0.5", "3"))
		a := adviceFor(t, flags, nil)
		own, advised := options(t, strings.Fields(flags)), a.Settings.Config()

		share := float64(own.Load.StepCost) * own.Clock.Speed / float64(own.Clock.Step)
		if a.OverBudget != (share >= 1) || share < 0.9 && advised.Step != own.Clock.Step || share >= 1 && advised.Step <= own.Clock.Step {
			t.Errorf("%s: steps take %.2f of their budget, yet the step is %v and over budget is %t", flags, share, advised.Step, a.OverBudget)
		}
		if advised.MaxFrame == 0 || advised.MaxAccum == 0 || advised.MaxSteps == 0 {
			t.Errorf("%s: a guard is off in %+v", flags, advised)
		}

		calm := a.Settings
		calm.Load.Stall = 0
		if got, err := simulate(t, calm, rig.Plan{}); err != nil || got.DroppedMs > 0 || got.Verdict != history.KeepingUp {
			t.Errorf("%s: with no stall, %q gives %+v, error %v", flags, a.Flags, got, err)
		}
		if again := adviceFor(t, strings.Join(a.Flags, " "), nil); !slices.Equal(again.Flags, a.Flags) {
			t.Errorf("%s: once taken, %q becomes %q", flags, a.Flags, again.Flags)
		}
	}
}

// BenchmarkAMillionFrames shows the search's cost as a multiple of one run's.
func BenchmarkAMillionFrames(b *testing.B) {
	o := options(b, []string{"--step-cost", "4ms"})
	o.Plan.Frames = withHitch(displayed(144, 1_000_000), 2*time.Second)
	o.Capture = "game.csv"
	b.Run("run", func(b *testing.B) {
		for b.Loop() {
			if _, err := simulate(b, o.Settings, o.Plan); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("advise", func(b *testing.B) {
		for b.Loop() {
			if _, err := advise.For(b.Context(), o); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func simulate(t testing.TB, s rig.Settings, plan rig.Plan) (rig.Result, error) {
	r, err := rig.NewVirtual(s, plan)
	if err != nil {
		return rig.Result{}, err
	}
	defer r.Close()
	return r.Run(t.Context(), nil), nil
}
