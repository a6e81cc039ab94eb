package loop_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
)

func TestThePacerDoesNotDriftWhenSleepsOvershoot(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	period := loop.Hz(144)
	var pacer loop.Pacer
	var now time.Duration
	for frame := time.Duration(1); frame <= 100_000; frame++ {
		due := pacer.Next(now, period)
		if due != frame*period {
			t.Fatalf("frame %d is due at %v, want %v", frame, due, frame*period)
		}
		now = due + anyDuration(r, 1, period) // the overshoot and the frame's work
	}
}

func TestThePacersTimeline(t *testing.T) {
	var pacer loop.Pacer
	for _, c := range []struct {
		why              string
		now, period, due time.Duration
	}{
		{"the first frame started at zero", 3 * ms, 10 * ms, 10 * ms},
		{"a late frame is due at once", 1005 * ms, 10 * ms, 1005 * ms},
		{"and no burst makes up for it", 1006 * ms, 10 * ms, 1015 * ms},
		{"a new period acts at once", 1016 * ms, 50 * ms, 1065 * ms},
		{"no period is no wait", 1066 * ms, 0, 1066 * ms},
		{"a clock set back costs one period at most", 20 * ms, 10 * ms, 30 * ms},
	} {
		if due := pacer.Next(c.now, c.period); due != c.due {
			t.Errorf("%s: due at %v, want %v", c.why, due, c.due)
		}
	}
}

func TestASafeSleepLeavesRoomForItsOvershoot(t *testing.T) {
	for _, wait := range []time.Duration{-ms, 0, ms, 2 * ms, 16 * ms, time.Second} {
		if nap := loop.SafeSleep(wait); nap < 0 || nap > 0 && nap+ms > wait || nap < wait-2*ms {
			t.Errorf("SafeSleep(%v) = %v, want 1 to 2 ms less, and never negative", wait, nap)
		}
	}
}
