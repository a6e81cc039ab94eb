package sandbox

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/source/recording"
	"github.com/stepscope/stepscope/loop/history"
)

func TestAnEditIsInForceWithin250ms(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, flags := range [][]string{
		spiral, {"step-cost=20ms"}, {"step-cost=60s", "duration=1h"}, {"draw-cost=60s"}, {"draw-cost=240ms"},
		{"stall=60s"}, {"fps=0.01"}, {"jitter=60s"}, {"timestep=variable", "preset=unguarded", "stall=60s"},
		{"preset=godot-default", "step-cost=2s"},
	} {
		for _, slowSteps := range []time.Duration{0, 25 * ms} {
			h := newHarness(t, flags...)
			h.rig.Watch(slowWorld{&h.clock, slowSteps})
			asked := time.Second + time.Duration(random.Int64N(int64(3*time.Second)))
			h.after(asked, func() { h.set("speed", "0.5") })
			r := h.until("the edit", func(r history.Record) bool { return r.Config.Speed == 0.5 })
			if late := r.Time - asked; late > 250*ms {
				t.Errorf("%q with steps of %v: in force after %v", flags, slowSteps, late)
			}
		}
	}
}

func TestAFrameThatIsNearlyOverIsLeftToEnd(t *testing.T) {
	h := newHarness(t, "step-cost=20ms")
	h.runFor(3 * time.Second)
	h.after(30*ms, func() { h.set("ghosts", "true") })
	if r := h.frame(); r.Steps != 8 || !h.frame().Edited {
		t.Errorf("a frame of 160 ms ran %d of its 8 steps, or the edit came late", r.Steps)
	}
}

func TestGuardsCatchASpiralWhileItRuns(t *testing.T) {
	inFolder(t)
	h := newHarness(t, append(spiral, "record=run.rec")...)
	h.runFor(10 * time.Second)
	h.wantVerdict(history.Spiral)

	h.after(300*ms, func() { h.set("max-steps", "8") })
	cut := h.frame()
	if cut.Steps > 17 || cut.Backlog < 60 || cut.Dropped.Total() != 0 {
		t.Fatalf("want the frame ended and its steps kept, got %+v", cut)
	}
	for range 10 {
		if r := h.frame(); r.Steps != 8 {
			t.Fatalf("after the cap a frame ran %d steps", r.Steps)
		}
		h.wantVerdict(history.BacklogGrowing)
	}

	h.set("max-accum", "250ms")
	for range 10 {
		if r := h.frame(); r.Accumulator > 250*ms {
			t.Fatalf("after MAX_ACCUM %v are owed", r.Accumulator)
		}
		h.wantVerdict(history.GuardHolding)
	}
	h.wantToReplay("run.rec")
}

func (h *harness) wantToReplay(path string) {
	h.t.Helper()
	want := h.source.result()
	h.must(h.Finish())
	rec, err := recording.ReadFile(path)
	h.must(err)

	replay := newHarness(h.t, "replay="+path)
	for !replay.source.(*Replay).player.Done() {
		replay.frame()
	}
	if err := replay.Finish(); err != nil || replay.source.result().Hash != want.Hash || rec.Steps != want.Steps {
		h.t.Errorf("%d steps to the hash %s replay as %d to %s: %v", want.Steps, want.Hash, rec.Steps, replay.source.result().Hash, err)
	}
}

func TestMaxFrameClampsTheFrameThatItEnds(t *testing.T) {
	h := newHarness(t, spiral...)
	h.runFor(10 * time.Second)
	h.after(50*ms, func() { h.set("max-frame", "250ms") })
	cut := h.frame()
	if owed := cut.Steps + cut.Backlog; owed < 15 || owed > 16 || cut.Dropped.MaxFrame < time.Second {
		t.Fatalf("want 250 ms of the frame kept and the rest charged to MAX_FRAME, got %+v", cut)
	}
	if next := h.frame(); next.Config.MaxFrame != 250*ms || next.Steps > 31 {
		t.Errorf("the next frame is %+v", next)
	}
}

func TestTheStallKeyActsAtOnceAndLastsItsLength(t *testing.T) {
	for _, flags := range [][]string{spiral, {"fps=0.1"}, {"draw-cost=20s"}} {
		h := newHarness(t, flags...)
		h.runFor(10 * time.Second)
		asked := h.clock.Now() + 100*ms
		h.after(100*ms, h.Stall)
		r := h.until("a stall", func(r history.Record) bool { return r.Stall > 0 })
		if over := h.clock.Now() - asked; r.Stall != 500*ms || over > 750*ms {
			t.Errorf("%q: a stall of %v was over after %v", flags, r.Stall, over)
		}
	}
}

