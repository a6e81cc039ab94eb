package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

func bossLogPath(name string) string {
	return "../internal/source/workload/testdata/boss-" + name + ".csv"
}

// loggedRun returns a run's result and the path of its log.
func loggedRun(t *testing.T, flags string) (rig.Sums, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "log.csv")
	return decoded[rig.Sums](t, "run "+flags+" --csv", path), path
}

func TestInspectGivesALogTheResultOfTheRunThatWroteIt(t *testing.T) {
	for _, flags := range []string{
		"--step-cost 20ms --stall 800ms", "--preset unguarded --step-cost 18ms", "--preset frame-clamp --step-cost 40ms",
		"--hz 120 --fps 50 --speed 2 --jitter 5ms", "--timestep variable --stall 1s",
	} {
		want, path := loggedRun(t, flags)
		if got := decoded[inspection](t, "inspect", path).Loop; got == nil || got.Sums != want {
			t.Errorf("%s:\n got %+v\nwant %+v", flags, got, want)
		}
	}
	_, path := loggedRun(t, "--hz 120 --max-steps 3 --overflow drop --stall 1s")
	wantIn(t, printed(t, "inspect", path), "Its loop: an accumulator at 120 Hz", "As flags --hz 120 --max-frame 250ms --max-accum auto --max-steps 3 --overflow drop", "Step costs none")
}

func TestInspectListsASpiralAsOneEpisode(t *testing.T) {
	got := decoded[inspection](t, "inspect", bossLogPath("unguarded"))
	if got.HitchCount != 23 || *got.EpisodeCount != 6 || len(got.Hitches) != 6 {
		t.Fatalf("%+v, want 23 hitches in 6 episodes: the load, the spiral and four spikes", got)
	}
	if spiral := got.Hitches[1]; spiral.Frame != 303 || spiral.Episode.FirstFrame != 290 || spiral.Episode.Frames != 16 || spiral.Episode.MostSteps != 43 {
		t.Errorf("the spiral is %+v, %+v", spiral, spiral.Episode)
	}
	wantIn(t, printed(t, "inspect", bossLogPath("unguarded")), "in 6 episodes", "Went into a spiral", "frames 290 to 305 714 ms 6.031 s 3.99 s 43 0 ms 99%")
}

func TestInspectSaysWhatACaptureCannotShow(t *testing.T) {
	path := scratchFile(t, "list.txt", "16.7\n16.6\n")
	if strings.Contains(printed(t, "inspect --json", path), "loop") {
		t.Error("a capture has a loop")
	}
	wantIn(t, printed(t, "inspect", path), "cannot be taken apart")
}

func TestInspectPlotsALogOrACapture(t *testing.T) {
	for path, wantSteps := range map[string]bool{bossLogPath("cap3"): true, scratchFile(t, "list.txt", "16.7\n90\n16.6\n"): false} {
		picture := filepath.Join(t.TempDir(), "run.svg")
		printed(t, "inspect", path, "--plot", picture)
		svg, err := os.ReadFile(picture)
		if err != nil || !strings.Contains(string(svg), "Frame time") || strings.Contains(string(svg), "step cap 3") != wantSteps {
			t.Errorf("%s: %v, or the wrong graphs", path, err)
		}
	}
	wantRefusal(t, "inspect "+bossLogPath("cap3")+" --plot run.gif", ".png or .svg")
}
