package main

import (
	"encoding/csv"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

const slowPhase = "[[phase]]\nfor = \"2s\"\nstep-cost = \"20ms\"\n"

func TestAFileOfPhasesEndsTheRun(t *testing.T) {
	path := scratchFile(t, "game.toml", slowPhase)
	saved := scratchFile(t, "saved.toml", "step-cost = \"0ms\"\n")
	for flags, slow := range map[string]bool{"": true, "--config " + saved: true, "--step-cost 0": false, "--step-cost 4ms": false} {
		if got := decoded[rig.Sums](t, "run "+flags+" --workload", path); got.Steps != 120 || (got.DroppedMs > 0) != slow {
			t.Errorf("%q: %+v, want 120 steps, and time dropped to be %t", flags, got, slow)
		}
	}
}

func TestAWorkloadThatCannotBePlayedIsRefused(t *testing.T) {
	good, bad := scratchFile(t, "game.toml", slowPhase), scratchFile(t, "bad.toml", slowPhase+slowPhase+`stall = "soon"`)
	for _, command := range []string{"run", "compare", "advise"} {
		wantRefusal(t, command+" --workload "+bad, "bad.toml", "phase 2", "stall = soon")
	}
	wantRefusal(t, "run --workload missing.toml", "missing.toml", "no such file")
	wantRefusal(t, "run --frames 17 --workload "+good, "one or the other")
	wantRefusal(t, "run --capture "+good, "give it as --workload")
	wantRefusal(t, "run --stream game.exe --workload "+good, "no streams")
	wantRefusal(t, "run --workload "+scratchFile(t, "log.csv", "frame,real_ms,steps,step_ms,step_cost_ms\n1,16,1,16,4\n"), "log.csv", "column, which a log needs")
}

func TestALogBringsItsFrameRateButNotItsClock(t *testing.T) {
	_, path := loggedRun(t, "--fps 144 --hz 120 --max-steps 2 --step-cost 2ms --stall 1s")
	if got := decoded[rig.Sums](t, "run --workload", path); got.MostSteps != 8 || math.Abs(float64(got.Frames)-9*144) > 10 {
		t.Errorf("%+v, want the default cap, at 144 fps", got)
	}
	if got := decoded[rig.Sums](t, "run --fps 30 --workload", path); math.Abs(float64(got.Frames)-9*30) > 5 {
		t.Errorf("%+v, want 30 fps", got)
	}
}

func TestACaptureAsAWorkloadPlaysAsItIsAndSaysSo(t *testing.T) {
	_, costless := loggedRun(t, "--frames 17,90,17")
	for _, path := range []string{costless, scratchFile(t, "list.txt", "17\n90\n17\n")} {
		got := invoke(t.Context(), "run --workload", path)
		wantIn(t, got.stdout, "in 124 ms of real time")
		if wantIn(t, got.stderr, "has no step costs"); strings.Count(got.stderr, "\n") != 1 {
			t.Errorf("stderr %q, want one line", got.stderr)
		}
	}
}

func TestVsyncRoundsACaptureUpToOnePeriodAndNamesIt(t *testing.T) {
	unsynced := scratchFile(t, "unsynced.txt", "11.1\n12.5\n13.9\n30.2\n12.0\n10.4\n12.9\n")
	synced := scratchFile(t, "synced.txt", "8.31\n8.36\n16.71\n8.3\n8.33\n8.35\n8.34\n")
	for _, c := range []struct {
		flags, named string
		period       float64
		periods      string
	}{
		{"--capture " + unsynced, "(75 Hz, a common display", 1000.0 / 75, "1 1 2 3 1 1 1"},
		{"--capture " + unsynced + " --fps 50", "(50 Hz, from --fps)", 20, "1 1 1 2 1 1 1"},
		{"--capture " + unsynced + " --fps 100 --step-cost 14ms", "of 10 ms", 10, "2 2 2 4 5 5 5"},
		{"--capture " + synced, "the display that the frames show", 8.33, "1 1 2 1 1 1 1"},
	} {
		got := invoke(t.Context(), "run --vsync --csv - "+c.flags)
		wantIn(t, got.stderr, c.named)
		rows, err := csv.NewReader(strings.NewReader(got.stdout)).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		var periods []string
		for _, row := range rows[1:] {
			length, _ := strconv.ParseFloat(row[1], 64)
			periods = append(periods, strconv.FormatFloat(length/c.period, 'g', 3, 64))
		}
		if text := strings.Join(periods, " "); text != c.periods {
			t.Errorf("%s: frames of %s periods, want %s", c.flags, text, c.periods)
		}
	}
}

func TestAFlagGivenTwiceIsWarnedOf(t *testing.T) {
	a, b := scratchFile(t, "a.toml", "hz = 30\n"), scratchFile(t, "b.toml", "hz = 120\n")
	got := invoke(t.Context(), "compare default --config "+a+" --config "+b)
	wantIn(t, got.stderr, "--config "+a+" is unused", "--try '--config "+a+"'")
	wantIn(t, invoke(t.Context(), "run --hz 30 --hz 120").stderr, "--hz 30 is unused, because --hz 120 comes after it")
	if got := invoke(t.Context(), "run --hz 30 --hz 30 --expect frames>1 --expect steps>1"); got.stderr != "" {
		t.Errorf("nothing is unused, yet: %s", got.stderr)
	}
}
