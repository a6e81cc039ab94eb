//go:build linux

package main

import (
	"encoding/json"
	"image"
	"image/draw"
	"image/png"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/harness/drive"
)

func (d *desk) wantPicture(name string, size image.Point) {
	d.Helper()
	picture, err := png.Decode(strings.NewReader(d.read(name)))
	d.must(err)
	if picture.Bounds().Size() != size {
		d.Fatalf("%s is %v, want %v", name, picture.Bounds().Size(), size)
	}
	for y := range size.Y {
		if picture.At(size.X/2, y) != picture.At(0, 0) {
			return
		}
	}
	d.Errorf("%s is blank", name)
}

// pixels returns a part of a screenshot.
func (d *desk) pixels(name string, area image.Rectangle) []uint8 {
	d.Helper()
	shot, err := png.Decode(strings.NewReader(d.read(name)))
	d.must(err)
	part := image.NewNRGBA(area)
	draw.Draw(part, area, shot, area.Min, draw.Src)
	return part.Pix
}

func (d *desk) wantTrace(name string) {
	d.Helper()
	var trace struct{ TraceEvents []json.RawMessage }
	if err := json.Unmarshal([]byte(d.read(name)), &trace); err != nil || len(trace.TraceEvents) == 0 {
		d.Errorf("%s has %d events: %v", name, len(trace.TraceEvents), err)
	}
}

func TestExportsNeverOverwrite(t *testing.T) {
	older := []string{"stepscope-frames.csv", "stepscope-trace.json", "stepscope.png", "stepscope-recording.rec"}
	d := newDesk(t, append(older, "stepscope-frames-2.csv", "stepscope-trace-2.json", "stepscope-2.png", "stepscope-recording-2.rec")...)
	for _, name := range older {
		d.write(name, "older")
	}
	w := d.open()
	w.Click("Files")
	for _, button := range []string{"Frames as CSV", "Frames as a Perfetto trace", "Screenshot", "Start recording"} {
		w.Click(button)
		w.Settle()
	}
	w.Quit()

	for _, name := range older {
		if d.read(name) != "older" {
			t.Errorf("%s was overwritten", name)
		}
	}
	d.wantPicture("stepscope-2.png", drive.Size)
	d.wantTrace("stepscope-trace-2.json")
	if got := d.stepsim("replay", "stepscope-recording-2.rec"); !got.Matches || got.CutShort {
		t.Errorf("the recording replays as %+v", got)
	}
	rows := strings.Fields(d.read("stepscope-frames-2.csv"))
	last, err := drive.ParseFrame(rows[0], rows[len(rows)-1])
	if d.must(err); last != w.Frames()[len(rows)-2] {
		t.Errorf("the exported frames end in %+v, and --csv has %+v there", last, w.Frames()[len(rows)-2])
	}
}

func TestSettingsAreSavedAndLoaded(t *testing.T) {
	d := newDesk(t, "stepscope.toml", "bad %s##.toml")
	d.write("stepscope.toml", "# older\n")
	d.write("bad %s##.toml", "max-steps = 2\nhz = 0\n")
	w := d.open("--max-steps=5", "--hz=50")
	w.Click("Files")

	for _, button := range []string{"Save", "Files", "Save"} {
		w.Click(button)
		if w.Settle(); d.read("stepscope.toml") != "# older\n" {
			t.Fatal("the file was replaced without a second click straight after the first")
		}
	}
	w.Click("Replace it")
	w.Until("the file to be replaced", func() bool { return d.read("stepscope.toml") != "# older\n" })

	w.Quit()
	w = d.open()
	w.Click("Files")
	w.Click("Load")
	saved := func(f frame) bool { return f.MaxSteps == 5 && f.Step == 20*time.Millisecond }
	w.Await(frame{}, "the saved settings", saved)

	w.Painted() // the lesson closes, and the controls move up
	w.Enter("Settings file", "bad %s##.toml")
	w.Click("Load")
	w.Until("a refusal that names the file", func() bool { return strings.Contains(w.Messages(), "bad %s##.toml") })
	d.each(w.Next(w.Settle(), 1), "the settings as they were", saved)
}

func TestSettingsAreCopied(t *testing.T) {
	d := newDesk(t)
	w := d.open("--max-steps=5")
	for _, c := range []struct{ tab, button, want string }{{"Files", "As a command line", "--max-steps"}, {"Code", "Copy", "MAX_STEPS = 5"}} {
		w.Click(c.tab)
		w.Click(c.button)
		w.Until(c.want+" on the clipboard", func() bool { return strings.Contains(w.Clipboard(), c.want) })
	}
}

func TestCtrlCFinishesEveryFile(t *testing.T) {
	d := newDesk(t, "run.json", "run.rec", "last.png")
	w := d.open("--trace=run.json", "--record=run.rec", "--screenshot=last.png", "--size=640x480")
	w.Next(frame{}, 10)
	w.Quit()

	d.wantTrace("run.json")
	d.wantPicture("last.png", image.Pt(640, 480))
	if got := d.stepsim("replay", "run.rec"); !got.Matches || got.CutShort || got.Frames != len(w.Frames()) {
		t.Errorf("the CSV has %d frames, and the recording replays as %+v", len(w.Frames()), got)
	}
}
