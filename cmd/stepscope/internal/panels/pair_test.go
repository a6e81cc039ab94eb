package panels

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/overlay"
)

func (d *desk) titles() string { return d.view.Sides[0].Label + " | " + d.view.Sides[1].Label }

func TestEachSideIsNamedByHowItDiffers(t *testing.T) {
	for pair, want := range map[string]string{
		"Guarded and unguarded": "Guarded | Unguarded",
		"60 and 30 Hz":          "60 Hz | 30 Hz",
		"Interpolated and not":  "Interpolated | Not interpolated",
		"Fixed and variable":    "Fixed step | Variable step",
		"Yours and per-frame":   "Accumulator | One step a frame",
		"Yours and unity":       "Accumulator, 60 Hz | Unity, 50 Hz",
		"Yours and default":     "The same settings | The same settings",
	} {
		d := newDesk(t)
		if d.edit("Pairs", pair); d.titles() != want {
			t.Errorf("%s gives %q, want %q", pair, d.titles(), want)
		}
	}
}

func TestAClickOnASideGivesItTheControls(t *testing.T) {
	d := newDesk(t)
	d.edit("Side by side", "")
	d.Apply(overlay.Edit{ID: d.view.Sides[1].ID})
	if d.frame(); !d.view.Sides[1].Edited || d.view.History != d.view.Sides[1].History || d.row("max-steps").(overlay.Number).Text != "off" {
		t.Fatal("the controls are still the left side's")
	}
	if d.edit("max-steps", "3"); d.titles() != "Guarded | Step cap only" {
		t.Errorf("the titles are %q", d.titles())
	}
	if d.edit("One loop", ""); len(d.view.Sides) > 0 || d.row("max-steps").(overlay.Number).Text != "8" {
		t.Error("the left side did not go on alone")
	}
}

func TestEachSideHasItsOwnFinding(t *testing.T) {
	for lesson, want := range map[string]string{
		"per-frame": "Speed follows the frame rate",
		"latch":     "Key presses are lost or repeated",
		"spring":    "The spring blew up",
	} {
		d := newDesk(t)
		d.edit("Lessons", lesson)
		d.next()
		d.runFor(4 * time.Second)
		if fault, cure := d.view.Sides[0].Finding, d.view.Sides[1].Finding; fault != want || cure == want {
			t.Errorf("%s: the sides have %q and %q; want %q on the left alone", lesson, fault, cure, want)
		}
	}
}

func TestATabThatHidesTheSidesNamesTheOneThatItIsAbout(t *testing.T) {
	d := newDesk(t)
	d.edit("Side by side", "")
	d.edit("right side", "")
	d.runFor(time.Minute / 4) // for the notice of the pair's load to go
	if d.show(codeName); !strings.Contains(fmt.Sprint(d.view.Hint), "Unguarded") {
		t.Errorf("the hint is %v", d.view.Hint)
	}
}

func TestSideBySideOnALogPlaysItsGameTwice(t *testing.T) {
	path, err := filepath.Abs(bossLog)
	d := newDesk(t)
	d.must(err)
	d.must(d.sandbox.OpenNow(path))
	d.edit("Side by side", "")
	d.until("the sides", func() bool { return len(d.view.Sides) > 0 })
	if d.view.Source != "Workload boss-default.csv" || d.sandbox.Settings().Load.StepCost != 0 || d.tab != loopName {
		t.Errorf("the sides play %s, under %+v, on the %s tab", d.view.Source, d.sandbox.Settings().Load, d.tab)
	}
}

func TestEveryTabShowsWhileOneLoopsWorldIsBuilt(t *testing.T) {
	for _, tab := range tabs {
		d := newDesk(t, "bodies=10000")
		for d.edit("Side by side", ""); len(d.view.Sides) == 0; {
			d.frame()
		}
		d.show(tab.name)
		d.edit("One loop", "")
		if scene, _ := d.sandbox.World(); scene != nil || len(d.view.Columns) == 0 {
			t.Errorf("%s: want its rows, and no world yet", tab.name)
		}
		if kept := d.view.Sides[:2]; kept[0].History != nil || kept[1].History != nil {
			t.Error("the view keeps the closed loops' frames")
		}
	}
}
