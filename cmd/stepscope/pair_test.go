//go:build linux

package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/harness/drive"
)

func guardedBesideSpiral(p drive.Paint) bool {
	return len(p.Sides) == 2 && strings.HasPrefix(p.Sides[0], "Guarded: Guard holding") && strings.HasPrefix(p.Sides[1], "Unguarded: Spiral")
}

func TestTheFirstLessonReachesGuardedBesideUnguardedInThreeClicks(t *testing.T) {
	w := newDesk(t).open()
	for _, button := range []string{"Make steps cost 20 ms", "Switch the guards off", "Show both side by side"} {
		w.Click(button)
	}
	w.AwaitPaint("guarded beside unguarded", guardedBesideSpiral)
	w.Quit()
}

func TestOneClickGivesTwoLoopsAndEitherCanBeEdited(t *testing.T) {
	w := newDesk(t).open()
	w.Click("Side by side")
	w.AwaitPaint("guarded beside unguarded", guardedBesideSpiral)
	w.Click("right side")
	w.Painted()
	w.Click("max-steps checkbox")
	w.AwaitPaint("the cap to catch the right side", func(p drive.Paint) bool {
		return strings.HasPrefix(p.Sides[0], "Guarded: ") && strings.HasPrefix(p.Sides[1], "Step cap only: Backlog growing")
	})
	w.Click("One loop")
	w.AwaitPaint("one loop", func(p drive.Paint) bool { return len(p.Sides) == 0 })
	w.Quit()
}

func TestTheFirstOfTwoLoopsWritesTheLogOfARunAlone(t *testing.T) {
	d := newDesk(t, "window.csv", "alone.csv")
	flags := []string{"--fps=60", "--step-cost=20ms", "--stall=300ms", "--duration=2s"}
	d.run(slices.Concat(flags, []string{"--try=--preset unguarded", "--csv=window.csv"})...)
	d.stepsim(slices.Concat([]string{"run", "--csv=alone.csv"}, flags)...)
	if got, want := d.read("window.csv"), d.read("alone.csv"); got != want || strings.Count(got, "\n") < 10 {
		t.Errorf("the window wrote\n%s\nwant\n%s", got, want)
	}
}

func TestABadTrySaysWhatIsAllowed(t *testing.T) {
	d := bareDesk(t)
	d.wantRefusal(2, []string{"--try=--hz 30", "--try=--hz 20"}, "2 times", "want one")
	d.wantRefusal(2, []string{"--try=--step-cost 1ms"}, "--step-cost", "outside --try")
	d.wantRefusal(2, []string{"--try=--hz 30", "--listen"}, "cannot run twice", "--workload")
}
