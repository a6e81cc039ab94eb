package workload

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf16"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
)

const twoPhases = `[[phase]]
for = "5s"            # simulated time
step-cost = "4ms"
draw-cost = "3ms"

[[phase]]
for = "3s"
step-cost = "20ms"
stall = "900ms"
spike = "30ms"
spike-every = "1.5s"
`

var asTwoPhases = FromPhases(
	Phase{For: 5 * time.Second, StepCost: 4 * ms, DrawCost: 3 * ms},
	Phase{For: 3 * time.Second, StepCost: 20 * ms, Stall: 900 * ms, Spike: 30 * ms, SpikeEvery: 1500 * ms})

func TestPhasesReadTheSameHoweverTheyWereSaved(t *testing.T) {
	wide := "\xFF\xFE"
	for _, unit := range utf16.Encode([]rune(twoPhases)) {
		wide += string([]byte{byte(unit), byte(unit >> 8)})
	}
	for name, text := range map[string]string{
		"clean.toml":       twoPhases,
		"no ending":        twoPhases,
		"notepad.toml.txt": "\xEF\xBB\xBF" + strings.ReplaceAll(twoPhases, "\n", "\r\n"),
		"pasted.toml":      strings.NewReplacer("\n", "\r", "= ", "=\u00A0").Replace(twoPhases),
		"utf-16.txt":       wide,
		"underscores.toml": strings.NewReplacer("step-cost", "Step_Cost", `"4ms"`, `'4 ms'`).Replace(twoPhases),
	} {
		if got, err := ReadPhases(strings.NewReader(text)); !reflect.DeepEqual(got, asTwoPhases) || !Begins([]byte(text)) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestABadPhaseIsNamedWithItsKey(t *testing.T) {
	const first, second = "[[phase]]\nfor = \"1s\"\n", "[[phase]]\nfor = \"1s\"\n[[phase]]\n"
	for text, want := range map[string]string{
		"":                                     "there are no phases",
		"hz = 30":                              "given as --config",
		"for = \"1s\"\n" + first:               "for is outside any phase",
		"[phase]\nfor = \"1s\"":                "double brackets",
		"phase = [1]":                          "phase 1: not a table",
		second:                                 "phase 2: for is missing",
		second + `for = "0s"`:                  "phase 2: for = 0s",
		second + `for = 5`:                     "phase 2: for = 5",
		second + `for = 5s`:                    "phase 2, line 4: \"for = 5s\"",
		second + `for = "8736h"`:               "phase 2: for: the phases come to",
		second + `step-cots = "4ms"`:           "phase 2: step-cots: no such key (the nearest is step-cost)",
		first + `step-cost = "-4ms"`:           "phase 1: step-cost = -4ms",
		first + `stall = "2m"`:                 "phase 1: stall = 2m",
		first + `spike = ["4ms"]`:              "phase 1: spike = [4ms]",
		first + `spike-every = "1s"`:           "phase 1: spike-every: there is no spike",
		first + `for = "2s"`:                   "phase 1, line 3",
		first + `FOR = "2s"`:                   "phase 1: for: it is also set as FOR",
		strings.Repeat(first, maxPhases+1):     "want 10000 at most",
		first + strings.Repeat("#\n", 1<<20/2): "1 MiB at most",
	} {
		if _, err := ReadPhases(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: %v, want %q", text, err, want)
		}
	}
}

func FuzzReadPhases(f *testing.F) {
	for _, text := range []string{twoPhases, "phase = [{for = \"1ns\", spike = \"1m\"}]", "[[phase]]\nfor = 5s", "[[phase.x]]\n\"\\u001b\" = 1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		w, err := ReadPhases(strings.NewReader(text))
		if err != nil {
			if strings.ContainsFunc(err.Error(), unicode.IsControl) || len(err.Error()) > 1000 {
				t.Errorf("unfit to print: %q", err)
			}
			return
		}
		result, _ := simulate(t, rig.Defaults(), rig.Plan{Workload: w, Steps: 50})
		if w.Length() <= 0 || result.Steps == 0 || result.RealMs <= 0 {
			t.Errorf("%v long: %+v", w.Length(), result)
		}
	})
}

func TestEveryLoopPaysForTheSameGame(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 4))
		hz := oneOf[float64](random, 10, 30, 60, 144)
		s := settingsOf(oneOf(random, loopsAt(hz)[:4]...).config)
		s.FPS, s.VSync, s.Clock.Speed = oneOf[float64](random, 24, 60, 240), random.IntN(2) == 0, oneOf(random, 0.5, 1, 2)
		result, log := simulate(t, s, rig.Plan{Workload: asTwoPhases})

		var steps, stalls time.Duration
		for _, r := range log {
			steps, stalls = steps+r.StepCost, stalls+r.Stall
		}
		// The second spike is at the very end, which rounded steps may fall just short of.
		spikes := steps - time.Duration(hz)*(5*4+3*20)*ms
		if result.Steps != int64(8*hz) || stalls != 900*ms || spikes != 30*ms && spikes != 60*ms {
			t.Errorf("seed %d at %g Hz: %d steps, %v of stalls and %v of spikes", seed, hz, result.Steps, stalls, spikes)
		}
	}
}

