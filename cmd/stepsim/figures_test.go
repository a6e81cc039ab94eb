package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
	"github.com/stepscope/stepscope/loop/history"
)

func TestNoLoopReadsFasterThanItsStepsAllow(t *testing.T) {
	for _, row := range decoded[[]compare.Row](t, "compare --step-cost 20ms") {
		preset, _ := engine.Find(row.Preset)
		most := min(preset.Config.Step.Seconds()/0.020, 1) + 0.001
		if preset.Settings().Accumulates() && row.EffectiveSpeed > most {
			t.Errorf("%s reads %v, over %v", row.Preset, row.EffectiveSpeed, most)
		}
		if (row.Preset == "default" || row.Preset == "unguarded") && row.EffectiveSpeed < 0.825 {
			t.Errorf("%s reads %v, want about 83%%", row.Preset, row.EffectiveSpeed)
		}
	}
	for _, flags := range []string{"--step-cost 16ms", "--step-cost 20ms --speed 0.5"} {
		if got := decoded[study.Result](t, "run "+flags); fmt.Sprintf("%.9f", got.SimulatedMs/got.RealMs) != fmt.Sprintf("%.9f", got.EffectiveSpeed) {
			t.Errorf("%s is healthy, but its speed was corrected to %v", flags, got.EffectiveSpeed)
		}
	}
}

func TestThePictureOfASpiralHasItsAccumulatorSoar(t *testing.T) {
	path := filepath.Join(t.TempDir(), "spiral.svg")
	printed(t, "compare default unguarded --step-cost 20ms --plot", path)
	svg, _ := os.ReadFile(path)
	_, peaks, _ := strings.Cut(string(svg), ">Peaks<")
	spiral, rest, _ := strings.Cut(peaks, ">default (yours)<")
	if guarded, _, _ := strings.Cut(rest, ">Peaks<"); !strings.Contains(spiral, ">unguarded<") || !strings.Contains(spiral, " s<") || !strings.Contains(guarded, ">250 ms<") {
		t.Errorf("want the spiral to peak in seconds, above the guard's 250 ms: %.2000s", peaks)
	}
}

func TestOneStepOfAMinuteIsAHitch(t *testing.T) {
	for _, spike := range []string{"59s", "60s"} {
		got := invoke(t.Context(), "run --step-cost 1ms --duration 120s --expect dropped_ms<100 --spike "+spike)
		if got.code != 1 || !strings.Contains(got.stdout, "guard-holding") || !strings.Contains(got.stdout, "in 120 s") {
			t.Errorf("%s: %+v", spike, got)
		}
	}
}

func TestAForecastThatTheSameLoadDisprovesIsNotTheWorstVerdict(t *testing.T) {
	got := decoded[study.Result](t, "run --preset unguarded --hz 30 --vsync --fps 60 --step-cost 32.45ms --draw-cost 6.45ms --duration 600s")
	if got.LongestFrameMs > 267 || got.WorstVerdict != history.KeepingUp && got.WorstVerdict != history.CatchingUp {
		t.Errorf("%s, with frames of up to %v ms", got.WorstVerdict, got.LongestFrameMs)
	}
}

func TestWhatACheckPassesAndWhyItFails(t *testing.T) {
	const spiral = "--preset unguarded --step-cost 50ms --duration 1h "
	for flags, reason := range map[string]string{
		"--expect p99_frame_ms<20 --expect findings=0 --expect lost_frames=0": "",
		"--fps 30 --expect p99_frame_ms<20":                                   "p99_frame_ms is 33.3",
		"--preset per-frame --fps 144 --expect findings=0":                    "findings is 1: speed-follows-fps",
		"--stall 2s --duration 1s --expect longest_frame_ms<500":              "showed in no frame",
		"--stall 2s --duration 500ms --expect longest_frame_ms<500":           "showed in no frame",
		"--stall 100ms --stall-every 1s --expect longest_frame_ms<500":        "",
		spiral + "--expect dropped_ms<100":                                    "given up",
		spiral + "--expect dropped_ms<100 --expect verdict=spiral":            "",
	} {
		if got := invoke(t.Context(), "run "+flags); (got.code == 0) != (reason == "") || got.code > 1 || !strings.Contains(got.stderr, reason) {
			t.Errorf("%s: exit %d and %q; want %q", flags, got.code, got.stderr, reason)
		}
	}
}

