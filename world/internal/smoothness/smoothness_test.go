package smoothness

import (
	"math"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world/internal/stage"
)

const blend, none, extrapolate = stage.Blend, stage.None, stage.Extrapolate

func run(t *testing.T, hz, fps float64, total time.Duration) *scene {
	t.Helper()
	config := loop.Default()
	config.Step = loop.Hz(hz)
	clock, err := loop.New(config)
	if err != nil {
		t.Fatal(err)
	}
	s := New(stage.Options{}).(*scene)
	for now := loop.Hz(fps); now <= total; now += loop.Hz(fps) {
		frame := clock.Advance(now)
		for range frame.Steps {
			s.Step(frame.Step, stage.Input{})
		}
		s.Animate(frame.Real, stage.View{Alpha: frame.Alpha})
	}
	return s
}

func TestBlendedFramesMoveEvenlyAndUnblendedOnesDoNot(t *testing.T) {
	s := run(t, 60, 144, 500*time.Millisecond)
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-4 }
	for age := range 60 {
		to, from := s.strobe.back(age).x, s.strobe.back(age+1).x
		if moved := to[blend] - from[blend]; !near(moved, speed/144) {
			t.Fatalf("a blended frame moved %v", moved)
		}
		if moved := to[none] - from[none]; moved != 0 && !near(moved, speed/60) {
			t.Fatalf("an unblended frame moved %v", moved)
		}
	}
}

func TestTheCloseUpMeasuresEachModeAtBothWalls(t *testing.T) {
	for _, hz := range []float64{20, 60} {
		for _, total := range []time.Duration{time.Second, time.Second + crossing} {
			closeUp, step := &run(t, hz, 144, total).strobe.closeUp, 1000/hz
			for mode, want := range [...]struct{ leastStutter, mostStutter, lag, slack float64 }{
				blend:       {0, 0.001, step, 0.001},
				none:        {step - 1000.0/144 - 0.001, step, step / 2, step / 8},
				extrapolate: {0, 0.001, 0, 0.001},
			} {
				stutter, lag, ok := closeUp.measure(stage.Interp(mode))
				if !ok || stutter < want.leastStutter || stutter > want.mostStutter || math.Abs(lag-want.lag) > want.slack {
					t.Errorf("%v Hz after %v, %s: stutter %v and lag %v, want %+v", hz, total, lanes[mode].name, stutter, lag, want)
				}
			}
		}
	}
}

func TestOnlyExtrapolationEntersTheWall(t *testing.T) {
	closeUp := &run(t, 60, 144, time.Second+crossing).strobe.closeUp
	var deepest [modes]float64
	for _, d := range closeUp.dots[:closeUp.count] {
		for mode, gap := range d.gap {
			deepest[mode] = max(deepest[mode], -gap)
		}
	}
	if deepest[blend] > 0 || deepest[none] > 0 || deepest[extrapolate] < 0.5 {
		t.Errorf("depths into the wall are %v", deepest)
	}
}

func TestTheSceneSaysWhenItHasNothingToShow(t *testing.T) {
	for hz, want := range map[float64]bool{60: true, 25: false} {
		if got := run(t, hz, 60, time.Second).whyAlike(stage.View{}); (got != "") != want {
			t.Errorf("%v Hz at 60 fps: %q", hz, got)
		}
	}
}
