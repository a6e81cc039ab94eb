package jump

import (
	"math"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world/internal/stage"
)

func TestOnlyVariableLanesDependOnTheirFrameRate(t *testing.T) {
	peaks := [...]float64{75.07, 78.33, 80.25, 78.33, 78.33, 78.33}
	rests := [...]float64{0, ledge, ledge, ledge, ledge, ledge}
	// The lanes keep their own clocks, so the scene's step must not matter.
	for _, dt := range []time.Duration{loop.ShortestStep, loop.Hz(60), time.Second, 1000 * time.Hour} {
		s := New(stage.Options{}).(*scene)
		for elapsed := time.Duration(0); elapsed < 2*round; elapsed += dt {
			s.Step(dt, stage.Input{})
		}
		for i := range s.lanes {
			if l := &s.lanes[i]; math.Abs(l.peak-peaks[i]) > 0.005 || l.rest != rests[i] || !l.finished {
				t.Errorf("dt %v, lane %d: peak %v and rest %v, want %v and %v", dt, i, l.peak, l.rest, peaks[i], rests[i])
			}
		}
		if a, b, c := s.lanes[3].peak, s.lanes[4].peak, s.lanes[5].peak; a != b || b != c {
			t.Errorf("dt %v: fixed peaks %v, %v and %v differ", dt, a, b, c)
		}
	}
}

func TestAFrameOfTwoStepsBlendsOnlyTheLast(t *testing.T) {
	l := newLane(30, false)
	l.runUntil(loop.Hz(30))
	if l.steps != 2 || l.height.Previous != l.arc[0].height || l.height.Current != l.arc[1].height {
		t.Errorf("after %d steps the states are %+v; the steps were %v", l.steps, l.height, l.arc)
	}
}

func TestFixedLanesDrawByTheirOwnAlpha(t *testing.T) {
	for _, variable := range []bool{false, true} {
		l := newLane(144, variable)
		l.runUntil(100 * time.Millisecond)
		drawnY := func(interp stage.Interp) float32 {
			var p stage.Picture
			l.draw(stage.NewCanvas(&p, stage.View{Interp: interp}), 0)
			return p.Shapes[len(p.Shapes)-1].Y
		}
		blend, none, extrapolate := drawnY(stage.Blend), drawnY(stage.None), drawnY(stage.Extrapolate)
		if variable && (blend != none || none != extrapolate) || !variable && (blend <= none || none <= extrapolate) {
			t.Errorf("variable %v: a rising jumper is drawn at %v, %v and %v", variable, blend, none, extrapolate)
		}
	}
}
