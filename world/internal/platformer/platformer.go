// Package platformer is a small game that has every kind of thing a fixed
// timestep must get right: presses, a camera, rotation, teleports, spawns,
// values that must never be blended, and cosmetics outside the simulation.
package platformer

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world/internal/stage"
)

const (
	maxHealth     = 3
	coinsToHeal   = 10
	coinReach     = 24.0
	safeAfterHurt = 1.2 // seconds
)

type coin struct {
	x, y stage.Track
	spot int
}

type scene struct {
	player player
	spin   loop.Value[float64] // wrapped to ±π
	coins  [9]coin
	random rand.PCG

	score, best, health int
	safeFor             float64

	cues   [cueKinds]cue
	sparks sparks
	texts  struct{ score, best, jumps stage.Caption }
}

// New returns the game at its start. The seed decides where coins reappear.
func New(options stage.Options) stage.Scene {
	s := &scene{player: newPlayer(), health: maxHealth}
	s.random.Seed(options.Seed, 0)
	for i := range s.coins {
		s.coins[i] = coin{stage.TrackAt(coinSpots[i].x), stage.TrackAt(coinSpots[i].y), i}
	}
	return s
}

func (s *scene) Step(dt time.Duration, in stage.Input) {
	seconds := dt.Seconds()
	s.spin.Set(math.Remainder(stage.Euler(s.spin.Current, spinRate, seconds), 2*math.Pi))
	s.safeFor = max(s.safeFor-seconds, 0)

	from, jumps := s.player.x.Now(), s.player.jumps
	s.player.step(seconds, in)
	if s.player.jumps > jumps {
		s.cue(jumped, point{s.player.x.Now(), s.player.y.Now()})
	}
	s.collectCoins()
	s.useGates(from)
	s.meetHazards()
}

func (s *scene) collectCoins() {
	centre := s.player.centre()
	for i := range s.coins {
		c := &s.coins[i]
		c.x.Hold()
		c.y.Hold()
		at := coinSpots[c.spot]
		if math.Abs(at.x-centre.x) > coinReach || math.Abs(at.y-centre.y) > coinReach {
			continue
		}
		s.score++
		s.best = max(s.best, s.score)
		if s.score%coinsToHeal == 0 {
			s.health = min(s.health+1, maxHealth)
		}
		s.cue(collected, at)

		c.spot = s.freeSpot()
		c.x.Teleport(coinSpots[c.spot].x)
		c.y.Teleport(coinSpots[c.spot].y)
	}
}

func (s *scene) freeSpot() int {
	var taken [len(coinSpots)]bool
	for i := range s.coins {
		taken[s.coins[i].spot] = true
	}
	spot := int(s.random.Uint64() % uint64(len(taken)))
	for taken[spot] {
		spot = (spot + 1) % len(taken)
	}
	return spot
}

func (s *scene) meetHazards() {
	p := &s.player
	for _, pool := range lava {
		if p.y.Now() == groundY && pool.holds(p.x.Now(), 0) {
			p.knock(p.vx, lavaBounce)
			s.hurt()
		}
	}
	centre := p.centre()
	for _, hub := range spinners {
		if s.safeFor == 0 && touchesBar(point{centre.x - hub.x, centre.y - hub.y}, s.spin.Current) {
			p.knock(math.Copysign(runSpeed, centre.x-hub.x), spinnerBounce)
			s.hurt()
		}
	}
}

// touchesBar reports whether the player, at an offset from a spinner's hub,
// touches its bar.
func touchesBar(offset point, angle float64) bool {
	const clearance = spinnerWidth/2 + playerHeight/2 - 3 // near misses are forgiven
	cos, sin := sine(math.Pi/2-math.Abs(angle)), sine(angle)
	along := float64(offset.x*cos) + float64(offset.y*sin)
	across := float64(offset.y*cos) - float64(offset.x*sin)
	return math.Abs(along) < spinnerReach+playerWidth/4 && math.Abs(across) < clearance
}

// sine is Bhaskara's approximation, within 0.002 from -π to π. Unlike math.Sin
// it gives the same bits on every processor.
func sine(angle float64) float64 {
	arch := float64(math.Abs(angle) * (math.Pi - math.Abs(angle)))
	return math.Copysign(16*arch/(5*math.Pi*math.Pi-float64(4*arch)), angle)
}

func (s *scene) hurt() {
	if s.safeFor > 0 {
		return
	}
	s.cue(wounded, s.player.centre())
	s.safeFor = safeAfterHurt
	if s.health--; s.health == 0 {
		s.score, s.health = 0, maxHealth
		s.teleport(startX)
		s.player.vx = 0
		s.cue(died, s.player.centre())
	}
}

// useGates looks along the whole step, so that it works at the low step rates
// that show a streak best.
func (s *scene) useGates(from float64) {
	to := s.player.x.Now()
	path := span{min(from, to), max(from, to)}
	for i, gate := range gates {
		if path.holds(gate.x, playerWidth/2) && s.player.y.Now() > groundY-gateHeight {
			s.teleport(gates[1-i].exit)
			return
		}
	}
}

func (s *scene) teleport(x float64) {
	s.player.x.Teleport(x)
	s.player.y.Teleport(groundY)
	s.player.vy = 0
	s.cue(teleported, s.player.centre())
}

func (s *scene) Hash(h *stage.Hasher) {
	s.player.hash(h)
	h.Float(s.spin.Current, s.safeFor)
	h.Int(s.score, s.best, s.health)
	for i := range s.coins {
		h.Int(s.coins[i].spot)
	}
	random := s.random // a copy, so that hashing draws no number
	h.Uint(random.Uint64())
}

func (s *scene) Readings() []stage.Reading {
	return []stage.Reading{
		{Name: "x", Value: s.player.x.Now()},
		{Name: "y", Value: groundY - s.player.y.Now()}, // height above the ground
		{Name: "jumps", Value: float64(s.player.jumps)},
		{Name: "score", Value: float64(s.score)},
		{Name: "health", Value: float64(s.health)},
		{Name: "presses", Value: float64(s.player.presses)},
		{Name: "teleports", Value: float64(s.cues[teleported].count)},
	}
}