func TestAFrameThatMissedOneRefreshIsAHitchOnAnyDisplay(t *testing.T) {
	for usual, long := range map[string]string{"16.667": "28", "2.778": "5.556"} {
		path := scratchFile(t, "frames.txt", strings.Repeat(usual+"\n", 50)+long+"\n"+usual+"\n")
		if got := decoded[struct{ Hitches []hitchSummary }](t, "inspect", path).Hitches; len(got) != 1 || got[0].Frame != 51 {
			t.Errorf("%s ms among frames of %s: %+v", long, usual, got)
		}
	}
}

func TestJitterUnderVsyncSaysWhyTheFrameRateHalves(t *testing.T) {
	got := invoke(t.Context(), "run --vsync --jitter 100us")
	wantIn(t, got.stdout, "Frames 301")
	wantIn(t, got.stderr, "every frame misses its refresh")
}

func TestFindingsLeadTheOutput(t *testing.T) {
	for line, want := range map[string][2]string{
		"run --hz 30 --fps 120 --latch=false":                                   {"presses-lost", "75% of frames"},
		"run --preset unguarded --capture testdata/whole-ms.txt":                {"coarse-clock", "104 of 3600 frames uneven, where exact times would give about 3"},
		"run --preset godot-default --capture testdata/44fps.txt --interp none": {"judder", "218 of 600 frames"},
		"inspect testdata/whole-ms.txt":                                         {"coarse-clock", "With steps at 60 Hz"},
		"inspect testdata/per-frame-144.csv":                                    {"speed-follows-fps", "240% speed"},
		"inspect testdata/per-frame-30.csv":                                     {"speed-follows-fps", "50% speed"},
		"inspect testdata/remainder-lost.csv":                                   {"remainder-lost", "Subtract the step"},
	} {
		text := printed(t, line)
		if wantIn(t, text, want[1]); !strings.HasPrefix(text, "Finding: "+want[0]) || strings.Count(text, "Finding:") != 1 {
			t.Errorf("%s: %s", line, text)
		}
		if got := decoded[struct {
			Findings []struct{ ID, Text, Fix string }
		}](t, line).Findings; len(got) != 1 || got[0].ID != want[0] || got[0].Fix == "" {
			t.Errorf("%s --json: %+v", line, got)
		}
	}
	for _, line := range []string{"run", "inspect testdata/44fps.txt", "inspect testdata/90hz.csv", "inspect testdata/cap-and-discard.csv"} {
		wantIn(t, printed(t, line+" --json"), `"findings": []`)
	}
}

func TestALogHasTheFindingsOfTheRunThatWroteIt(t *testing.T) {
	flags := []string{"--speed 2 --fps 144", "--speed 0.5", "--step-cost 1ms --draw-cost 60ms", "--step-cost 20ms"}
	for _, preset := range engine.Presets() {
		flags = append(flags, "--step-cost 1ms --jitter 1ms --stall 400ms --fps 144 --preset "+preset.Name)
	}
	path := filepath.Join(t.TempDir(), "log.csv")
	ids := func(r study.Result) (all string) {
		for _, f := range r.Findings {
			if f.ID != "judder" { // a log does not say whether its loop interpolates
				all += f.ID + " "
			}
		}
		return all
	}
	for _, f := range flags {
		want := ids(decoded[study.Result](t, "run --duration 4s "+f+" --csv", path))
		if got := ids(decoded[struct{ Loop study.Result }](t, "inspect", path).Loop); got != want {
			t.Errorf("%s: the log has %q, and the run %q", f, got, want)
		}
	}
}

func TestPairedPresentsAreDoubted(t *testing.T) {
	for pair, doubted := range map[string]bool{"20.5\n0.4\n": true, "22\n11\n": false} {
		path := scratchFile(t, "frames.txt", strings.Repeat(pair, 60))
		if got := invoke(t.Context(), "inspect", path); got.code != 0 || strings.Contains(got.stderr, "every other frame looks generated") != doubted {
			t.Errorf("%q: exit %d, %q", pair, got.code, got.stderr)
		}
	}
}

func TestAPrintedComparisonLeavesOutTheEnginesAndSaysSo(t *testing.T) {
	for flags, shown := range map[string]bool{"": false, "--engines": true, "--json": true, "unity": true, "--preset unity": true} {
		text := printed(t, "compare --duration 1s "+flags)
		if strings.Contains(text, "unity") != shown || strings.Contains(text, "--engines") != (flags == "" || flags == "--preset unity") {
			t.Errorf("%q: %s", flags, text)
		}
	}
	wantIn(t, printed(t, "compare per-frame --fps 144"), "Finding speed-follows-fps: per-frame")
}
