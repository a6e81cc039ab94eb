//go:build linux

package main

import (
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/drive"
)

const maxFrame = 250 * time.Millisecond

func guarded(f frame) bool {
	return f.MaxFrame == maxFrame && f.MaxAccum > 0 && f.MaxSteps == 8
}

// clamped is a long frame as the default guards should leave it.
func clamped(f frame) bool {
	return f.Steps == 8 && f.Dropped >= f.Real-maxFrame && f.Accumulator < maxFrame
}

// awaitSilence waits until the window is well into a long frame.
func awaitSilence(w *drive.Window) {
	w.Until("a long frame", func() bool {
		frames := w.Frames()
		latest := frames[len(frames)-1]
		return w.Now() > latest.Time+latest.StepCost+500*time.Millisecond
	})
}

func TestStallByKeyIsClamped(t *testing.T) {
	d := newDesk(t)
	w := d.open()
	w.Press("x")
	stall := w.Await(frame{}, "a stall", stalled)
	d.each(w.Next(stall, 1), "a clamped frame of 500 ms or more", func(f frame) bool { return f.Real >= 500*time.Millisecond && clamped(f) })
}

func TestSlowStepsSettleAtTheCapAndRecover(t *testing.T) {
	const cost = 20 * time.Millisecond
	d := newDesk(t)
	w := d.open("--step-cost", cost.String())

	full := w.Await(frame{}, "a full accumulator", func(f frame) bool { return f.Dropped > 0 })
	d.each(w.Next(full, 6), "8 steps and a bounded accumulator", func(f frame) bool {
		return f.Steps == 8 && f.Real >= 8*cost && f.Accumulator == maxFrame-8*f.Step
	})

	// Esc would give the backlog up. Here it has to be worked off.
	w.Enter("step-cost", "0")
	lifted := w.Await(full, "the load to lift", edited)
	var catchingUp time.Duration
	w.Await(lifted, "the backlog to go", func(f frame) bool {
		if f.Real < 4*f.Step { // in a slower frame, the machine is a load of its own
			catchingUp += f.Real
		}
		return f.Backlog == 0
	})
	if catchingUp > time.Second {
		t.Errorf("the backlog took %v to go", catchingUp)
	}
}

func TestEscEscapesASpiral(t *testing.T) {
	const cost = 100 * time.Millisecond
	d := newDesk(t)
	// With --duration, nothing but Esc can rescue it.
	w := d.open("--preset=unguarded", "--hz=100", "--step-cost", cost.String(), "--duration=1h")
	spiral := w.Await(frame{}, "a spiral", func(f frame) bool { return f.Steps >= 10 })
	awaitSilence(w)

	w.Press("Escape")
	rescued := w.Await(spiral, "the guards", guarded)
	w.Await(rescued, "cheap steps and no backlog", func(f frame) bool { return f.Steps > 0 && f.StepCost < cost && f.Backlog == 0 })
}

func TestEscAndCtrlCReachIntoAMinuteLongFrame(t *testing.T) {
	for name, c := range map[string]struct {
		field string
		value string
		args  []string
	}{
		"stall":         {"stall-every", "1ms", []string{"--stall=60s", "--stall-every=1h"}},
		"variable step": {"stall-every", "1ms", []string{"--stall=60s", "--stall-every=1h", "--timestep=variable", "--preset=unguarded"}},
		"step cost":     {"step-cost", "60s", []string{"--hz=10000", "--preset=unguarded", "--duration=1h"}},
		"draw cost":     {"draw-cost", "60s", []string{"--hz=1", "--bodies=0"}},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			// The driver gives up in less than a minute, so to go on is to have cut the frame short.
			stuck := func() *drive.Window {
				w := d.open(c.args...)
				w.Enter(c.field, c.value)
				awaitSilence(w)
				return w
			}
			stuck().Quit()

			w := stuck()
			w.Press("Escape")
			d.each(w.Next(w.Settle(), 3), "guards and no stall", func(f frame) bool { return guarded(f) && !stalled(f) })
		})
	}
}

// One step of this outlasts the five seconds, and a frame is sure to owe one.
var overlongStep = []string{"--preset=unguarded", "--step-cost=6s", "--hz=1000", "--size=640x480"}

func TestFiveSecondsOfSteppingAreRescued(t *testing.T) {
	d := newDesk(t)
	w := d.start(overlongStep...)
	rescued := w.Await(frame{}, "the guards", guarded)
	d.each(w.Frames()[rescued.Number-2:][:1], "a frame cut short after 5 s", func(f frame) bool { return f.StepCost > 5*time.Second && f.Dropped > 0 })
	w.Quit()
	if strings.Count(w.Messages(), "over 5 s stepping") != 1 {
		t.Errorf("want the rescue told once, got %q", w.Messages())
	}
}

func TestRunsThatEndByThemselvesAreNotRescued(t *testing.T) {
	for _, end := range []string{"--duration=1ms", "--steps=1"} {
		t.Run(end, func(t *testing.T) {
			d := newDesk(t)
			// With a step of 1 s, the one frame owes one step however late it comes.
			frames := d.run("--preset=unguarded", "--step-cost=5.5s", "--hz=1", "--frames=1000", "--max-frame=1s", "--size=640x480", end)
			d.each(frames, "the whole step", func(f frame) bool { return f.Steps == 1 && f.StepCost >= 5500*time.Millisecond })
		})
	}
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
