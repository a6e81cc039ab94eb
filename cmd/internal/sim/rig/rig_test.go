package rig

import (
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

// advance runs so many frames and returns the last.
func advance(t *testing.T, r *Rig, frames int) (last history.Record) {
	t.Helper()
	for range frames {
		if !r.Wait() {
			t.Fatal("the run ended")
		}
		last = r.Frame()
	}
	return last
}

// backlogged returns a rig that owes seconds of steps.
func backlogged(t *testing.T) *Rig {
	t.Helper()
	s := plain()
	s.Clock.MaxSteps, s.Load.StepCost = 8, 20*ms
	r := virtualRig(t, s, Plan{Duration: week})
	if last := advance(t, r, 40); last.Backlog < 200 {
		t.Fatalf("only %d steps are owed", last.Backlog)
	}
	return r
}

func wantBalancedBooks(t *testing.T, r *Rig) {
	t.Helper()
	totals, left := r.History.Totals(), r.History.At(r.History.Len()-1).Accumulator
	if totals.Real != totals.Simulated+totals.Dropped+totals.Adjusted+left {
		t.Errorf("the books do not balance: %+v with %v left", totals, left)
	}
}

func TestAnEditActsFromTheNextFrameAndMarksIt(t *testing.T) {
	r := virtualRig(t, plain(), Plan{})
	s := r.Settings()
	s.Clock.Step = 5 * ms
	for i, want := range []bool{true, false} {
		if err := r.Apply(s); err != nil {
			t.Fatal(err)
		}
		if got := advance(t, r, 1); got.Steps != 2 || got.Edited != want {
			t.Errorf("frame %d: %d steps, edited %t; want 2, %t", i+1, got.Steps, got.Edited, want)
		}
	}
}

func TestARefusedEditChangesNothing(t *testing.T) {
	r := virtualRig(t, plain(), Plan{})
	bad := plain()
	bad.Clock.MaxSteps, bad.Clock.Step = 3, 0
	err := r.Apply(bad)
	if next := advance(t, r, 1); err == nil || r.Settings() != plain() || next.Config != plain().Clock || next.Edited {
		t.Errorf("error %v, settings %+v", err, r.Settings())
	}
}

func TestAnEditNeverBuildsAWorld(t *testing.T) {
	r := virtualRig(t, plain(), Plan{})
	s := plain()
	s.Scene, s.Clock.MaxSteps = "swarm", 3
	if err := r.Apply(s); err != nil || r.World() != nil || r.Settings().Scene != "" || r.Settings().Clock.MaxSteps != 3 {
		t.Errorf("error %v, settings %+v", err, r.Settings())
	}
}

func TestAnAutoAccumulatorFollowsMaxFrame(t *testing.T) {
	for maxFrame, want := range map[time.Duration]int{100 * ms: 10, 2 * time.Second: 200, 0: 500} {
		s := plain()
		s.AutoAccum, s.Clock.MaxAccum, s.Clock.MaxFrame = true, 250*ms, maxFrame
		if _, got := framesOf(t, s, Plan{Frames: []time.Duration{5 * time.Second}}); got.MostSteps != want {
			t.Errorf("MAX_FRAME %v: %d steps, want %d", maxFrame, got.MostSteps, want)
		}
	}
}

func TestARescueClearsTheLoadAndTheBacklog(t *testing.T) {
	r := backlogged(t)
	r.DropBacklog()
	if err := r.Apply(r.Settings().Rescued()); err != nil {
		t.Fatal(err)
	}
	want := loop.Default()
	want.Step = 10 * ms
	if got := advance(t, r, 2); got.Steps != 1 || got.Backlog != 0 || got.StepCost != 0 || got.Config != want {
		t.Errorf("two frames on: %+v, want one free step under the default guards", got)
	}
	wantBalancedBooks(t, r)
}

func TestARestartGivesUpTheBacklogEvenWhilePaused(t *testing.T) {
	for _, paused := range []bool{false, true} {
		r := backlogged(t)
		r.SetPaused(paused)
		r.Restart(Built{})
		if paused {
			advance(t, r, 3)
			r.SetPaused(false)
		}
		if got := advance(t, r, 1); got.Backlog != 0 {
			t.Errorf("paused %t: %d steps are still owed", paused, got.Backlog)
		}
		wantBalancedBooks(t, r)
	}
}

func TestAnInterruptedFrameCountsOnlyTheStepsThatRan(t *testing.T) {
	s := plain()
	s.Scene, s.World.Bodies = "swarm", 10
	r := virtualRig(t, s, Plan{Frames: []time.Duration{1004 * ms, 10 * ms}})
	r.Between = func() {
		if r.Progress().Ran == 3 && r.History.Len() == 0 {
			r.Interrupt()
		}
	}
	if got := advance(t, r, 1); got.Steps != 3 || got.Dropped.CutShort != 970*ms || got.Accumulator != 4*ms {
		t.Errorf("%+v, want 3 steps, 970ms dropped and 4ms left", got.Frame)
	}
	if got := advance(t, r, 1); got.Steps != 1 || r.History.Totals().Steps != 4 {
		t.Errorf("the next frame ran %d steps, making %d; want 1 and 4", got.Steps, r.History.Totals().Steps)
	}
	wantBalancedBooks(t, r)
}

func TestAStallOrASkipLengthensOneFrame(t *testing.T) {
	r := virtualRig(t, plain(), Plan{Duration: 2 * week})
	r.Stall()
	if stalled, next := advance(t, r, 2), advance(t, r, 1); stalled.Real != DefaultStall || next.Real != 10*ms {
		t.Errorf("after a stall, frames of %v and %v", stalled.Real, next.Real)
	}
	r.Skip(week)
	if skipped, next := advance(t, r, 2), advance(t, r, 1); skipped.Real != week+10*ms || next.Real != 10*ms {
		t.Errorf("after a skip, frames of %v and %v", skipped.Real, next.Real)
	}
}

func TestOnlyTheLatchGivesEachPressToOneStep(t *testing.T) {
	for latch, want := range map[bool]Presses{
		true:  {Made: 2, Seen: 2},
		false: {Made: 2, Seen: 3, Lost: 1, Doubled: 2},
	} {
		s := plain()
		s.Latch = latch
		r := virtualRig(t, s, Plan{Frames: []time.Duration{4 * ms, 4 * ms, 4 * ms, 30 * ms, 10 * ms}})
		for _, tap := range []bool{true, false, false, true, false} {
			r.SetKey(world.Jump, tap)
			r.SetKey(world.Jump, false)
			advance(t, r, 1)
		}
		if got := r.Presses(); got != want {
			t.Errorf("latch %t: %+v, want %+v", latch, got, want)
		}
	}
}

func TestOnlyUnblendedDrawingHasAnimationError(t *testing.T) {
	for interp, smooth := range map[world.Interp]bool{world.Blend: true, world.Extrapolate: true, world.None: false} {
		s := Defaults()
		s.FPS, s.Interp, s.Clock.Speed = 144, interp, 0.5
		records, _ := framesOf(t, s, Plan{Duration: time.Second})
		var worst time.Duration
		for _, r := range records {
			worst = max(worst, r.AnimationError.Abs())
		}
		if smooth != (worst < time.Microsecond) {
			t.Errorf("drawing %d: an animation error of %v", interp, worst)
		}
	}
}

func TestARestartIsNoAnimationError(t *testing.T) {
	r := virtualRig(t, plain(), Plan{})
	advance(t, r, 3)
	s := r.Settings()
	s.Interp = world.Extrapolate
	r.Restart(Built{})
	if err := r.Apply(s); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if got := advance(t, r, 1); got.AnimationError != 0 {
			t.Errorf("frame %d has an error of %v", got.Number, got.AnimationError)
		}
	}
}
