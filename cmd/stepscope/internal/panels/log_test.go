package panels

import (
	"os"
	"testing"
)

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
