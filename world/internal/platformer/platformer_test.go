package platformer

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world/internal/stage"
)

var (
	idle  = stage.Input{}
	left  = stage.Input{stage.Left: {Held: true}}
	right = stage.Input{stage.Right: {Held: true}}
	press = stage.Input{stage.Jump: {Pressed: 1}}
)

func gameAt(x, y float64) *scene {
	s := New(stage.Options{}).(*scene)
	s.player.x, s.player.y = stage.TrackAt(x), stage.TrackAt(y)
	return s
}

func (s *scene) play(in stage.Input, steps int) {
	for range steps {
		s.Step(loop.Hz(60), in)
	}
}

// playUntil stops in the step that makes done true.
func (s *scene) playUntil(t *testing.T, in stage.Input, done func() bool) {
	t.Helper()
	for steps := 0; !done(); steps++ {
		if steps == 600 {
			t.Fatalf("still waiting after 10 s: %v", s.Readings())
		}
		s.play(in, 1)
	}
}

func TestHeldKeysRunAndLettingGoStops(t *testing.T) {
	s := gameAt(startX, groundY)
	s.play(right, 30)
	s.play(idle, 10)
	stopped := s.player.x.Now()
	s.play(idle, 10)
	if stopped < startX+100 || s.player.x.Now() != stopped {
		t.Errorf("ran to %v, then slid to %v", stopped, s.player.x.Now())
	}
	if s.play(left, 60); s.player.x.Now() > startX-100 {
		t.Errorf("ran left only to %v", s.player.x.Now())
	}
}

func TestAPressJumpsOnceAndHoldingDoesNot(t *testing.T) {
	s := gameAt(570, groundY)
	s.play(press, 1)
	s.play(stage.Input{stage.Jump: {Held: true}}, 120)
	if p := s.player; p.jumps != 1 || p.y.Now() != 320 || s.score != 1 {
		t.Errorf("want one jump, onto the platform with the coin: %v", s.Readings())
	}
}

func TestADoubledPressSpendsTheAirJump(t *testing.T) {
	inTurn, atOnce := gameAt(startX, groundY), gameAt(startX, groundY)
	inTurn.play(press, 2)
	atOnce.play(stage.Input{stage.Jump: {Pressed: 2}}, 1)
	for _, s := range []*scene{inTurn, atOnce} {
		s.play(press, 1)
		if p := s.player; p.jumps != 2 || p.airJump || !p.flipping {
			t.Errorf("%d jumps, air jump %v, flipping %v", p.jumps, p.airJump, p.flipping)
		}
	}
}

func TestAPressJustBeforeLandingJumps(t *testing.T) {
	for height, want := range map[float64]int{4: 1, 60: 0} {
		s := gameAt(470, groundY-height)
		s.player.footing, s.player.airJump = 0, false
		s.play(press, 1)
		if s.play(idle, 30); s.player.jumps != want {
			t.Errorf("a press %v above the ground made %d jumps, want %d", height, s.player.jumps, want)
		}
	}
}

func TestLavaCostsHeartsAndThenTheScore(t *testing.T) {
	s := gameAt(1860, groundY)
	s.score = 5
	if s.play(idle, 60); s.health != maxHealth-1 {
		t.Errorf("health is %d after a second on lava", s.health)
	}
	s.playUntil(t, idle, func() bool { return s.cues[died].count > 0 })
	if s.health != maxHealth || s.score != 0 || s.player.x.Now() != startX {
		t.Errorf("after the last heart: %v", s.Readings())
	}
}

func TestASpinnerHurtsWhereItsBarIs(t *testing.T) {
	for angle := -math.Pi; angle <= math.Pi; angle += 0.01 {
		sin, cos := math.Sincos(angle)
		if math.Abs(sine(angle)-sin) > 0.002 {
			t.Fatalf("sine(%v) = %v, want %v", angle, sine(angle), sin)
		}
		if !touchesBar(point{45 * cos, 45 * sin}, angle) || touchesBar(point{-45 * sin, 45 * cos}, angle) {
			t.Fatalf("the bar is not where it is drawn at %v rad", angle)
		}
	}
	s := gameAt(spinners[0].x+5, groundY)
	s.playUntil(t, idle, func() bool { return s.health < maxHealth })
}

func TestEveryCoinCanBeReached(t *testing.T) {
	s, r := gameAt(startX, groundY), rand.New(rand.NewPCG(1, 1))
	reached := map[point]bool{}
	for range 40_000 {
		in := [...]stage.Input{left, right, idle}[r.IntN(3)]
		in[stage.Jump].Pressed = r.IntN(2)
		for range 18 {
			s.play(in, 1)
			in[stage.Jump].Pressed, s.health = 0, maxHealth
			reached[s.cues[collected].at] = true
		}
		if len(reached) > len(coinSpots) { // the zero point is there too
			return
		}
	}
	for _, spot := range coinSpots {
		if !reached[spot] {
			t.Errorf("random play never reached the coin at %v", spot)
		}
	}
}

func TestNoStepIsLongEnoughToMissTheTeleporter(t *testing.T) {
	for _, hz := range []float64{1, 2, 5, 10, 60} {
		for start := 300.0; start < 360; start += 7 {
			s := gameAt(start, groundY)
			for s.player.x.Now() > playerWidth && s.cues[teleported].count == 0 {
				s.Step(loop.Hz(hz), left)
			}
			if s.player.x.Now() != gates[1].exit {
				t.Errorf("%v Hz from %v: ran on to %v", hz, start, s.player.x.Now())
			}
		}
	}
}
