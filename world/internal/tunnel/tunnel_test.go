package tunnel

import (
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world/internal/stage"
)

func run(dt time.Duration, steps int) *scene {
	s := New(stage.Options{}).(*scene)
	for range steps {
		s.Step(dt, stage.Input{})
	}
	return s
}

func TestALaneLeaksOnlyPastTheStepOnItsLabel(t *testing.T) {
	for i, speed := range speeds {
		safe := time.Duration(2 * reach / speed * float64(time.Second))
		if l := run(safe*99/100, 2000).lanes[i]; l.through != 0 || l.stopped == 0 {
			t.Errorf("%v px/s, just under %v: %d through and %d stopped", speed, safe, l.through, l.stopped)
		}
		if l := run(safe*11/10, 2000).lanes[i]; l.through == 0 {
			t.Errorf("%v px/s, a tenth over %v: none through", speed, safe)
		}
	}
}

func TestOneHitchAlwaysLetsBodiesThrough(t *testing.T) {
	for steps := 120; steps < 240; steps++ {
		s := run(loop.Hz(60), steps)
		if _, through := s.totals(); through != 0 {
			t.Fatalf("%v through at a steady 60 Hz", through)
		}
		s.Step(250*time.Millisecond, stage.Input{})
		if _, through := s.totals(); through == 0 {
			t.Fatalf("none through in a hitch after %d steps", steps)
		}
	}
}

func TestABodyIsSpentBeforeItIsFiredAgain(t *testing.T) {
	for _, dt := range []time.Duration{time.Millisecond, loop.Hz(60), loop.Hz(20), time.Second} {
		s := run(dt, 0)
		for range 5000 {
			s.Step(dt, stage.Input{})
			for i := range s.lanes {
				if l := &s.lanes[i]; l.bodies[l.next].state != spent {
					t.Fatalf("dt %v: the %v px/s gun is out of bodies", dt, l.speed)
				}
			}
		}
	}
}
