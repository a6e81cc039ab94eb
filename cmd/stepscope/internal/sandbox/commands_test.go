package sandbox

import (
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

func TestSlowStepsSettleAtTheCapAndTheBacklogIsWorkedOff(t *testing.T) {
	h := newHarness(t, "step-cost=20ms")
	h.runFor(5 * time.Second)
	if r := h.frame(); r.Steps != 8 || r.Accumulator != 250*ms-8*r.Step {
		t.Errorf("want 8 steps and a full accumulator, got %+v", r)
	}
	h.set("step-cost", "0")
	lifted := h.frame()
	if r := h.until("the backlog to go", func(r history.Record) bool { return r.Backlog == 0 }); r.Number > lifted.Number+2 {
		t.Errorf("the backlog took %d frames to go", r.Number-lifted.Number)
	}
}

func TestPauseHoldsTheClockAndSingleStepRunsOne(t *testing.T) {
	h := newHarness(t, "fps=144")
	h.runFor(time.Second)
	h.TogglePause()
	paused, before := h.frame(), h.History().Totals().Steps
	h.after(100*ms, h.SingleStep)
	h.after(200*ms, h.SingleStep)
	for range 100 {
		if r := h.frame(); r.Accumulator != paused.Accumulator || r.Alpha != paused.Alpha {
			t.Fatalf("the accumulator moved: %+v", r)
		}
	}
	if steps := h.History().Totals().Steps - before; steps != 2 {
		t.Errorf("two single steps ran %d", steps)
	}
	h.TogglePause()
	h.until("steps to resume", func(r history.Record) bool { return r.Steps > 0 })
}

func TestThePacerGivesExactlyItsRate(t *testing.T) {
	h := newHarness(t)
	for fps, period := range map[string]time.Duration{"off": time.Second / 60, "8": 125 * ms, "200": 5 * ms} {
		h.set("fps", fps)
		h.runFor(time.Second)
		if r := h.frame(); r.Real != period {
			t.Errorf("with a cap of %s a frame takes %v, want %v", fps, r.Real, period)
		}
	}
}