func TestLoadAddsToAWorkloadButAStepCostReplacesItsOwn(t *testing.T) {
	game := FromPhases(Phase{For: time.Second, StepCost: 20 * ms, DrawCost: 110 * ms, Spike: 7 * ms})
	for _, c := range []struct {
		load        rig.Load
		first, next time.Duration
	}{
		{rig.Load{}, 137 * ms, 130 * ms},
		{rig.Load{DrawCost: 5 * ms}, 142 * ms, 135 * ms},
		{rig.Load{StepCost: 2 * ms}, 119 * ms, 112 * ms},
		{rig.Load{Spike: 1 * ms, SpikeEvery: 200 * ms}, 137 * ms, 131 * ms},
	} {
		s := settingsOf(loop.Config{Step: 100 * ms, MaxSteps: 1, Speed: 1})
		s.FPS, s.Load = 10, c.load
		if _, log := simulate(t, s, rig.Plan{Workload: game}); log[1].Real != c.first || log[2].Real != c.next {
			t.Errorf("%+v: frames of %v and %v, want %v and %v", c.load, log[1].Real, log[2].Real, c.first, c.next)
		}
	}
}

func TestManyDifferentKeysAreRefusedBeforeTheyAreParsed(t *testing.T) {
	numbered := func(form string) string {
		var text strings.Builder
		for i := range 1000 {
			fmt.Fprintf(&text, form, i)
		}
		return text.String()
	}
	for text, want := range map[string]string{
		"[[phase]]\n" + numbered("k%d = 1\n"):       "line 501: over 500 different keys",
		numbered("[table%d]\n"):                     "line 501: over 500 different keys",
		"phase = [{" + numbered("k%d = 1, ") + "}]": "line 1: over 500 different keys",
	} {
		if _, err := ReadPhases(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: %v, want %q", text, err, want)
		}
	}
	for _, text := range []string{
		numbered("[[phase]] # wave %d = hard\nfor = '1s' # t%[1]d = 0\n"),
		"phase = [\n" + numbered("{for = '1s', stall = '%dms'},\n") + "]",
	} {
		if w, err := ReadPhases(strings.NewReader(text)); err != nil || w.Length() != 1000*time.Second {
			t.Errorf("%.30q: %v, want 1,000 phases", text, err)
		}
	}
}

func TestAWorkloadThatWouldTakeYearsIsRefused(t *testing.T) {
	s, plan := rig.Defaults(), rig.Plan{Workload: FromPhases(Phase{For: time.Second})}
	s.Clock.MaxFrame = 1
	if _, err := rig.NewVirtual(s, plan); err == nil || !strings.Contains(err.Error(), "MAX_FRAME at 1ns") {
		t.Errorf("got %v", err)
	}
}
