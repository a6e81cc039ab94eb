package panels

import (
	"errors"
	"image"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/filedialog"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay"
)

// desk is panels on virtual time, whose rows are read and edited but never drawn.
type desk struct {
	*Panels
	t     *testing.T
	clock rig.Virtual
	view  overlay.View
}

func (*desk) Poll() bool              { return false }
func (*desk) Repaint()                {}
func (*desk) Screenshot() image.Image { return nil }

// newDesk takes flags with no dashes, such as "step-cost=20ms".
func newDesk(t *testing.T, flags ...string) *desk {
	t.Helper()
	t.Chdir(t.TempDir())
	entries := []settings.Entry{{Name: "bodies", Text: "5"}, {Name: "fps", Text: "60"}}
	for _, flag := range flags {
		name, text, _ := strings.Cut(flag, "=")
		entries = append(entries, settings.Entry{Name: name, Text: text})
	}
	d := &desk{t: t}
	options, err := settings.Resolve(settings.Windowed(), entries)
	d.must(err)
	s, err := sandbox.New(t.Context(), options, &d.clock, sandbox.Terminal{Out: io.Discard, Err: io.Discard, Warn: func(string) {}})
	d.must(err)
	t.Cleanup(s.Close)
	d.must(s.Begin(d))
	d.Panels = New(s, &overlay.Overlay{})
	d.frame()
	return d
}

func (d *desk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) frame() {
	d.sandbox.Wait()
	d.sandbox.Update()
	d.Describe(&d.view)
}

func (d *desk) show(tab string) {
	d.tab = tab
	d.frame()
}

func (d *desk) edit(id, value string) {
	d.Apply(overlay.Edit{ID: id, Value: value})
	d.frame()
}

// controls returns the rows on screen that can be edited.
func (d *desk) controls() (rows []overlay.Row, controls []overlay.Control) {
	var visit func(...overlay.Row)
	visit = func(all ...overlay.Row) {
		for _, row := range all {
			var c overlay.Control
			switch r := row.(type) {
			case overlay.Line:
				visit(r...)
			case overlay.Button:
				c = r.Control
			case overlay.Field:
				c = r.Control
			case overlay.Menu:
				c = r.Control
			case overlay.Number:
				c = r.Control
			case overlay.Switch:
				c = r.Control
			case overlay.Position:
				c = r.Control
			}
			if c != (overlay.Control{}) {
				rows, controls = append(rows, row), append(controls, c)
			}
		}
	}
	visit(d.view.Toolbar...)
	visit(d.view.Hint...)
	visit(d.view.Lesson.Next, d.view.Lesson.Back, d.view.Lesson.Close)
	for _, tab := range d.view.Tabs {
		visit(tab)
	}
	for _, column := range d.view.Columns {
		visit(column...)
	}
	return rows, controls
}

// row returns the row with an ID, or nil.
func (d *desk) row(id string) overlay.Row {
	rows, controls := d.controls()
	for i, c := range controls {
		if c.ID == id {
			return rows[i]
		}
	}
	return nil
}

func TestNoTwoRowsOfATabShareACommand(t *testing.T) {
	d := newDesk(t)
	for _, tab := range tabs {
		d.show(tab.name)
		_, controls := d.controls()
		if len(controls) != len(d.commands) {
			t.Errorf("%s has %d controls and %d commands", tab.name, len(controls), len(d.commands))
		}
	}
}

func TestEverySettingWithALabelHasAControl(t *testing.T) {
	d, shown := newDesk(t, "preset=godot-default"), map[string]bool{}
	for _, preset := range []string{"godot-default", "default"} {
		d.show(loopName)
		d.edit("preset", preset)
		for _, tab := range tabs {
			d.show(tab.name)
			for id := range d.commands {
				shown[id] = true
			}
		}
	}
	for _, setting := range settings.All() {
		if setting.Label != "" && !shown[setting.Name] {
			t.Errorf("%s is on no tab", setting.Name)
		}
	}
}

func TestACheckboxRestoresTheExactValue(t *testing.T) {
	for name, value := range map[string]string{"max-frame": "333.333333ms", "max-accum": "auto", "snap": "59.94", "stall-every": "1.234567s"} {
		d := newDesk(t, name+"="+value)
		if d.row(name) == nil {
			d.show(tuningName)
		}
		before := d.sandbox.Settings()
		d.edit(name, settings.Off)
		if d.sandbox.Settings() == before {
			t.Fatalf("%s was not switched off", name)
		}
		if d.edit(name, d.row(name).(overlay.Number).On); !slices.Equal(settings.Describe(d.sandbox.Settings()), settings.Describe(before)) {
			t.Errorf("%s came back as %s, want %s", name, d.row(name).(overlay.Number).On, value)
		}
	}
}