func TestRescueEndsAnyFrame(t *testing.T) {
	for _, flags := range [][]string{
		spiral, {"stall=60s"}, {"stall=60s", "timestep=variable", "preset=unguarded"}, {"draw-cost=60s", "hz=1"},
		{"step-cost=60s", "hz=10000", "preset=unguarded", "duration=1h"}, {"preset=unguarded", "max-steps=8", "step-cost=40ms"},
	} {
		h := newHarness(t, flags...)
		h.after(10*time.Second, h.Rescue)
		r := h.until("the rescue", func(r history.Record) bool { return r.Edited })
		if r.Time > 10*time.Second+50*ms || r.Config.MaxSteps != 8 || r.Backlog > 0 || r.StepCost+r.Stall > 0 {
			t.Errorf("%q: the rescued frame is %+v", flags, r)
		}
	}
}

func TestRescuingAHealthyLoopDropsNothing(t *testing.T) {
	h := newHarness(t)
	h.after(time.Second, h.Rescue)
	h.runFor(2 * time.Second)
	if _, told := h.Notice(); h.Dropped() != 0 || told || len(h.undo.past) > 0 {
		t.Errorf("dropped %v; told: %t", h.Dropped(), told)
	}
}

func TestFiveSecondsOfSteppingAreRescuedUnlessTheRunEndsByItself(t *testing.T) {
	overlong := []string{"preset=unguarded", "step-cost=6s"}
	h := newHarness(t, overlong...)
	if r := h.until("a step", func(r history.Record) bool { return r.Steps > 0 }); r.StepCost < 5*time.Second || r.StepCost > 5100*ms {
		t.Errorf("the frame stepped for %v", r.StepCost)
	}
	h.runFor(10 * time.Second)
	if h.wantVerdict(history.KeepingUp); strings.Count(h.messages.String(), "over 5 s stepping") != 1 {
		t.Errorf("want the rescue told once, got %q", &h.messages)
	}

	for _, end := range []string{"duration=1h", "steps=1000"} {
		h := newHarness(t, append(overlong, end)...)
		if r := h.until("a step", func(r history.Record) bool { return r.Steps > 0 }); r.StepCost != 6*time.Second {
			t.Errorf("with %s the frame stepped for %v", end, r.StepCost)
		}
	}
}

func TestAnyCommandsAtAnyTimeKeepTheBooksAndReplay(t *testing.T) {
	edits := [][2]string{
		{"max-frame", "100ms"}, {"max-frame", "off"}, {"max-steps", "3"}, {"max-steps", "off"}, {"max-accum", "300ms"},
		{"overflow", "drop"}, {"hz", "120"}, {"hz", "30"}, {"speed", "2"}, {"step-cost", "30ms"}, {"draw-cost", "400ms"},
		{"stall", "2s"}, {"preset", "unguarded"}, {"preset", "phaser"}, {"preset", "godot-default"}, {"timestep", "variable"},
		{"timestep", "fixed"}, {"seed", "7"}, {"scene", "tunnel"},
	}
	for seed := range uint64(20) {
		inFolder(t)
		random := rand.New(rand.NewPCG(seed, 0))
		h := newHarness(t, append(spiral, "record=run.rec")...)
		commands := []func(){h.Stall, h.Rescue, h.TogglePause, h.SingleStep, h.Reset, h.Undo, h.Redo, h.Breakpoint}
		for range 40 {
			do := commands[random.IntN(len(commands))]
			if edit := edits[random.IntN(len(edits))]; random.IntN(3) > 0 {
				do = func() { h.set(edit[0], edit[1]) }
			}
			h.after(time.Duration(random.Int64N(int64(30*time.Second))), do)
		}
		h.after(31*time.Second, func() {})
		for len(h.events) > 0 {
			r, totals := h.frame(), h.History().Totals()
			if left := totals.Real - totals.Simulated - totals.Dropped - totals.Adjusted; left != r.Accumulator {
				t.Fatalf("seed %d: the books leave %v after %+v", seed, left, r)
			}
		}
		h.wantToReplay("run.rec")
	}
}
