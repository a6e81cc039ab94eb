//go:build linux

package main

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/harness/drive"
)

func awaitControl(w *drive.Window, name string, shown bool) {
	w.Until("a change in whether "+name+" is shown", func() bool {
		_, found := w.Look(name)
		return found == shown
	})
}

func TestTheTriggerOpensAStallsAccountAndKeysReachTheGraphs(t *testing.T) {
	w := newDesk(t).open()
	w.Press("t", "x")
	awaitControl(w, "next-event", true)
	w.Press("g")
	awaitControl(w, "Loop", false)
	w.Press("f")
	awaitControl(w, "next-event", false)
	w.Quit()
}

func TestALogOpensWholeAndOneClickRerunsIt(t *testing.T) {
	d := newDesk(t, "game.csv")
	log := "real_ms,steps,accumulator_ms,step_ms,step_cost_ms,dropped_ms\n20,1,0,20,1,0\n60,3,0,20,3,0\n20,1,0,20,1,0\n"
	d.must(os.WriteFile(filepath.Join(d.folder, "game.csv"), []byte(log), 0o666))
	w := d.open("game.csv")
	awaitControl(w, "show-all", true)
	w.Click("Play it as a workload")
	awaitControl(w, "freeze", true)
	w.Quit()
	if frames := w.Frames(); len(frames) <= 3 || frames[1].Steps != 3 || frames[1].Real != 60*time.Millisecond {
		t.Errorf("want the log's frames and then the rerun's; got %+v", frames)
	}
}
