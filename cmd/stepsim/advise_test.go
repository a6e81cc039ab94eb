package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

func TestAdvisedFlagsReproduceTheResult(t *testing.T) {
	capture := scratchFile(t, "my game's.csv", twoStreams)
	config := scratchFile(t, "loop.toml", "hz = 90\nstep-cost = \"4ms\"\njitter = \"3ms\"\nfps = 45\n")
	cases := [][]string{
		{"--capture", capture, "--step-cost", "2ms"},
		{"--capture", capture, "--stream", "dwm", "--step-cost", "20ms", "--vsync"},
		{"--config", config},
	}
	for _, flags := range []string{
		"",
		"--preset monogame --fps 59.94 --vsync --step-cost 10ms --duration 40s",
		"--preset bullet --frames 16.4,16.934,1004.000001,17 --step-cost 1ms --draw-cost 2ms",
		"--jitter 9ms --seed 7 --stall 300ms --stall-every 2s --step-cost 3ms --throttle 1ms --steps 500",
		"--speed 100 --hz 10000 --frames 604800000,0,604800000",
		"--speed 0.01 --hz 1 --step-cost 60s --fps 0.01",
		"--frames 0",
		"--preset per-frame --fps 144 --step-cost 1ms",
		"--preset variable --step-cost 20ms",
		"--preset unity --fps 120 --interp none",
		"--preset godot-default --step-cost 20ms",
		"--preset unity --max-steps 5 --snap 60 --step-cost 9ms --spike-every 1s",
		"--preset phaser --fps 3 --step-cost 1ms",
		"--workload " + bossLog + " --step-cost 0",
		"--workload " + bossLog + " --fps 144 --speed 2 --hz 120",
		"--scene swarm --bodies 10 --step-cost 25ms --duration 1s",
	} {
		cases = append(cases, strings.Fields(flags))
	}

	for _, args := range cases {
		advice := decoded[adviceJSON](t, "advise", args...)
		if got := decoded[rig.Sums](t, "run", advice.Flags...); got != advice.Result.Sums {
			t.Errorf("%q: run %q gives %+v, want %+v", args, advice.Flags, got, advice.Result)
		}
		if got := decoded[rig.Sums](t, "run", args...); got != advice.Current.Sums && !slices.Contains(args, bossLog) {
			t.Errorf("%q: the current settings give %+v, not %+v", args, got, advice.Current)
		}
		for _, r := range advice.Recommendations {
			if strings.Contains(r.Reason, "NaN") || strings.Contains(r.Reason, "Inf") || !strings.HasSuffix(r.Reason, ".") {
				t.Errorf("%q: the reason for %s is %q", args, r.Flag, r.Reason)
			}
		}
	}
}

func TestAdviceOnAStepOverBudgetIsPlain(t *testing.T) {
	wantIn(t, printed(t, "advise --step-cost 20ms"),
		"The step is over budget: it costs 20 ms, and at 60 Hz it has only 16.7 ms. No loop setting fixes that",
		"under 50 Hz", "Step rate: --hz 40 (change from 60)", "Step cap:", "Keep: --max-frame 250ms, --max-accum auto = 250ms, --snap off",
		"never guard-holding advised 99.9% 0 ms",
		"stepsim run --hz 40 --max-frame 250ms --max-accum auto --max-steps 2 --snap off --step-cost 20ms --fps 60 --duration 10s")
}

func TestAdviceOnALogStartsFromItsOwnLoop(t *testing.T) {
	log := filepath.Join(t.TempDir(), "a.csv")
	printed(t, "run --hz 120 --max-steps 5 --step-cost 2ms --csv", log)
	wantIn(t, printed(t, "advise --capture", log), "Keep: --hz 120,", "--max-steps 5,", "--workload "+log)
	wantIn(t, printed(t, "advise --hz 90 --workload", log), "Keep: --hz 90,", "--max-steps 5,")
}

func TestAdviceOnABossFightHasShortFramesAndShowsTheOtherChoice(t *testing.T) {
	advice := decoded[adviceJSON](t, "advise --workload "+bossLog)
	frames := columnsOf(t, printed(t, "run --csv -", advice.Flags...))["real_ms"]
	slices.Sort(frames)
	if p99 := frames[len(frames)*99/100]; p99 >= 100 || advice.Current.DroppedMs != 0 {
		t.Errorf("%q has a 99th percentile frame of %v ms, from %+v", advice.Flags, p99, advice.Current)
	}
	wantIn(t, advice.TradeOff, "--max-frame 1s drops 0 ms instead of")
}

func TestAnEnginesAdviceIsPrintedAsItsUsersEnterIt(t *testing.T) {
	text := printed(t, "advise --preset unity --step-cost 22ms --stall 1s")
	wantIn(t, text, "Fixed Timestep = 0.025 (change from 0.02)", "Maximum Allowed Timestep = ", "Unity has no step cap")
	if strings.Contains(text, "MAX_") || strings.Contains(text, "--max-steps") {
		t.Errorf("it names a setting that Unity lacks:\n%s", text)
	}
}

func TestACapturesWarningsAreInTheJSON(t *testing.T) {
	advice := decoded[adviceJSON](t, "advise --capture ../internal/source/capture/testdata/sampled.csv --step-cost 2ms")
	wantIn(t, strings.Join(advice.Warnings, " "), "sampl")
}

func TestThePrintedCommandCanBePasted(t *testing.T) {
	for arg, want := range map[string]string{
		"runs/jeu-é.csv": "runs/jeu-é.csv",
		"my game's.csv":  `'my game'\''s.csv'`,
		"$(reboot)":      "'$(reboot)'",
		"a\x1b'\n":       `$'a\x1b\'\n'`,
	} {
		if got := shellWord(arg); got != want {
			t.Errorf("%q is printed as %s, want %s", arg, got, want)
		}
	}
}

func TestALogsWarningsAreInTheJSON(t *testing.T) {
	log := printed(t, "run --step-cost 4ms --duration 2s --csv -")
	cutOff := scratchFile(t, "log.csv", log+"121")
	for _, flag := range []string{"--workload", "--capture"} {
		advice := decoded[adviceJSON](t, "advise "+flag, cutOff)
		wantIn(t, strings.Join(advice.Warnings, " "), "skipped 1 row")
	}
}
