package platformer

import (
	"math"
	"slices"
	"testing"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world/internal/stage"
)

func (s *scene) picture(view stage.View) *stage.Picture {
	var p stage.Picture
	s.Draw(&p, view)
	return &p
}

func (s *scene) drawn(view stage.View, color stage.Color) []stage.Shape {
	return slices.DeleteFunc(s.picture(view).Shapes, func(shape stage.Shape) bool { return shape.Color != color })
}

func (s *scene) drawnPlayer(view stage.View) stage.Shape { return s.drawn(view, stage.Drawn)[0] }

func TestThePlayerHoldsStillUnderTheCamera(t *testing.T) {
	s := gameAt(startX, groundY)
	s.player.x.Move(startX + 6)
	for _, view := range []stage.View{{}, {Interp: stage.Extrapolate}, {PixelSnap: true, Scale: 1.0513}} {
		want := s.drawnPlayer(view).X
		last := s.drawn(view, stage.Teal)[0].X
		for _, view.Alpha = range []float64{0.25, 0.5, 0.75} {
			platform := s.drawn(view, stage.Teal)[0].X
			if got := s.drawnPlayer(view).X; got != want || platform >= last {
				t.Errorf("%+v: player at %v, want %v; a platform went from %v to %v", view, got, want, last, platform)
			}
			last = platform
		}
	}
}

func TestTheTeleporterStreaksOnlyWithoutTheReset(t *testing.T) {
	s := gameAt(gates[0].exit, groundY)
	s.playUntil(t, left, func() bool { return s.cues[teleported].count > 0 })
	arrived := s.drawnPlayer(stage.View{Alpha: 1})
	if got := s.drawnPlayer(stage.View{Alpha: 0.5, TeleportReset: true}); got != arrived {
		t.Errorf("with the reset the player is at %v, want %v", got.X, arrived.X)
	}
	if got := s.drawnPlayer(stage.View{Alpha: 0.5}); got.X != halfView {
		t.Errorf("without the reset the player is at %v, want the middle of the level", got.X)
	}
	if s.play(left, 10); s.cues[teleported].count != 1 || s.player.x.Now() >= gates[1].exit {
		t.Errorf("did not walk on from the far gate: %v", s.Readings())
	}
}

func TestACoinStreaksAsItSpawnsOnlyWithoutTheReset(t *testing.T) {
	s := gameAt(570, 320)
	s.play(idle, 1)
	spawned := s.drawn(stage.View{Alpha: 1}, gold)
	if !slices.Equal(s.drawn(stage.View{Alpha: 0.1, TeleportReset: true}, gold), spawned) {
		t.Error("a coin is drawn on its way, with the reset")
	}
	if slices.Equal(s.drawn(stage.View{Alpha: 0.1}, gold), spawned) {
		t.Error("no coin is drawn on its way, without the reset")
	}
}

func TestASpinnerTurnsTheShortWayAsItsAngleWraps(t *testing.T) {
	s := gameAt(startX, groundY)
	s.playUntil(t, idle, func() bool { return s.spin.Current < s.spin.Previous })
	if got := float64(s.drawn(stage.View{Alpha: 0.5}, stage.Bad)[0].Angle); math.Abs(math.Abs(got)-math.Pi) > 0.04 {
		t.Errorf("between %+v the bar is drawn at %v rad, want about ±π", s.spin, got)
	}
}

func TestSnappedSpritesKeepTheirGapOnWholePixels(t *testing.T) {
	const scale = 1.05 // the two platforms are 141.75 pixels apart
	var gaps []float64
	for camera := 0.0; camera < 2; camera += 0.25 {
		tops := gameAt(startX+camera, groundY).drawn(stage.View{PixelSnap: true, Scale: scale}, stage.Teal)
		a, b := float64(tops[0].X)*scale, float64(tops[1].X)*scale
		if math.Abs(a-math.Round(a)) > 1e-3 {
			t.Errorf("a platform is at pixel %v", a)
		}
		gaps = append(gaps, math.Round(b-a))
	}
	if slices.Min(gaps) != slices.Max(gaps) {
		t.Errorf("the gap shimmers: %v", gaps)
	}
}

func TestThePreviousStateIsTakenBeforeEachStep(t *testing.T) {
	s := gameAt(200, groundY) // where the camera is at rest
	s.play(right, 20)
	before := s.drawnPlayer(stage.View{Alpha: 1}).X
	s.play(right, 1)
	view := stage.View{Alpha: 0.5, Ghosts: true}
	previous, current := s.drawn(view, stage.Previous), s.drawn(view, stage.Current)
	from, to := previous[len(previous)-1].X, current[len(current)-1].X
	if at := s.drawnPlayer(view).X; from != before || to <= from || math.Abs(float64(at-(from+to)/2)) > 1e-3 {
		t.Errorf("was at %v; previous %v, current %v, drawn %v", before, from, to, at)
	}
}

func TestScoreHealthAndSpriteAreNeverBlended(t *testing.T) {
	s := gameAt(530, 320)
	s.playUntil(t, right, func() bool { return s.score > 0 })
	s.health--
	s.player.walked = 1.5 * stride
	for _, alpha := range []float64{0, 0.5, 1} {
		view := stage.View{Alpha: alpha}
		if !slices.ContainsFunc(s.picture(view).Labels, func(l stage.Label) bool { return l.Text == "1" }) {
			t.Errorf("alpha %v: the score does not read 1", alpha)
		}
		hearts := slices.DeleteFunc(s.drawn(view, stage.Bad), func(b stage.Shape) bool { return b.Y > 50 })
		plum := s.drawn(view, stage.Plum)
		foot := float64(plum[len(plum)-1].X - s.drawnPlayer(view).X)
		if len(hearts) != 2*3 || foot != feet[1][1].x {
			t.Errorf("alpha %v: %d pieces of heart, and a foot at %v", alpha, len(hearts), foot)
		}
	}
}

func TestSparksMoveByFramesAndNotBySteps(t *testing.T) {
	s := gameAt(570, 320)
	s.play(idle, 1)
	s.Animate(loop.Hz(144), stage.View{})
	born := s.sparks.pool
	if s.play(idle, 5); s.sparks.pool != born || born[0].life == 0 {
		t.Error("steps moved the sparks, or a coin made none")
	}
	if s.Animate(loop.Hz(144), stage.View{}); s.sparks.pool[0].at == born[0].at {
		t.Error("a frame did not move the sparks")
	}
}
