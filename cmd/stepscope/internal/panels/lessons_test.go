package panels

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/experiment"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay"
)

func (d *desk) runFor(length time.Duration) {
	d.sandbox.SetFallbackRate(60) // two loops leave the pacing to a display
	for end := d.clock.Now() + length; d.clock.Now() < end; {
		d.frame()
	}
}

func (d *desk) next() {
	d.Apply(overlay.Edit{ID: d.view.Lesson.Next.ID})
	d.frame()
}

func TestTheFirstLessonSaysWhatHappensAndEndsSideBySide(t *testing.T) {
	d := newDesk(t)
	for step, want := range []history.Verdict{history.KeepingUp, history.GuardHolding, history.Spiral} {
		d.runFor(3 * time.Second)
		if got, l := d.view.History.Diagnose(), d.view.Lesson; got.Verdict != want || l.Step != step+1 || (l.Back.ID == "") != (step == 0) {
			t.Fatalf("at step %d the status is %q; want %v", l.Step, got, want)
		}
		d.next()
	}
	d.runFor(3 * time.Second)
	left, right := d.view.Sides[0], d.view.Sides[1]
	if left.History.Diagnose().Verdict != history.GuardHolding || right.History.Diagnose().Verdict != history.Spiral {
		t.Errorf("%s: %s; %s: %s", left.Label, left.History.Diagnose(), right.Label, right.History.Diagnose())
	}
	if d.next(); d.view.Lesson.Title != experiment.All()[1].Title || len(d.view.Sides) > 0 {
		t.Errorf("then comes %q, with %d sides", d.view.Lesson.Title, len(d.view.Sides))
	}
	d.Apply(overlay.Edit{ID: d.view.Lesson.Close.ID})
	if d.frame(); d.view.Lesson.Title != "" {
		t.Error("the lesson did not close")
	}
}

func TestASpiralIsCaughtWhileItRuns(t *testing.T) {
	d := newDesk(t)
	d.next()
	d.next()
	for _, c := range []struct {
		guard string
		want  history.Verdict
	}{{"max-steps", history.BacklogGrowing}, {"max-accum", history.GuardHolding}} {
		d.runFor(3 * time.Second)
		d.edit(c.guard, d.row(c.guard).(overlay.Number).On)
		if d.runFor(5 * time.Second); d.view.History.Diagnose().Verdict != c.want {
			t.Errorf("with %s the status is %q; want %v", c.guard, d.view.History.Diagnose(), c.want)
		}
	}
}

func TestTheBossLessonShowsTheLoopsControls(t *testing.T) {
	d := newDesk(t)
	d.show(framesName)
	d.edit("Lessons", "boss")
	d.frame()
	d.frame()
	if source := d.sandbox.Source().Name(); source != "Workload boss" || d.tab != loopName {
		t.Errorf("%s, on the %s tab; want the boss's workload, on %s", source, d.tab, loopName)
	}
}

func TestMaxAccumShowsTheValueThatItFollows(t *testing.T) {
	d := newDesk(t)
	for _, maxFrame := range []string{settings.Off, "100ms"} {
		if d.edit("max-frame", maxFrame); d.row("max-accum").(overlay.Number).Text != maxFrame {
			t.Errorf("with MAX_FRAME %s it shows %s", maxFrame, d.row("max-accum").(overlay.Number).Text)
		}
	}
}

func TestAMarkStartsFromTheValueThatTheControlShowed(t *testing.T) {
	d := newDesk(t)
	d.show(tuningName)
	want := "Stall length " + d.row("stall").(overlay.Number).Text + " → 6s"
	d.edit("stall", "6s")
	if marks := d.view.Marks; len(marks) != 1 || marks[0].Text != want {
		t.Errorf("the marks are %v; want %q", marks, want)
	}
}

func TestALessonSaysWhenTheMachineCannotDrawItsFrameRate(t *testing.T) {
	for drawing, warns := range map[time.Duration]bool{7 * time.Millisecond: false, 12 * time.Millisecond: true} {
		d := newDesk(t)
		d.edit("Lessons", "latch")
		for range 400 {
			d.clock.Wait(drawing)
			d.frame()
		}
		if strings.Contains(fmt.Sprint(d.view.Hint), "144 fps") != warns {
			t.Errorf("when drawing takes %v, the hint is %v", drawing, d.view.Hint)
		}
	}
}
