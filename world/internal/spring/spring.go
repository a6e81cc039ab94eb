// Package spring is the scene of a stiff spring and a sliding block. Both start
// the same way in every round, so any change in how a round ends comes from dt.
package spring

import (
	"math"
	"time"

	"github.com/stepscope/stepscope/world/internal/stage"
)

const (
	swingTime = 2 * time.Second
	round     = 3 * time.Second

	// With these the spring is stable for steps up to 48 ms.
	stiffness = 1600.0 // per unit of mass
	damping   = 3.0
	pluck     = 44.0
	breaksAt  = 10 * pluck

	launchSpeed   = 1200.0
	friction      = 1200.0 // deceleration
	exactDistance = launchSpeed * launchSpeed / (2 * friction)

	sampleEvery = 4 * time.Millisecond // at most, which bounds the trace
)

type sample struct {
	at      time.Duration
	stretch float64
}

// swing is the record of one round of the spring.
type swing struct {
	trace  []sample
	energy float64 // the most that it held, as a share of what it began with
	broke  bool
}

type scene struct {
	elapsed time.Duration // in this round

	stretch       stage.Track
	stretchRate   float64
	swing, before swing // this round and the last
	blowUps       int

	slid      stage.Track
	slideRate float64
	stops     [8]float64 // the latest stopping distances, as a ring
	stopCount int

	energyText, stopText, apartText stage.Caption
}

// New returns a stretched spring and a block just pushed.
func New(stage.Options) stage.Scene {
	const samples = swingTime/sampleEvery + 2
	s := &scene{stretch: stage.TrackAt(pluck)}
	s.swing.trace, s.before.trace = make([]sample, 0, samples), make([]sample, 0, samples)
	s.start()
	return s
}

func (s *scene) start() {
	s.elapsed, s.stretchRate, s.slideRate = 0, 0, launchSpeed
	s.stretch.Teleport(pluck)
	s.slid.Teleport(0)
	s.swing, s.before = swing{trace: append(s.before.trace[:0], sample{0, pluck}), energy: 1}, s.swing
}

func (s *scene) Step(dt time.Duration, _ stage.Input) {
	if s.elapsed >= round {
		s.stretch.Hold()
		s.slid.Hold()
		s.start()
		return
	}
	swinging := s.elapsed < swingTime && !s.swing.broke
	s.elapsed += min(dt, round)
	if swinging {
		s.stepSpring(dt.Seconds())
	} else {
		s.stretch.Hold()
	}
	s.stepBlock(dt.Seconds())
}

func (s *scene) stepSpring(dt float64) {
	x := s.stretch.Now()
	force := -float64(stiffness*x) - float64(damping*s.stretchRate)
	s.stretchRate = stage.Euler(s.stretchRate, force, dt)
	x = stage.Euler(x, s.stretchRate, dt)

	energy := float64(stiffness*x*x) + float64(s.stretchRate*s.stretchRate)
	s.swing.energy = max(s.swing.energy, energy/(stiffness*pluck*pluck))
	if math.Abs(x) > breaksAt {
		x, s.stretchRate, s.swing.broke = math.Copysign(breaksAt, x), 0, true
		s.blowUps++
	}
	s.stretch.Move(x)

	if trace := s.swing.trace; s.elapsed-trace[len(trace)-1].at >= sampleEvery {
		s.swing.trace = append(trace, sample{min(s.elapsed, swingTime), x})
	}
}

func (s *scene) stepBlock(dt float64) {
	sliding := s.slideRate > 0
	s.slideRate = max(stage.Euler(s.slideRate, -friction, dt), 0)
	s.slid.Move(stage.Euler(s.slid.Now(), s.slideRate, dt))
	if sliding && s.slideRate == 0 {
		s.stops[s.stopCount%len(s.stops)] = s.slid.Now()
		s.stopCount++
	}
}

// stop returns where the block stopped so many stops before its latest, or 0.
func (s *scene) stop(age int) float64 { return s.stops[(s.stopCount+len(s.stops)-1-age)%len(s.stops)] }

// judged is the latest swing that has had time to show its worst.
func (s *scene) judged() *swing {
	if s.swing.broke || s.elapsed >= swingTime/4 || len(s.before.trace) == 0 {
		return &s.swing
	}
	return &s.before
}

func (s *scene) Hash(h *stage.Hasher) {
	h.Uint(uint64(s.elapsed))
	h.Int(s.blowUps, s.stopCount)
	h.Float(s.stretch.Now(), s.stretchRate, s.swing.energy, s.slid.Now(), s.slideRate)
	h.Float(s.stops[:]...)
}

func (s *scene) Readings() []stage.Reading {
	return []stage.Reading{
		{Name: "peak energy", Value: s.judged().energy},
		{Name: "blow-ups", Value: float64(s.blowUps)},
		{Name: "stopping distance", Value: s.stop(0)},
		{Name: "exact distance", Value: exactDistance},
	}
}
