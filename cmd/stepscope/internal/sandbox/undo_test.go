package sandbox

import (
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

func TestUndoAndRedoWalkThroughEveryEdit(t *testing.T) {
	h := newHarness(t)
	states := []rig.Settings{h.Settings()}
	for _, edit := range [][2]string{{"max-steps", "3"}, {"preset", "unity"}, {"scene", "spring"}, {"step", "16.666667ms"}, {"step", "16.666668ms"}} {
		h.set(edit[0], edit[1])
		h.runFor(time.Second)
		states = append(states, h.Settings())
	}
	visit := func(move func(), want rig.Settings) {
		t.Helper()
		move()
		if h.frame(); h.rig.Settings() != want {
			t.Fatalf("got %+v, want %+v", h.rig.Settings(), want)
		}
	}
	for _, want := range slices.Backward(states[:len(states)-1]) {
		visit(h.Undo, want)
	}
	h.wantNotice("Undone", "Step cap 3 → 8")
	visit(h.Undo, states[0])
	h.wantNotice("Nothing to undo")
	for _, want := range states[1:] {
		visit(h.Redo, want)
	}

	h.Undo()
	if h.set("ghosts", "true"); len(h.undo.future) > 0 {
		t.Error("a new edit left something to redo")
	}
}

func TestADragIsOneUndoAndOneMark(t *testing.T) {
	h := newHarness(t)
	h.frame()
	for _, limit := range []string{"200ms", "150ms", "100ms"} {
		h.set("max-frame", limit)
		h.runFor(100 * ms)
	}
	if marks := h.Marks(); len(marks) != 1 || marks[0].Text != "MAX_FRAME 250ms → 100ms" {
		t.Errorf("the marks are %v", marks)
	}
	if h.Undo(); h.Settings().Clock.MaxFrame != 250*ms || len(h.undo.past) > 0 {
		t.Errorf("one undo leaves MAX_FRAME at %v", h.Settings().Clock.MaxFrame)
	}
}

func TestRescueSaysWhatItChangedAndIsOneUndo(t *testing.T) {
	h := newHarness(t, "max-frame=70ms", "max-steps=3", "step-cost=20ms")
	tuned := h.Settings()
	h.Rescue()
	h.wantNotice("MAX_FRAME 70ms → 250ms", "Step cap 3 → 8", "Step cost 20ms → 0", "Ctrl+Z")
	h.Rescue() // which has nothing left to change
	if h.Undo(); h.Settings() != tuned {
		t.Errorf("got %+v, want %+v", h.Settings(), tuned)
	}
}

func TestABadValueChangesNothing(t *testing.T) {
	h := newHarness(t)
	before := h.Settings()
	for _, text := range []string{"0", "NaN", "-5", "1e99", "%s%n##"} {
		if h.trySet("hz", text) == nil || h.Settings() != before || len(h.undo.past) > 0 {
			t.Errorf("a rate of %s was taken", text)
		}
	}
}
