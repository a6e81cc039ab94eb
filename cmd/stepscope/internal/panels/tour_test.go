package panels

import (
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay"
)

// The README's first lesson, click for click.
func TestTheTourCatchesTheSpiral(t *testing.T) {
	d := newDesk(t)
	expect := func(want history.Verdict) {
		t.Helper()
		for end := d.clock.Now() + 5*time.Second; d.clock.Now() < end; {
			d.frame()
		}
		if got := d.view.History.Diagnose(); got.Verdict != want {
			t.Fatalf("the status is %q; want %v", got, want)
		}
	}
	tick := func(name string) { d.edit(name, d.row(name).(overlay.Number).On) }

	d.edit("make steps cost 20 ms", "")
	expect(history.GuardHolding)
	d.edit("switch every guard off", "")
	expect(history.Spiral)
	tick("max-steps")
	expect(history.BacklogGrowing)
	tick("max-accum")
	expect(history.GuardHolding)
}

func TestATickedMaxAccumThatDoesNothingSaysSo(t *testing.T) {
	d := newDesk(t)
	for _, maxFrame := range []string{settings.Off, "250ms"} {
		d.edit("max-frame", maxFrame)
		if note := d.row("max-accum").(overlay.Number).Note; (note != "") != (maxFrame == settings.Off) {
			t.Errorf("with MAX_FRAME %s, auto has the note %q", maxFrame, note)
		}
	}
}

func TestEveryPresetOffersToAttachAGame(t *testing.T) {
	d := newDesk(t)
	for _, preset := range engine.Presets() {
		if d.edit("preset", preset.Name); d.row("Attach your own game") == nil {
			t.Errorf("%s has no button", preset.Name)
		}
	}
}

func TestAMarkStartsFromTheValueThatTheControlShowed(t *testing.T) {
	d := newDesk(t)
	want := "Stall length " + d.row("stall").(overlay.Number).Text + " → 6s"
	d.edit("stall", "6s")
	if marks := d.view.Marks; len(marks) != 1 || marks[0].Text != want {
		t.Errorf("the marks are %v; want %q", marks, want)
	}
}
