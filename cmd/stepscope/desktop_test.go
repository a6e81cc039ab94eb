//go:build linux

package main

import (
	"cmp"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/harness/drive"
)

func (d *desk) x(program string, args ...string) string {
	d.Helper()
	out, err := d.display.Run(program, args...)
	d.must(err)
	return out
}

// resize replaces the display with one of another size.
func (d *desk) resize(size image.Point) {
	var err error
	d.display, err = drive.OpenDisplay(size)
	d.must(err)
	d.Cleanup(d.display.Close)
}

func TestShortcutsWorkOnAnyKeyboardLayout(t *testing.T) {
	// X's numbers for the places that these have on a US keyboard.
	const c, p, v, x, period = "54", "33", "55", "53", "60"
	for layout, stop := range map[string]string{"ru": "61", "gr": period, "fr": period} {
		t.Run(layout, func(t *testing.T) {
			d := newDesk(t)
			d.x("xdotool", "key", "50") // its keyboard takes a layout only once it has been used
			d.x("setxkbmap", layout)
			w := d.open("--max-steps=5", "--hz=50")
			w.Press(x)
			w.Await(frame{}, "a stall", stalled)

			w.Press(p)
			paused := w.Settle()
			w.Press(stop)
			w.Await(paused, "a single step", stepped)
			w.Settle()
			if steps := totalSteps(w.Frames()[paused.Number:]); steps != 1 {
				t.Errorf("%d steps since the pause, want 1", steps)
			}

			w.Click("max-steps field")
			w.Painted()
			w.Press("37+" + c)
			w.Until("the copy", func() bool { return strings.HasPrefix(w.Clipboard(), "5") })
			w.Click("hz field")
			w.Painted()
			w.Press("37+"+v, "Return")
			w.Await(paused, "the paste", func(f frame) bool { return f.Step == time.Second/5 })
		})
	}
}

// An input method would take the shortcuts for itself.
func TestTextInputIsOnOnlyInAField(t *testing.T) {
	d := newDesk(t)
	w := d.open()
	field := w.Find("max-steps field")
	if w.Paints()[0].Typing {
		t.Error("text input is on from the start")
	}

	// Stopped, the window finds the click and the text together, as after a hitch.
	w.Signal(syscall.SIGSTOP)
	w.ClickAt(field)
	w.Type("3")
	w.Signal(syscall.SIGCONT)
	w.AwaitPaint("text input", func(p drive.Paint) bool { return p.Typing })
	w.Press("Return")
	w.Await(frame{}, "the typed cap", capIs(3))
	w.AwaitPaint("the end of text input", func(p drive.Paint) bool { return !p.Typing })
}

func TestTheFirstWindowFollowsTheDisplay(t *testing.T) {
	for name, c := range map[string]struct {
		display, want image.Point
		dpi, flag     string
	}{
		"small":       {display: image.Pt(1024, 768), dpi: "96", want: image.Pt(1024, 576)},
		"at 125%":     {display: image.Pt(1920, 1080), dpi: "120", want: image.Pt(1600, 900)},
		"as was told": {display: image.Pt(1024, 768), dpi: "192", flag: "--size=1280x720", want: drive.Size},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, "last.png")
			d.resize(c.display)
			d.x("xprop", "-root", "-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: "+c.dpi)
			d.run(strings.Fields("--steps=1 --screenshot=last.png " + c.flag)...)
			d.wantPicture("last.png", c.want)
		})
	}
}

func TestTheWindowHasAnIcon(t *testing.T) {
	d := newDesk(t)
	d.open()
	if got := d.x("xprop", "-name", "Stepscope", "-len", "16", "-format", "_NET_WM_ICON", "32c", "_NET_WM_ICON"); !strings.Contains(got, "= 256, 256") {
		t.Errorf("xprop says %q", got)
	}
}

func TestEveryFileIsFinishedWhenTheDesktopGoes(t *testing.T) {
	for _, gone := range []string{"terminal", "display"} {
		t.Run(gone, func(t *testing.T) {
			d := newDesk(t, "run.json", "run.rec", "last.png")
			d.write("last.png", "older")
			w := d.open("--trace=run.json", "--record=run.rec", "--screenshot=last.png", "--size=640x480")
			w.Next(frame{}, 10)
			if gone == "terminal" {
				w.Signal(syscall.SIGHUP)
				w.Exit()
				d.wantPicture("last.png", image.Pt(640, 480))
			} else {
				d.display.Close()
				if w.Exit() != 1 || !strings.Contains(w.Messages(), "lost the connection") || d.read("last.png") != "older" {
					t.Errorf("exit %d with %q; want 1, the cause, and the older picture left alone", w.Exit(), w.Messages())
				}
			}
			d.wantTrace("run.json")
			if got := d.stepsim("replay", "run.rec"); !got.Matches || got.CutShort || got.Frames != len(w.Frames()) {
				t.Errorf("the CSV has %d frames, and the recording replays as %+v", len(w.Frames()), got)
			}
		})
	}
}

func TestAMinimisedWindowAddsNothingToTheGraphs(t *testing.T) {
	d := newDesk(t)
	w := d.open()
	d.wantRest(w, func() { w.Do("search", "--name", "^Stepscope$", "windowunmap") }, func() { w.Do("search", "--name", "^Stepscope$", "windowmap") })
}

// wantRest hides a window until its frames stop, and shows it again.
func (d *desk) wantRest(w *drive.Window, hide, show func()) {
	d.Helper()
	const rest = time.Second
	hide()
	var last int
	w.Until("the frames to stop", func() bool {
		last = len(w.Frames())
		return !w.Within(rest, func() bool { return len(w.Frames()) > last })
	})
	show()
	d.each(w.Next(frame{Number: last}, 5), "no frame that holds the time away", func(f frame) bool { return f.Real < rest })
}

func TestVSyncThatWaitsLateIsIdleAndOutlastsALapse(t *testing.T) {
	d := newDesk(t)
	mock := filepath.Join(t.TempDir(), "late_vsync.so")
	if out, err := exec.Command(cmp.Or(os.Getenv("CC"), "cc"), "-shared", "-fPIC", "-o", mock, "testdata/late_vsync.c").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	d.env = []string{"LD_PRELOAD=" + mock}
	w := d.start("--size=640x360")
	waitIsIdle := func(p drive.Paint) bool {
		return p.Pacing == "Vsync is on, at 60 Hz" && p.Split.Idle > 3*p.Split.Draw && p.Split.Idle > p.Split.Overlay
	}
	w.Next(frame{}, 90)
	w.AwaitPaint("the wait to count as idle", waitIsIdle)

	d.write("covered", "")
	w.AwaitPaint("a pacer", func(p drive.Paint) bool { return strings.HasPrefix(p.Pacing, "The driver ignores vsync") })
	d.must(os.Remove(filepath.Join(d.folder, "covered")))
	w.AwaitPaint("vsync to come back", waitIsIdle)
}
