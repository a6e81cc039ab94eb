package sandbox

import (
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

func TestTheOverlayIsPainted25TimesInEverySecond(t *testing.T) {
	for name, flags := range map[string][]string{
		"spiral":      spiral,
		"held":        {"step-cost=20ms"},
		"one step":    {"step-cost=3s", "max-steps=1"},
		"stalls":      {"stall=5s", "stall-every=6s"},
		"slow draw":   {"draw-cost=70ms"},
		"just over":   {"draw-cost=41ms"},
		"20 fps":      {"fps=20"},
		"half an fps": {"fps=0.5"},
		"jitter":      {"jitter=400ms"},
	} {
		for _, cost := range []time.Duration{ms / 2, 3 * ms, 9 * ms} {
			h := newHarness(t, flags...)
			h.paintCost = cost
			h.runFor(12 * time.Second)
			for i := range len(h.paints) - 25 {
				if took := h.paints[i+25].at - h.paints[i].at; took > time.Second {
					t.Fatalf("%s, paints of %v: 25 took %v, from %v", name, cost, took, h.paints[i].at)
				}
			}
			if len(h.paints) < 25*12 {
				t.Errorf("%s, paints of %v: %d in 12 s", name, cost, len(h.paints))
			}
		}
	}
}

func TestInputIsPaintedAtTheIdleRate(t *testing.T) {
	h := newHarness(t, "stall=5s")
	for i := range 50 {
		h.after(2*time.Second+time.Duration(i)*20*ms, func() {})
	}
	h.runFor(3 * time.Second)
	during := slices.DeleteFunc(h.paints, func(p painted) bool { return p.at < 2*time.Second || p.at >= 3*time.Second })
	if len(during) < 55 {
		t.Errorf("%d paints in a second of input during a stall", len(during))
	}
}

func TestOrdinaryFramesAreNotRepainted(t *testing.T) {
	for _, fps := range []string{"30", "60", "144"} {
		h := newHarness(t, "fps="+fps, "step-cost=2ms")
		h.runFor(2 * time.Second)
		if i := slices.IndexFunc(h.paints, func(p painted) bool { return p.midFrame }); i >= 0 {
			t.Errorf("at %s fps there is a repaint at %v", fps, h.paints[i].at)
		}
	}
}

func TestRepaintsDoNotLengthenInjectedLoad(t *testing.T) {
	for _, c := range []struct {
		flag  string
		steps int
		load  time.Duration
	}{{"step-cost=20ms", 8, 160 * ms}, {"draw-cost=200ms", 8, 200 * ms}} {
		h := newHarness(t, c.flag)
		h.paintCost = 7 * ms
		h.runFor(5 * time.Second)
		for range 20 {
			if r := h.frame(); r.Steps != c.steps || r.Real != c.load+h.paintCost {
				t.Fatalf("%s: a frame of %v and %d steps, want %v and one paint", c.flag, r.Real, r.Steps, c.load)
			}
		}
	}
}

// slowWorld makes each step really take so long, with no wait to paint in.
type slowWorld struct {
	clock *virtualClock
	cost  time.Duration
}

func (w slowWorld) Stepped(int, time.Duration, world.Input) { w.clock.pass(w.cost) }
func (slowWorld) Closing()                                  {}
func (slowWorld) Started(string, world.Options)             {}
func (slowWorld) Framed(history.Record)                     {}

func TestRepaintsTakeATenthOfReallySlowStepsAndCountAsOverlay(t *testing.T) {
	const stepCost = 22 * ms
	for _, cost := range []time.Duration{ms, 6 * ms, 30 * ms} {
		h := newHarness(t, "max-steps=40", "max-frame=1s")
		h.paintCost = cost
		h.rig.Watch(slowWorld{&h.clock, stepCost})
		h.runFor(20 * time.Second)

		before := len(h.paints)
		r := h.frame()
		work, repainting := h.Work(), time.Duration(len(h.paints)-before-1)*cost
		if repainting == 0 || repainting > r.Real/10 {
			t.Errorf("paints of %v take %v of a %v frame", cost, repainting, r.Real)
		}
		if work.Between != repainting || work.Step != 40*stepCost || r.StepCost != 40*stepCost {
			t.Errorf("paints of %v: the split is %+v and the steps cost %v, after %v of repainting", cost, work, r.StepCost, repainting)
		}
	}
}

func TestALongFrameIsPutIntoWords(t *testing.T) {
	for want, flags := range map[string][]string{
		`^Stalled: 1\.2 s of 5 s$`:                    {"stall=5s"},
		`^Step 87 of 1\d\d$`:                          spiral,
		`^Drawing: 0\.5 s of 1 s$`:                    {"draw-cost=1s"},
		`^Waiting for the next frame: 1\.5 s of 2 s$`: {"fps=0.5"},
	} {
		h := newHarness(t, flags...)
		h.runFor(12 * time.Second)
		if !slices.ContainsFunc(h.paints, func(p painted) bool { return regexp.MustCompile(want).MatchString(p.status) }) {
			t.Errorf("%q: no status like %s", flags, want)
		}
	}

	h := newHarness(t, "step-cost=20ms")
	h.runFor(3 * time.Second)
	if i := slices.IndexFunc(h.paints, func(p painted) bool { return p.status != "" }); i >= 0 {
		t.Errorf("a frame too short to read about says %q", h.paints[i].status)
	}
}
