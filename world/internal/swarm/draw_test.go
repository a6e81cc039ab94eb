package swarm

import (
	"slices"
	"testing"

	"github.com/stepscope/stepscope/world/internal/stage"
)

func draw(s *swarm, view stage.View) *stage.Picture {
	var p stage.Picture
	s.Draw(&p, view)
	return &p
}

func TestMarksShowThePreviousCurrentAndDrawnPositions(t *testing.T) {
	s := running(t, 500, 1, 10)
	previous, current := s.previous[s.marked], s.current[s.marked]
	for interp, mix := range map[stage.Interp]float32{stage.Blend: 0.25, stage.None: 1, stage.Extrapolate: 1.25} {
		p := draw(s, stage.View{Alpha: 0.25, Interp: interp, Scale: 20})
		for color, want := range map[stage.Color]point{
			stage.Previous: previous, stage.Current: current, stage.Drawn: along(previous, sub(current, previous), mix),
		} {
			if !slices.ContainsFunc(p.Shapes, func(s stage.Shape) bool { return s.Color == color && s.X == want.X && s.Y == want.Y }) {
				t.Errorf("mix %v: no %v mark at %v", mix, color, want)
			}
		}
		if p.Discs.Mix != mix {
			t.Errorf("the crowd is drawn at %v, want %v", p.Discs.Mix, mix)
		}
	}
}

func TestInsetShowsOnlyWhereItFits(t *testing.T) {
	s := running(t, 500, 1, 1)
	for pixels, want := range map[float32]bool{1: false, 300: false, 640: true, 3840: true} {
		if got := len(draw(s, stage.View{Scale: pixels / s.width}).Labels) > 0; got != want {
			t.Errorf("a box %v pixels wide: inset %v, want %v", pixels, got, want)
		}
	}
}

func TestRevisionChangesWithEachStepAndEachSwarm(t *testing.T) {
	a, b := running(t, 5, 1, 0), running(t, 5, 1, 0)
	revision := func(s *swarm) uint64 { return draw(s, stage.View{}).Discs.Revision }
	first, again := revision(a), revision(a)
	a.Step(tick, stage.Input{})
	if again != first || revision(b) == first || revision(a) == first || revision(a) == revision(b) {
		t.Errorf("revisions %d, again %d, after a step %d, of another swarm %d", first, again, revision(a), revision(b))
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	s := running(t, 5000, 3, 5)
	var p stage.Picture
	allocations := testing.AllocsPerRun(50, func() {
		s.Step(tick, stage.Input{})
		p.Shapes, p.Labels = p.Shapes[:0], p.Labels[:0]
		s.Draw(&p, stage.View{Alpha: 0.5, Scale: 10})
	})
	if allocations != 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}