func TestNoGuardIsCalledMaskedWhileTheStatusNamesIt(t *testing.T) {
	d := newDesk(t, "max-frame=1s", "max-accum=250ms", "stall=5s")
	var masked, named int
	for range 400 {
		d.frame()
		isMasked := strings.Contains(d.row("max-frame").(overlay.Number).Note, settings.NeverReached)
		isNamed := strings.Contains(d.view.History.Diagnose().String(), "MAX_FRAME")
		switch {
		case isMasked && isNamed:
			t.Fatalf("MAX_FRAME is masked under the status %q", d.view.History.Diagnose())
		case isMasked:
			masked++
		case isNamed:
			named++
		}
	}
	if masked == 0 || named == 0 {
		t.Errorf("it was masked in %d frames and named in %d; want some of each", masked, named)
	}
}

func TestTheLessonEndsOnceAFileIsOpened(t *testing.T) {
	d := newDesk(t)
	if d.view.Lesson.Title == "" {
		t.Fatal("there is no lesson")
	}
	d.must(os.WriteFile("game.csv", []byte("MsBetweenPresents\n20\n10\n"), 0o666))
	d.must(d.sandbox.OpenNow("game.csv"))
	d.frame()
	d.edit("Close it and go back to live frames", "")
	for d.clock.Now() < 20*time.Second { // past any notice
		if d.frame(); d.view.Lesson.Title != "" || d.view.Source != "Live" {
			t.Fatalf("at %v the lesson is back, or the source is %q", d.clock.Now(), d.view.Source)
		}
	}
}

func TestTheFirstScreenHasAboutTwentyControls(t *testing.T) {
	d := newDesk(t)
	if _, controls := d.controls(); len(controls)-len(d.view.Tabs) > 20 {
		t.Errorf("beside its tabs it has %d", len(controls)-len(d.view.Tabs))
	}
	for _, g := range history.Guards() {
		if row, _ := d.row(g.Key).(overlay.Number); row.Guard != g.Key {
			t.Errorf("%s has no control that lights", g.Name)
		}
	}
}

func TestTheKeysMenuListsAndCarriesOutEveryKey(t *testing.T) {
	d := newDesk(t)
	if items := d.row("Keys").(overlay.Menu).Items; len(items) != len(hotkeys) {
		t.Errorf("it has %d of %d", len(items), len(hotkeys))
	}
	if d.edit("Keys", pauseLabel); !d.sandbox.Paused() {
		t.Error("its Pause did not pause")
	}
}

func TestAControlTakesBackWhatItShows(t *testing.T) {
	d := newDesk(t)
	d.edit("hz", "50 Hz")
	d.show(tuningName)
	d.edit("overflow", d.row("overflow").(overlay.Menu).Items[1].Name)
	if c := d.sandbox.Settings().Clock; c.Step != 20*time.Millisecond || c.Overflow != loop.Drop {
		t.Errorf("the clock is %+v", c)
	}
}

func TestABrokenWorldIsNamedInTheStatus(t *testing.T) {
	for flags, broken := range map[[2]string]bool{{"scene=spring", "hz=10"}: true, {"scene=spring", "hz=240"}: false, {"scene=tunnel", "hz=2"}: true} {
		d := newDesk(t, flags[:]...)
		if d.runFor(4 * time.Second); (d.view.Finding.Label != "") != broken {
			t.Errorf("with %s the status adds %q", flags, d.view.Finding.Label)
		}
	}
}

func TestFramesGoOnUntilTheDialogAnswers(t *testing.T) {
	d := newDesk(t)
	d.must(os.WriteFile("game.csv", []byte("MsBetweenPresents\n20\n10\n"), 0o666))
	answers := make(chan filedialog.Answer, 1)
	d.opener.dialog = answers
	d.runFor(time.Second)
	answers <- filedialog.Answer{Path: "game.csv"}
	for d.view.Source == "Live" { // it is read in the background
		d.frame()
	}

	d.opener.dialog, d.tab = answers, loopName
	answers <- filedialog.Answer{Err: errors.New("no portal")}
	if d.frame(); d.row(pathLabel) == nil {
		t.Error("with no dialog, there is nowhere to type a path")
	}
}

func TestNoKeyHasTwoCommands(t *testing.T) {
	taken := map[Key]bool{}
	for _, h := range hotkeys {
		for _, key := range h.keys {
			if taken[key] {
				t.Errorf("%s is taken", h.keyName)
			}
			taken[key] = true
		}
	}
}

func TestOnlyLongDurationsAreShortened(t *testing.T) {
	for text, want := range map[string]string{
		"16.666666ms": "16.67ms", "6.944444ms": "6.944ms", "250ms": "250ms", "off": "off", "1000000000": "1000000000",
	} {
		if got := shorten(text); got != want {
			t.Errorf("shorten(%q) = %q, want %q", text, got, want)
		}
	}
}
