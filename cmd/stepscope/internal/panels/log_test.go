package panels

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const bossLog = "../../../internal/source/workload/testdata/boss-default.csv"

func TestAWholeCaptureHasItsEnginesOwnSettings(t *testing.T) {
	d := newDesk(t, "preset=godot-default")
	d.must(os.WriteFile("game.csv", []byte("MsBetweenPresents\n20\n10\n"), 0o666))
	d.must(d.sandbox.OpenNow("game.csv"))
	d.frame()
	d.edit("Show it whole", "")
	for d.sandbox.Source().Simulated() { // it is stepped in the background
		d.frame()
	}
	d.frame()
	for _, id := range []string{"jitter-fix", "delta-smoothing", "step-cost"} {
		if d.row(id) == nil {
			t.Errorf("%s has no control", id)
		}
	}
}

func TestALogsLoopIsNamedOnTheFirstTab(t *testing.T) {
	d := newDesk(t)
	d.must(os.WriteFile("game.csv", []byte("real_ms,steps,accumulator_ms,dropped_ms,step_ms\n25,1,0,15,10\n30,1,0,20,10\n"), 0o666))
	d.must(d.sandbox.OpenNow("game.csv"))
	d.frame()
	if shown := fmt.Sprint(d.view.Columns); !strings.Contains(shown, "Its loop {One step a frame") {
		t.Error(shown)
	}
}

func TestALogThatDroppedTimeIsNotCalledSmooth(t *testing.T) {
	path, err := filepath.Abs(bossLog)
	d := newDesk(t)
	d.must(err)
	d.must(d.sandbox.OpenNow(path))
	if d.frame(); !d.view.AnimationUnknown {
		t.Error("its column of zeros is shown as measured")
	}
}
