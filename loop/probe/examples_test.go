package probe

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// examples gives the language of each folder.
var examples = map[string]string{"go": "go", "clock": "go", "love": "love", "rust": "rust", "c": "c"}

// report is a frame line, with the dropped time that a scope works out from it.
type report struct {
	real, accumulator, cost, dropped time.Duration
	steps                            int
}

// watcher follows a running game.
type watcher struct {
	*scope
	has  map[string]float64
	last report
}

func (w *watcher) frame() report {
	w.t.Helper()
	for {
		line := w.next()
		var key string
		var value float64
		var r report
		if _, err := fmt.Sscanf(line, "has %s %g", &key, &value); err == nil {
			w.has[key] = value
		} else if _, err := fmt.Sscanf(line, "frame %d %d %d %d", &r.real, &r.steps, &r.accumulator, &r.cost); err == nil {
			r.dropped = time.Duration(float64(r.real)*w.has["speed"]-float64(r.steps)*w.has["step"]) - (r.accumulator - w.last.accumulator)
			if r.dropped < -time.Microsecond {
				w.t.Fatalf("%q, after %+v and under %v, makes %v out of nothing", line, w.last, w.has, -r.dropped)
			}
			w.last = r
			return r
		} else if !strings.HasPrefix(line, "mark ") && !strings.HasPrefix(line, "watch ") {
			w.t.Fatalf("the game sent %q", line)
		}
	}
}

func (w *watcher) until(what string, seen func(report) bool) {
	w.t.Helper()
	for began := time.Now(); !seen(w.frame()); {
		if time.Since(began) > patience {
			w.t.Fatalf("never saw %s; the last frame was %+v under %v", what, w.last, w.has)
		}
	}
}

// Steps of 20 ms cannot keep up with 60 Hz, so every frame runs to the cap.
func TestExampleGamesHoldTheirGuardAndFollowAnEdit(t *testing.T) {
	t.Parallel()
	for folder, language := range examples {
		t.Run(folder, func(t *testing.T) {
			t.Parallel()
			w := &watcher{scope: listen(t), has: map[string]float64{}}
			if err := command(t, program(t, language, "examples/"+folder), w.address).Start(); err != nil {
				t.Fatal(err)
			}
			w.expect(greeting[:2]...)
			holdsAt := func(steps int) {
				t.Helper()
				for range 3 {
					if r := w.frame(); r.steps != steps || r.cost < time.Duration(steps)*20*time.Millisecond || r.dropped < time.Millisecond || r.accumulator > 250*time.Millisecond {
						t.Fatalf("got %+v; want %d steps of 20 ms, with time dropped and the accumulator within its limit", r, steps)
					}
				}
			}

			w.until("a frame that keeps up", func(r report) bool { return r.steps == 1 && r.dropped < time.Microsecond })
			w.send("set step-cost 20000000", "stall 250000000") // the stall fills the accumulator sooner
			w.until("the guards act", func(r report) bool {
				return r.steps == 8 && r.dropped > time.Millisecond && r.cost >= 160*time.Millisecond
			})
			holdsAt(8)

			w.send("set max-steps 3")
			w.until("the new cap", func(report) bool { return w.has["max-steps"] == 3 })
			if w.last.steps != 3 {
				t.Errorf("the first frame under the new cap ran %d steps", w.last.steps)
			}
			holdsAt(3)

			w.send("set step-cost 0")
			w.until("the game catch up", func(r report) bool { return r.steps < 3 && r.accumulator < 17*time.Millisecond })
		})
	}
}

func TestExampleGamesUnderStepsim(t *testing.T) {
	if !*allLanguages {
		t.Skip("scripts/probes runs this")
	}
	t.Parallel()
	attach := append(program(t, "go", "../../cmd/stepsim"), "attach", "--duration=2s", "--step-cost=20ms", "--max-accum=100ms",
		"--expect=verdict=guard-holding", "--expect=dropped_ms>100", "--expect=accumulator_ms<=100", "--expect=effective_speed<0.9", "--")
	for folder, language := range examples {
		t.Run(folder, func(t *testing.T) {
			t.Parallel()
			if output, err := command(t, slices.Concat(attach, program(t, language, "examples/"+folder)), "").CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, output)
			}
		})
	}
}
