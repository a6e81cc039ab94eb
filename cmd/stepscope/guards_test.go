//go:build linux

package main

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/harness/drive"
)

const maxFrame = 250 * time.Millisecond

func guarded(f frame) bool {
	return f.MaxFrame == maxFrame && f.MaxAccum > 0 && f.MaxSteps == 8
}

// clamped is a long frame as the default guards should leave it.
func clamped(f frame) bool {
	return f.Steps == 8 && f.Dropped >= f.Real-maxFrame && f.Accumulator < maxFrame
}

// awaitStep waits until a long frame has many steps left.
func awaitStep(w *drive.Window) {
	w.AwaitPaint("a long frame's first steps", func(p drive.Paint) bool {
		var ran, owed int
		_, err := fmt.Sscanf(p.Status, "Step %d of %d", &ran, &owed)
		return err == nil && ran < owed/4
	})
}

func TestStallByKeyIsClamped(t *testing.T) {
	d := newDesk(t)
	w := d.open()
	w.Press("x")
	stall := w.Await(frame{}, "a stall", stalled)
	d.each(w.Next(stall, 1), "a clamped frame of 500 ms or more", func(f frame) bool { return f.Real >= 500*time.Millisecond && clamped(f) })
}

// With --duration, only the user can rescue it.
var spiral = []string{"--preset=unguarded", "--step-cost=20ms", "--duration=1h"}

func TestMaxFrameTypedIntoASpiralIsInForceWithinTwoFrames(t *testing.T) {
	d := newDesk(t)
	w := d.open(spiral...)
	w.Await(frame{}, "ten seconds of spiral", func(f frame) bool { return f.Time > 10*time.Second })
	w.Click("max-frame field")
	w.Press("ctrl+a")
	w.Type("100ms")
	w.Painted()

	awaitStep(w)
	before := len(w.Frames())
	w.Press("Return")
	inForce := w.Await(frame{}, "the MAX_FRAME", func(f frame) bool { return f.MaxFrame == 100*time.Millisecond })
	if inForce.Number > before+2 {
		t.Errorf("Enter came in frame %d, and MAX_FRAME in frame %d", before+1, inForce.Number)
	}
	d.each(w.Frames()[inForce.Number-2:][:1], "the frame before ended and clamped", func(f frame) bool { return f.Dropped > 0 })
}

func TestTickingGuardsCatchesASpiral(t *testing.T) {
	d := newDesk(t, "run.rec")
	w := d.open(append(spiral, "--record=run.rec")...)
	status := func(verdict string) {
		w.AwaitPaint(verdict, func(p drive.Paint) bool { return strings.HasPrefix(p.Verdict, verdict) })
	}
	status("Spiral")
	awaitStep(w)
	w.Click("max-steps checkbox")
	status("Backlog growing")
	w.Click("max-accum checkbox")
	status("Guard holding")
	w.Quit()
	d.stepsim("replay", "run.rec") // fails on a hash that differs
}

func TestEscEscapesASpiralAndCtrlZGoesBack(t *testing.T) {
	d := newDesk(t)
	w := d.open(spiral...)
	awaitStep(w)
	w.Press("Escape")
	rescued := w.Await(frame{}, "the guards", guarded)
	w.Await(rescued, "cheap steps and no backlog", func(f frame) bool { return f.Steps > 0 && f.StepCost < 20*time.Millisecond && f.Backlog == 0 })

	w.Press("ctrl+z")
	undone := w.Await(rescued, "no guards", capIs(0))
	w.Choose("Keys", "Redo")
	w.Await(undone, "the guards again", guarded)
}

// The driver gives up in less than a minute, so all this happens inside the one stall.
func TestTheOverlayWorksInAMinuteLongStall(t *testing.T) {
	d := newDesk(t, "stepscope.png", "stepscope-2.png")
	w := d.open("--stall=60s")
	w.AwaitPaint("the stall", func(p drive.Paint) bool {
		return strings.HasPrefix(p.Status, "Stalled: ") && strings.HasSuffix(p.Status, " of 60 s")
	})
	frames := len(w.Frames())

	w.Click("Files")
	for _, name := range []string{"stepscope.png", "stepscope-2.png"} {
		w.Click("Screenshot")
		w.Until(name, func() bool { return d.read(name) != "" })
	}
	world := image.Rect(0, 100, 560, 340)
	if !slices.Equal(d.pixels("stepscope.png", world), d.pixels("stepscope-2.png", world)) || len(w.Frames()) != frames {
		t.Error("the world moved during the stall")
	}
	d.wantPicture("stepscope.png", drive.Size)
	w.Quit()
}

func TestTimeSpentStoppedIsDropped(t *testing.T) {
	d := newDesk(t)
	// The load puts the stop among the steps, and it is long enough to pass for a spiral.
	w := d.open("--step-cost=50ms")
	before := w.Await(frame{}, "slow frames", func(f frame) bool { return f.Steps == 8 })
	w.Until("the next frame's steps", func() bool { return w.Now() > before.Time+before.StepCost*3/2 })

	w.Signal(syscall.SIGSTOP)
	stopped := w.Now()
	w.Until("time to pass", func() bool { return w.Now() > stopped+5500*time.Millisecond })
	w.Signal(syscall.SIGCONT)

	gap := w.Await(before, "the gap", func(f frame) bool { return f.Real > 5*time.Second })
	d.each(append([]frame{gap}, w.Next(gap, 1)...), "clamped frames and the settings as they were", func(f frame) bool { return clamped(f) && !f.Edited })
}
