//go:build linux

package main

import (
	"strings"
	"testing"
	"time"
)

const gameCapture = "Application,ProcessID,MsBetweenPresents\n" +
	"game.exe,1,100\nother.exe,2,5\ngame.exe,1,400\ngame.exe,1,50\nother.exe,2,5\ngame.exe,1,300\n"

// A busy machine can make a frame late, but nothing may make one early.
func TestListedAndCapturedFramesPaceTheWindow(t *testing.T) {
	for name, args := range map[string][]string{
		"listed":   {"--frames=100,400,50,300"},
		"captured": {"--capture=игра %s##.csv", "--stream=game.exe"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, "игра %s##.csv")
			d.write("игра %s##.csv", gameCapture)
			frames, due := d.run(args...), []time.Duration{100, 500, 550, 850}
			if len(frames) != len(due) {
				t.Fatalf("got %d frames, want %d", len(frames), len(due))
			}
			d.each(frames, "no frame before its time", func(f frame) bool { return f.Time >= due[f.Number-1]*time.Millisecond })
		})
	}
}

// wantNoFasterThan allows one period for the first frame having been late.
func (d *desk) wantNoFasterThan(fps time.Duration, frames []frame) {
	d.Helper()
	periods := time.Duration(len(frames) - 1)
	if took := frames[periods].Time - frames[0].Time; took < (periods-1)*(time.Second/fps) {
		d.Errorf("%d frames took %v, which is faster than %d fps", periods, took, fps)
	}
}

func TestAPacerStandsInForVSync(t *testing.T) {
	// Xvfb refuses vsync. The offscreen driver takes it and then ignores it.
	for _, driver := range []string{"x11", "offscreen"} {
		t.Run(driver, func(t *testing.T) {
			d := newDesk(t)
			d.env = []string{"SDL_VIDEODRIVER=" + driver}
			w := d.start("--no-overlay", "--size=640x480")
			if driver == "offscreen" {
				w.Next(frame{}, 31)
			}
			d.wantNoFasterThan(60, w.Next(w.Settle(), 30))
		})
	}
}

func TestTheFrameRateIsCappedLive(t *testing.T) {
	d := newDesk(t)
	w := d.open()
	w.Click("Frames")
	w.Enter("fps", "8")
	d.wantNoFasterThan(8, w.Next(w.Await(frame{}, "the cap", edited), 6))
}

func TestAnOpenedCaptureLoops(t *testing.T) {
	d := newDesk(t, "game.csv")
	d.write("game.csv", "MsBetweenPresents\n200\n200\n")
	w := d.open()
	w.Click("Frames")
	w.Enter("Open file", "game.csv")
	d.wantNoFasterThan(5, w.Next(w.Await(frame{}, "the capture", edited), 6))
}

func TestClosingACaptureFromAFlagBringsVSyncBack(t *testing.T) {
	d := newDesk(t, "game.csv")
	d.write("game.csv", "MsBetweenPresents\n"+strings.Repeat("30\n", 10_000))
	w := d.open("--capture=game.csv")
	w.Click("Frames")
	w.Click("Close it and go back to live frames")
	d.wantNoFasterThan(60, w.Next(w.Await(frame{}, "vsync to be switched on", edited), 30))
}
