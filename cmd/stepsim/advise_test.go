package main

import (
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/rig"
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
		"--scene swarm --bodies 10 --step-cost 25ms --duration 1s",
	} {
		cases = append(cases, strings.Fields(flags))
	}

	for _, args := range cases {
		advice := decoded[adviceJSON](t, "advise", args...)
		if got := decoded[rig.Result](t, "run", advice.Flags...); got != advice.Result {
			t.Errorf("%q: run %q gives %+v, want %+v", args, advice.Flags, got, advice.Result)
		}
		if got := decoded[rig.Result](t, "run", args...); got != advice.Current {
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
		"under 50 Hz", "Step rate: --hz 30 (change from 60)", "MAX_FRAME: --max-frame 250ms (keep)", "MAX_ACCUM:", "Step cap:", "Snap:",
		"never guard-holding advised 300 0 ms",
		"stepsim run --hz 30 --max-frame 250ms --max-accum auto --max-steps 2 --snap off --step-cost 20ms --fps 60 --duration 10s")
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
