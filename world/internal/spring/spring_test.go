package spring

import (
	"math"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world/internal/stage"
)

func run(dt, total time.Duration) *scene {
	s := New(stage.Options{}).(*scene)
	for range total / dt {
		s.Step(dt, stage.Input{})
	}
	return s
}

func TestTheBlockStopsShortByHalfAStepAtLaunchSpeed(t *testing.T) {
	for _, hz := range []float64{20, 30, 60, 144, 10_000} {
		want := exactDistance - launchSpeed/hz/2
		if got := run(loop.Hz(hz), swingTime).stop(0); math.Abs(got-want) > 0.01 {
			t.Errorf("%v Hz: stopped at %v, want %v", hz, got, want)
		}
	}
}

func TestTheSpringGainsMoreEnergyTheLongerTheStep(t *testing.T) {
	last := 0.0
	for _, hz := range []float64{144, 60, 30} {
		s := run(loop.Hz(hz), swingTime)
		if s.swing.energy <= last || s.swing.broke {
			t.Errorf("%v Hz: peak energy %v after %v, broke %v", hz, s.swing.energy, last, s.swing.broke)
		}
		last = s.swing.energy
	}
}

func TestTinyStepsFollowTheExactSpring(t *testing.T) {
	omega := math.Sqrt(stiffness - damping*damping/4)
	trace := run(loop.ShortestStep, swingTime).swing.trace
	if len(trace) < 400 {
		t.Fatalf("only %d samples", len(trace))
	}
	for _, got := range trace {
		at := got.at.Seconds()
		want := pluck * math.Exp(-damping/2*at) * (math.Cos(omega*at) + damping/2/omega*math.Sin(omega*at))
		if math.Abs(got.stretch-want) > 0.2 {
			t.Fatalf("at %v the stretch is %v, want %v", got.at, got.stretch, want)
		}
	}
}

func TestASpringThatBlowsUpStartsAgain(t *testing.T) {
	s := run(loop.Hz(20), time.Second)
	if !s.judged().broke || s.blowUps != 1 {
		t.Fatalf("20 Hz: broke %v, %d blow-ups", s.judged().broke, s.blowUps)
	}
	for range 4 * 60 {
		s.Step(loop.Hz(60), stage.Input{})
	}
	if s.judged().broke || s.blowUps != 1 || math.Abs(s.stretch.Now()) > pluck {
		t.Errorf("back at 60 Hz: broke %v, %d blow-ups, stretch %v", s.judged().broke, s.blowUps, s.stretch.Now())
	}
}
