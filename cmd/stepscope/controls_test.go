//go:build linux

package main

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/harness/drive"
)

func TestMouseChangesTheStepCap(t *testing.T) {
	d := newDesk(t)
	w := d.open()

	slider := w.Find("max-steps slider")
	w.Drag(slider, slider.Add(image.Pt(400, 0)))
	dragged := w.Await(frame{}, "the slider's highest cap", capIs(256))

	w.Enter("max-steps", "3")
	typed := w.Await(dragged, "the typed cap", capIs(3))

	w.Click("max-steps checkbox")
	off := w.Await(typed, "no cap", capIs(0))
	w.Click("max-steps checkbox")
	w.Await(off, "the cap that was switched off", capIs(3))

	w.Settle()
	w.Press("x")
	burst := w.Next(w.Await(off, "a stall", stalled), 1)
	d.each(burst, "a burst held to the new cap", func(f frame) bool { return f.Steps == 3 && f.Backlog > 0 })
}

func TestBadTypedValuesChangeNothing(t *testing.T) {
	d := newDesk(t)
	w := d.open()
	for _, text := range []string{"0", "NaN", "-5", "1e99", "%s%n##"} {
		w.Enter("hz", text)
		w.Settle()
	}
	w.Click("Scene")
	w.Enter("bodies", "1e12")
	w.Settle()

	// A good value shows that the bad ones before it have been read.
	w.Painted()
	w.Enter("hz", "50")
	if first := w.Await(frame{}, "an edit", edited); first.Step != 20*time.Millisecond {
		t.Errorf("a bad value made an edit: %+v", first)
	}
}

func TestKeysPauseStepAndResume(t *testing.T) {
	d := newDesk(t)
	w := d.open()
	w.Press("p")
	paused := w.Settle()
	w.Press("period")
	w.Settle()
	frames := w.Frames()[paused.Number:]
	if steps := totalSteps(frames); steps != 1 {
		t.Errorf("one single step ran %d", steps)
	}
	w.Press("p")
	w.Await(frames[len(frames)-1], "steps to resume", stepped)
}

func TestANoteMovesNoControl(t *testing.T) {
	d := newDesk(t)
	w := d.open()
	before := w.Find("step-cost")
	w.Enter("max-steps", "100") // which MAX_ACCUM masks
	w.Await(frame{}, "the cap", capIs(100))
	if w.Painted(); w.Find("step-cost") != before {
		t.Errorf("the row below moved from %v to %v", before, w.Find("step-cost"))
	}
}

func TestALargeWorldBuiltInTheBackgroundIsTheSameWorld(t *testing.T) {
	d := newDesk(t, "run.rec")
	w := d.open("--record=run.rec")

	before := w.Settle()
	w.Click("Scene")
	w.Enter("bodies", "50000")
	changed := w.Await(before, "the new world", edited)
	w.Press("r")
	w.Next(w.Await(changed, "the restart", edited), 5)
	w.Quit()

	if starts := strings.Count(d.read("run.rec"), " swarm 50000 1\n"); starts != 2 {
		t.Errorf("a world of 50,000 bodies started %d times, want 2", starts)
	}
	d.stepsim("replay", "run.rec") // fails on a hash that differs
}

// The panel's pixels are kept between frames, and must not outlast an edit.
func TestThePanelLooksTheSameAfterAnEditAsFromAFlag(t *testing.T) {
	d := newDesk(t, "edited.png", "flag.png", "default.png")
	const unlit = "--max-frame=60s" // however busy the machine is
	w := d.open(unlit, "--max-steps=256", "--screenshot=edited.png")
	w.Enter("max-steps", "64")
	w.ClickAt(drive.Nowhere)
	w.Next(w.Settle(), 3)
	w.Quit()
	d.run(unlit, "--max-steps=64", "--steps=3", "--screenshot=flag.png")
	d.run(unlit, "--steps=3", "--screenshot=default.png")

	panel := func(name string) []uint8 { return d.pixels(name, image.Rect(0, 350, 560, 720)) }
	if got := panel("edited.png"); !slices.Equal(got, panel("flag.png")) || slices.Equal(got, panel("default.png")) {
		t.Error("the panel does not show the new step cap as a fresh window does")
	}
}
