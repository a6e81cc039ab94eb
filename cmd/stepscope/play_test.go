//go:build linux

package main

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/harness/drive"
	"github.com/stepscope/stepscope/world"
)

// seenKeys reads from a recording, finished or not, what the steps saw: which
// keys the latest held, and how often each was pressed.
func (d *desk) seenKeys(name string) (held [world.Keys]bool, presses [world.Keys]int) {
	number := func(text string) int {
		n, err := strconv.Atoi(text)
		d.must(err)
		return n
	}
	// A line holds for every step up to the next line.
	var since int
	var pressed [world.Keys]int
	for line := range strings.Lines(d.read(name)) {
		fields := strings.Fields(line)
		if !strings.HasSuffix(line, "\n") || fields[0] != "keys" && fields[0] != "end" {
			continue
		}
		step := number(fields[1])
		for key := range held {
			presses[key] += pressed[key] * (step - since)
			if fields[0] == "keys" {
				held[key], pressed[key] = fields[2+3*key] == "1", number(fields[3+3*key])
			}
		}
		since = step
	}
	return held, presses
}

func (d *desk) awaitHeld(w *drive.Window, key world.Key, want bool) {
	w.Until("a step to see the key change", func() bool {
		held, _ := d.seenKeys("play.rec")
		return held[key] == want
	})
}

func TestPlayThroughAStallAndANewStepReplaysAtAnyRate(t *testing.T) {
	d := newDesk(t, "play.rec")
	w := d.open("--scene=platformer", "--record=play.rec")

	w.Do("keydown", "Right")
	d.awaitHeld(w, world.Right, true)
	w.Press("space", "x")
	w.Press("w")
	stall := w.Await(frame{}, "a stall", stalled)
	w.Do("keyup", "Right")
	d.awaitHeld(w, world.Right, false)

	w.Enter("hz", "125")
	w.Await(stall, "the new step", func(f frame) bool { return f.Step == 8*time.Millisecond })
	w.Settle()
	w.Do("keydown", "a")
	d.awaitHeld(w, world.Left, true)
	w.Press("Up")
	w.Await(w.Settle(), "a step", stepped)
	w.Quit()

	if _, presses := d.seenKeys("play.rec"); presses != [world.Keys]int{world.Left: 1, world.Right: 1, world.Jump: 3} {
		t.Errorf("the steps saw %v presses of left, right and jump; want 1, 1 and 3", presses)
	}
	played := d.stepsim("replay", "play.rec")
	if steps := totalSteps(w.Frames()); !played.Matches || played.CutShort || played.Steps != steps {
		t.Fatalf("the window ran %d steps, and they replay as %+v", steps, played)
	}
	for _, fps := range []string{"30", "60", "144"} {
		if got := d.stepsim("replay", "play.rec", "--fps", fps); !got.Matches || got.Hash != played.Hash {
			t.Errorf("at %s fps: %+v, want the hash %s", fps, got, played.Hash)
		}
	}
}

func TestOnlyKeysOutsideAFieldMoveThePlayer(t *testing.T) {
	for name, inField := range map[string]bool{"in a field": true, "outside": false} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, "play.rec")
			w := d.open("--scene=platformer", "--record=play.rec")
			if inField {
				w.Click("max-steps field")
				w.Type("xr.p")
			}
			w.Press("d", "a", "w", "space", "Left", "Right", "Up")
			w.Await(w.Settle(), "a step", stepped)
			w.Quit()

			frames := w.Frames()
			d.each(frames, "no hotkey to act", func(f frame) bool { return !stalled(f) && !edited(f) })
			idle := d.stepsim("run", "--scene=platformer", "--steps", strconv.Itoa(totalSteps(frames)))
			if still := d.stepsim("replay", "play.rec").Hash == idle.Hash; still != inField {
				t.Errorf("the player stood still: %v, want %v", still, inField)
			}
		})
	}
}

func TestLosingFocusReleasesKeys(t *testing.T) {
	d := newDesk(t, "play.rec")
	w := d.open("--scene=platformer", "--record=play.rec")
	w.Do("keydown", "d")
	d.awaitHeld(w, world.Right, true)
	w.Blur()
	d.awaitHeld(w, world.Right, false)
}

func TestTheWindowPlaysARecording(t *testing.T) {
	d := newDesk(t, "run.rec")
	recorded := d.stepsim("run", "--scene=tunnel", "--hz=50", "--steps=40", "--record=run.rec")
	w := d.open("--replay=run.rec")
	played := func(times int) {
		t.Helper()
		w.Until("the recording's end", func() bool { return totalSteps(w.Frames()) >= times*recorded.Steps })
		w.Next(w.Settle(), 5)
		if steps := totalSteps(w.Frames()); steps != times*recorded.Steps {
			t.Fatalf("ran %d steps, want %d", steps, times*recorded.Steps)
		}
	}
	played(1)
	w.Press("p") // or it would play on during the drag
	w.Click("Frames")
	slider := w.Find("Position slider")
	w.Drag(slider, slider.Sub(drive.Size.Div(4)))
	w.Settle()
	w.Press("p")
	played(2)
	w.Quit() // fails unless every hash matched
	d.each(w.Frames(), "the recording's step", func(f frame) bool { return f.Step == 20*time.Millisecond })
}
