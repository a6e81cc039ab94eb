package panels

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/study/advise"
	"github.com/stepscope/stepscope/overlay"
)

// listed returns the code on screen, and the guards whose lines can light.
func (d *desk) listed() (text string, guards []string) {
	for _, row := range slices.Concat(d.view.Columns...) {
		lines, _ := row.(overlay.Code)
		for _, line := range lines {
			if text += line.Text + "\n"; line.Guard != "" {
				guards = append(guards, line.Guard)
			}
		}
	}
	return text, guards
}

// awaitControl runs frames until work in the background has put a control on screen.
func (d *desk) awaitControl(id string) {
	d.t.Helper()
	for deadline := time.Now().Add(time.Minute); d.commands[id] == nil; d.frame() {
		if runtime.Gosched(); time.Now().After(deadline) {
			d.t.Fatalf("%s never came, in %+v", id, d.view.Columns)
		}
	}
}

func TestTheCodeFollowsTheSettingsAndTheLanguage(t *testing.T) {
	d := newDesk(t, "max-accum=off")
	d.show(codeName)
	d.edit("Language", "Lua")
	if text, guards := d.listed(); !strings.Contains(text, "local MAX_STEPS = 8 ") || !slices.Equal(guards, []string{"max-frame", "max-steps"}) {
		t.Errorf("lines for %q in\n%s", guards, text)
	}
	d.show(loopName)
	d.edit("max-steps", "3")
	d.show(codeName)
	if text, _ := d.listed(); !strings.Contains(text, "local MAX_STEPS = 3 ") {
		t.Errorf("after an edit:\n%s", text)
	}
}

func TestTheAdvisedCodeIsNotLitByTheLoopThatRuns(t *testing.T) {
	d := newDesk(t, "step-cost=20ms")
	d.show(adviceName)
	d.awaitControl("Show it as code")
	d.edit("Show it as code", "")
	if text, guards := d.listed(); !strings.Contains(text, "STEP = 0.025;") || guards != nil {
		t.Errorf("lines for %q in\n%s", guards, text)
	}
}

func TestAWarningNamesTheControlAndNotTheFlag(t *testing.T) {
	d := newDesk(t)
	advice, err := advise.For(t.Context(), settings.Headless())
	if err != nil {
		t.Fatal(err)
	}
	if text := fmt.Sprint(d.adviceRows(&advice)); !strings.Contains(text, "Set Step cost to") || strings.Contains(text, "--") {
		t.Error(text)
	}
}

func TestAClickOnAFindingExplainsItAndApplyEndsIt(t *testing.T) {
	d := newDesk(t, "preset=per-frame", "fps=144", "step-cost=1ms")
	d.awaitControl("Finding")
	d.edit(d.view.Finding.ID, "")
	if !slices.ContainsFunc(d.view.Columns[0], func(row overlay.Row) bool {
		text, _ := row.(overlay.Text)
		return strings.Contains(text.Text, "240% speed")
	}) {
		t.Fatalf("the click opened %+v", d.view.Columns)
	}
	d.awaitControl("Apply")
	d.edit("Apply", "")
	for range 200 {
		d.frame()
	}
	if d.view.Finding.Label != "" {
		t.Errorf("after Apply the status has %q", d.view.Finding.Label)
	}
}
