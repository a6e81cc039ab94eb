package main

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
	"github.com/stepscope/stepscope/loop/history"
)

type inspectedLoop struct {
	Loop  rig.Sums
	Model struct {
		Flags      []string
		Reproduces float64
	}
}

func TestYoursIsTheLogsOwnLoopAndDoesAsItDid(t *testing.T) {
	const accumulator = " --max-frame off --max-accum off --max-steps "
	for name, want := range map[string]struct{ flags, words string }{
		"90hz":            {"--hz 90" + accumulator + "off", "an accumulator at 90 Hz, with no guard seen. This reproduces 36 of 36 frames."},
		"cap-and-discard": {"--hz 60" + accumulator + "5 --overflow drop", "at most 5 steps a frame, the rest dropped"},
		"head-start":      {"--hz 50" + accumulator + "off", "an accumulator at 50 Hz"},
		"per-frame-144":   {"--preset per-frame", "one step a frame"},
		"per-frame-30":    {"--preset per-frame", "one step a frame"},
		"remainder-lost":  {"--preset reset", "reset to 0"},
	} {
		path := "testdata/" + name + ".csv"
		logged := decoded[inspectedLoop](t, "inspect "+path)
		if got := strings.Join(logged.Model.Flags, " "); got != want.flags || logged.Model.Reproduces != 1 {
			t.Errorf("%s: %+v, want %s", name, logged.Model, want.flags)
		}
		wantIn(t, printed(t, "inspect "+path), want.words)
		wantIn(t, printed(t, "compare default --workload "+path), want.words)

		yours := decoded[[]compare.Row](t, "compare default --workload "+path)[0]
		if !yours.Yours || math.Abs(yours.EffectiveSpeed/logged.Loop.EffectiveSpeed-1) > 0.05 || math.Abs(float64(yours.Frames)/float64(logged.Loop.Frames)-1) > 0.05 {
			t.Errorf("%s: yours is %+v, and the log %+v", name, yours.Result, logged.Loop)
		}
	}
	wantIn(t, printed(t, "compare default --workload testdata/90hz.csv", "--try", "--max-steps 3"), "custom (yours) 90", "default 60", "--max-steps 3 90")
}

func TestALoopThatNoRuleFitsIsComparedByItsMeasuredFigures(t *testing.T) {
	path := scratchFile(t, "odd.csv", "real_ms,steps,accumulator_ms,dropped_ms,step_ms,adjusted_ms,step_cost_ms\n"+
		strings.Repeat("20,3,0,0,10,-10,3\n20,0,0,20,10,0,0\n20,0,0,20,10,0,0\n", 30))
	if yours := decoded[[]compare.Row](t, "compare default --workload "+path)[0]; yours.EffectiveSpeed != 0.5 || yours.Frames != 90 {
		t.Errorf("%+v", yours)
	}
	got := invoke(t.Context(), "compare default --workload "+path)
	wantIn(t, got.stdout, "Its loop: none that the scope knows")
	wantIn(t, got.stderr, `warning: no known rule`, `"yours" has the measured figures`, "a loop that the game does not have")
	wantIn(t, invoke(t.Context(), "compare default --hz 30 --workload "+path).stderr, "every row is for a loop", "90 frames at 50.0% speed")
}

func TestRunKeepsToItsFlagsAndSaysIfTheLogsRateWasAnother(t *testing.T) {
	const run = "run --workload testdata/cap-and-discard.csv"
	if got := decoded[rig.Sums](t, run+" --hz 30"); got.Frames < 220 || got.Frames > 260 { // though its first frame is next to 0
		t.Errorf("%+v", got)
	}
	wantIn(t, invoke(t.Context(), run+" --hz 30").stderr, "the log ran at 60 Hz", "at 30 Hz", "--max-steps 5 --overflow drop")
	if got := invoke(t.Context(), run); got.stderr != "" {
		t.Errorf("at the log's own rate: %s", got.stderr)
	}
}

func TestAttachAndInspectAgreeOnAGameThatDropsAtItsCap(t *testing.T) {
	for _, c := range []struct {
		declares string
		keeps    bool // the fraction of a step
	}{{`say "has max-steps 5"; `, true}, {`say "has max-steps 5"; `, false}, {"", true}, {"", false}} {
		t.Chdir(t.TempDir())
		script := `exec 3<>"/dev/tcp/${STEPSCOPE/://}"; say() { printf '%s\n' "$@" >&3; }; say "stepscope-probe 1 pong" "has step 10000000"; ` + c.declares
		for real, owed, frame := 10, 0, 0; frame < 60; frame++ { // in ms, with steps that cost 13
			steps := min((owed+real)/10, 5)
			if owed += real - 10*steps; owed >= 10 && c.keeps {
				owed %= 10
			} else if owed >= 10 {
				owed = 0
			}
			script += fmt.Sprintf(`say "frame %d000000 %d %d000000 %d000000"; `, real, steps, owed, 13*steps)
			real = 13 * steps
		}
		const words = "Its loop: an accumulator at 100 Hz, at most 5 steps a frame, the rest dropped. This reproduces 60 of 60 frames."
		live := scripted(t, "--csv log.csv --expect worst_verdict=guard-holding --expect verdict=guard-holding", script)
		if wantIn(t, live.stdout, words); live.code != 0 {
			t.Errorf("%+v: %+v", c, live)
		}
		wantIn(t, printed(t, "inspect log.csv"), words)
		if got := decoded[inspectedLoop](t, "inspect log.csv").Loop; got.Verdict != history.GuardHolding || got.WorstVerdict != history.GuardHolding {
			t.Errorf("%+v: %+v", c, got)
		}
	}
}
