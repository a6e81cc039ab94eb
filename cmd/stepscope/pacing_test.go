//go:build linux

package main

import (
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/harness/drive"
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

func TestAPacerStandsInForVSync(t *testing.T) {
	// Xvfb refuses vsync. The offscreen driver takes it and then ignores it.
	for _, driver := range []string{"x11", "offscreen"} {
		t.Run(driver, func(t *testing.T) {
			d := newDesk(t)
			d.env = []string{"SDL_VIDEODRIVER=" + driver}
			w := d.start("--size=640x480")
			// That a pacer keeps its rate is tested on virtual time.
			w.AwaitPaint("a pacer", func(p drive.Paint) bool { return strings.HasSuffix(p.Pacing, "a frame limiter aims for 60 fps") })
		})
	}
}

func TestTheSourceIsNamedAsAFileIsOpenedAndClosed(t *testing.T) {
	d := newDesk(t, "game.csv")
	d.write("game.csv", "MsBetweenPresents\n200\n200\n")
	w := d.open()
	w.Click("Frames")
	w.Enter("Open file", "game.csv")
	w.AwaitPaint("the capture", func(p drive.Paint) bool { return p.Source == "Capture game.csv" && strings.Contains(p.Pacing, "given") })
	w.Click("Close it and go back to live frames")
	w.AwaitPaint("live frames, with vsync", func(p drive.Paint) bool {
		return p.Source == "Live" && (strings.HasPrefix(p.Pacing, "Vsync") || strings.HasPrefix(p.Pacing, "The driver"))
	})
}
