package sandbox

import (
	"testing"
	"time"
)

// hideFor suspends the sandbox, and returns how long that lasted.
func (h *harness) hideFor(d time.Duration) time.Duration {
	start := h.clock.Now()
	h.Suspend(func() bool {
		h.clock.pass(50 * ms)
		h.Poll()
		return h.clock.Now() < start+d
	})
	return h.clock.Now() - start
}

func TestTimeSpentHiddenIsInNoFrame(t *testing.T) {
	h := newHarness(t)
	h.runFor(time.Second)
	before := h.Latest()
	if took := h.hideFor(time.Hour); took != time.Hour {
		t.Fatalf("suspended for %v, want an hour", took)
	}
	if next := h.frame(); next.Number != before.Number+1 || next.Real > before.Real {
		t.Errorf("after frame %d comes frame %d, which took %v", before.Number, next.Number, next.Real)
	}
}

func TestAHiddenWindowDoesNotHoldUpTheEnd(t *testing.T) {
	if took := newHarness(t, "duration=10s").hideFor(time.Hour); took != 0 {
		t.Errorf("a run that ends by itself was suspended for %v", took)
	}
	h := newHarness(t)
	h.after(time.Second, h.Stop)
	if took := h.hideFor(time.Hour); took != time.Second {
		t.Errorf("closed after a second, it stayed for %v", took)
	}
}
