package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study"
)

// hitchRun drops 755 ms.
const hitchRun = "run --step 10ms --frames 25,1000,20"

func TestTheSummaryLeadsWithTheWholeRun(t *testing.T) {
	first, rest, _ := strings.Cut(printed(t, "run --step 10ms --fps 100 --stall 1s --duration 5s"), "\n")
	wantIn(t, first, "Whole run Needed a guard (guard-holding): 85.0% speed and 750 ms dropped, in 5 s of real time")
	wantIn(t, rest, "At the end Keeping up")
}

func TestAdjustedTimeIsShownUnlessItIsTooSmallToRead(t *testing.T) {
	for ms, shown := range map[float64]bool{0: false, 0.000004: false, -0.000004: false, -3: true, 250: true} {
		if got := fmt.Sprint(summaryRows(study.Result{Sums: rig.Sums{AdjustedMs: ms}})); strings.Contains(got, "Adjusted") != shown {
			t.Errorf("%v ms: %s", ms, got)
		}
	}
}

func TestAMetExpectationChangesNothing(t *testing.T) {
	got := invoke(t.Context(), hitchRun+" --expect dropped_ms=755 --expect worst_verdict<spiral")
	if want := invoke(t.Context(), hitchRun); got != want || got.code != 0 {
		t.Errorf("got %+v; want %+v", got, want)
	}
}

func TestAMissExitsOneAndStillLeavesEveryOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	got := invoke(t.Context(), hitchRun+" --expect dropped_ms<100 --expect frames=3 --expect most_steps<=4 --json --csv a.csv --plot a.svg")
	want := "stepsim: --expect dropped_ms<100 failed: dropped_ms is 755\nstepsim: --expect most_steps<=4 failed: most_steps is 8\n"
	if got.code != 1 || got.stderr != want || !json.Valid([]byte(got.stdout)) {
		t.Errorf("got %+v; want exit 1, JSON and %q", got, want)
	}
	for name, fragment := range map[string]string{"a.csv": "1000.000000", "a.svg": "755 ms dropped"} {
		text, _ := os.ReadFile(name)
		wantIn(t, string(text), fragment)
	}
}

func TestABadCheckIsRefusedBeforeTheRun(t *testing.T) {
	t.Chdir(t.TempDir())
	for flags, fragment := range map[string]string{
		"--expect droped_ms<1 --plot a.png": "the nearest is dropped_ms",
		"--expect verdict=fine":             "keeping-up < catching-up",
		"--plot a.pdf":                      ".png or .svg",
		"--plot no/a.png":                   "cannot write no/a.png",
		"--plot a.png --trace A.png":        "differ only in case",
	} {
		wantRefusal(t, "run --csv - --record a.rec "+flags, fragment)
	}
	if left, _ := filepath.Glob("*"); len(left) > 0 {
		t.Errorf("it left %q", left)
	}
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, syscall.EPIPE }

func TestAClosedPipeNeitherShortensNorHidesACheck(t *testing.T) {
	for _, output := range []string{"", "--json", "--csv -"} {
		var stderr strings.Builder
		root := rootCommand()
		root.SetOut(closedPipe{})
		root.SetErr(&stderr)
		code := cli.Run(t.Context(), root, strings.Fields("run --fps 100 --duration 200s --expect frames<20000 "+output))
		if code != 1 || !strings.HasSuffix(stderr.String(), "frames is 20000\n") {
			t.Errorf("%q: exit %d, %q", output, code, &stderr)
		}
	}
}
