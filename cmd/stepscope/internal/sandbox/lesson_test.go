package sandbox

import (
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/sim/experiment"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

func TestTheFirstLessonOpensOnlyWhereItIsTrue(t *testing.T) {
	for flag, want := range map[string]bool{"fps=144": true, "bodies=9": true, "step-cost=1ms": false, "hz=30": false, "scene=jump": false, "frames=16": false} {
		if e, _, ok := newHarness(t, flag).Lesson(); ok != want || ok && e.Name != "spiral" {
			t.Errorf("with %s the lesson is %q", flag, e.Name)
		}
	}
}

func TestEveryLessonGoesForwardAndBack(t *testing.T) {
	for _, e := range experiment.All() {
		h := newHarness(t, "max-steps=3")
		before := h.Settings()
		h.StartLesson(e)
		h.frame()
		if h.Undo(); h.Settings() != before {
			t.Errorf("%s: undo gives %+v", e.Name, h.Settings())
		}
		h.StartLesson(e)
		visit := func(step int) {
			h.GoToStep(step)
			h.frame()
			got, at, _ := h.Lesson()
			want := e.At(step, settings.Windowed().Settings)
			if got.Name != e.Name || at != step || h.Settings() != want || (h.Sides() != nil) != (e.Steps[step].Beside != nil) {
				t.Errorf("%s, step %d: it is at step %d of %q, with %d sides", e.Name, step, at, got.Name, len(h.Sides()))
			}
		}
		for step := range e.Steps {
			visit(step)
		}
		for step := len(e.Steps) - 2; step >= 0; step-- {
			visit(step)
		}
	}
}

func TestClosingALessonLeavesItsLoopRunning(t *testing.T) {
	h := newHarness(t)
	h.GoToStep(1)
	h.frame()
	h.CloseLesson()
	if _, _, ok := h.Lesson(); ok || h.Settings().Load == (rig.Load{}) {
		t.Errorf("the load is %+v", h.Settings().Load)
	}
}
