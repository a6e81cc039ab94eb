package advise_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/study/advise"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

var (
	adviceSeed  = flag.Uint64("advice-seed", 1, "seeds the games that advice is judged on")
	adviceGames = flag.Int("advice-games", 25, "how many of them")
)

// randomGame returns flags, and for some games a workload with a heavy phase.
func randomGame(t *testing.T, r *rand.Rand) (name string, o settings.Options) {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	presets := engine.Presets()
	name = fmt.Sprintf("--preset %s --fps %s --vsync %s --draw-cost %s --jitter %s %s %s",
		pick(presets[r.IntN(len(presets))].Name, pick("default", "unguarded", "frame-clamp", "accum-clamp")),
		pick("20", "30", "60", "60", "144"), pick("false", "false", "true"), pick("0", "3ms", "9ms"), pick("0", "0", "4ms"),
		pick("", "", "--hz 30", "--hz 120", "--hz 240"), pick("", "", "--stall 2s", "--stall 300ms --stall-every 3s"))
	cost := int(300 * math.Pow(100, r.Float64())) // up to 30 ms
	if r.IntN(3) > 0 {
		name += fmt.Sprintf(" --step-cost %dus", cost)
		return name, options(t, strings.Fields(name))
	}
	o = options(t, strings.Fields(name))
	text := fmt.Sprintf("[[phase]]\nfor='12s'\nstep-cost='%dus'\n[[phase]]\nfor='%s'\nstep-cost='%dus'\nspike='%s'\nspike-every='1s'\n[[phase]]\nfor='6s'",
		cost/3, pick("1s", "5s"), cost, pick("1ms", "30ms"))
	o.Plan.Workload = phases(t, text)
	return fmt.Sprintf("%s %q", name, text), o
}

func measure(t *testing.T, s rig.Settings, plan rig.Plan) compare.Row {
	row, err := compare.Measure(t.Context(), compare.Candidate{Settings: s}, plan, nil)
	if err != nil {
		t.Fatal(err)
	}
	return row
}

func TestAdviceHoldsOnRandomGames(t *testing.T) {
	r := rand.New(rand.NewPCG(*adviceSeed, 0))
	for range *adviceGames {
		name, o := randomGame(t, r)
		a, err := advise.For(t.Context(), o)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for _, fault := range slices.Concat(playFaults(t, o, a), rivalFaults(t, o, a), wordFaults(o, a)) {
			t.Errorf("%s\n    gets %s\n    but %s", name, strings.Join(a.Flags, " "), fault)
		}
	}
}

// frameLimit is what ordinary frames must stay under.
func frameLimit(t *testing.T, o settings.Options) float64 {
	o.Load.StepCost, o.Plan.Workload = 0, rig.FreeSteps(o.Plan.Workload)
	return max(50, 1.5*measure(t, o.Settings, o.Plan).MedianFrameMs)
}

// playFaults plays the advice, for much longer than it was tried.
func playFaults(t *testing.T, o settings.Options, a advise.Advice) (faults []string) {
	long := rig.Plan{Workload: o.Plan.Workload, Duration: 2 * time.Minute}
	got := measure(t, a.Settings, long)
	if (got.WorstVerdict == history.Spiral || got.WorstVerdict == history.BacklogGrowing) && !strings.Contains(fmt.Sprint(a.Warnings), "No setting") {
		faults = append(faults, fmt.Sprint("it ends in ", got.WorstVerdict))
	}
	if limit := frameLimit(t, o); got.MedianFrameMs >= limit && !strings.Contains(fmt.Sprint(a.Warnings), "long frame") {
		faults = append(faults, fmt.Sprintf("its median frame is %v ms", got.MedianFrameMs))
	}
	if o.Plan.Workload == nil {
		calm := a.Settings
		calm.Load.Stall, calm.Load.StallEvery = 0, 0
		if got := measure(t, calm, long); got.EffectiveSpeed < 0.98 && o.Engine() == nil || got.EffectiveSpeed < 0.9 {
			faults = append(faults, fmt.Sprintf("with no stall it runs at %.3f", got.EffectiveSpeed))
		}
	}
	return faults
}

// rivalFaults looks for settings that do plainly better.
func rivalFaults(t *testing.T, o settings.Options, a advise.Advice) (faults []string) {
	advised := a.Advised
	beats := func(b compare.Row, slack float64) bool {
		return b.DroppedMs < 0.95*advised.DroppedMs-slack && (b.P99FrameMs < advised.P99FrameMs/1.1 || b.LongestFrameMs < advised.LongestFrameMs/1.1)
	}
	if beats(a.Current, 0) && !a.Rewrite { // a loop that skips its steps is no rival
		faults = append(faults, fmt.Sprintf("the current settings give %q, against %q", a.Current.Cells(), advised.Cells()))
	}
	if o.Engine() != nil {
		return faults
	}

	limit := frameLimit(t, o)
	for _, clamp := range []time.Duration{60 * ms, 150 * ms, 250 * ms} {
		for _, steps := range []int{2, 3, 5, 9, 16, 40} {
			rival := a.Settings
			rival.Clock.MaxFrame, rival.Clock.MaxSteps, rival.AutoAccum = clamp, steps, true
			if got := measure(t, rival, o.Plan); advised.P99FrameMs >= limit && got.SteppingMs <= advised.SteppingMs && beats(got, rig.Ms(rival.Clock.Step)) {
				faults = append(faults, fmt.Sprintf("MAX_FRAME %v and a cap of %d give %q, against %q", clamp, steps, got.Cells(), advised.Cells()))
			}
		}
	}
	for _, hz := range []float64{240, 120, 60, 50, 40, 30, 20} {
		higher := a.Settings
		higher.Clock, higher.AutoAccum = loop.Config{Step: loop.Hz(hz), Speed: 1}, false
		if higher.Clock.Step < o.Clock.Step || higher.Clock.Step >= a.Settings.Clock.Step || o.Load.Stall > 0 {
			continue
		}
		if got := measure(t, higher, o.Plan); got.LongestFrameMs < 0.9*limit && got.WorstVerdict == history.KeepingUp && o.Load.StepCost < higher.Clock.Step {
			faults = append(faults, fmt.Sprintf("%v Hz gives %q", hz, got.Cells()))
		}
	}
	return faults
}

var figure = regexp.MustCompile(`\d+(\.\d+)?( ms| s\b|%)|(are|yours:) (\d+)[ ,)]`)

// wordFaults holds the reasons to the table, and an engine's advice to its own settings.
func wordFaults(o settings.Options, a advise.Advice) (faults []string) {
	cells := slices.Concat(a.Table.Cells()...)
	for _, match := range figure.FindAllStringSubmatch(strings.NewReplacer("yours: ", "").Replace(reasons(a)), -1) {
		if !slices.Contains(cells, match[0]) && (match[4] == "" || !slices.Contains(cells, match[4])) {
			faults = append(faults, fmt.Sprintf("%q is in no cell of %q: %s", match[0], cells, reasons(a)))
		}
	}
	if e := o.Engine(); e != nil {
		for _, name := range []string{"max-frame", "max-accum", "max-steps", "overflow", "snap"} {
			if _, has := e.Knob(name); !has && strings.Contains(fmt.Sprint(a.Flags, a.Recommendations, reasons(a)), "--"+name) {
				faults = append(faults, e.Name+" has no "+name)
			}
		}
	} else if c := a.Settings.Config(); c.MaxFrame == 0 || c.MaxAccum == 0 || c.MaxSteps == 0 {
		faults = append(faults, "a guard is off")
	}
	return faults
}
