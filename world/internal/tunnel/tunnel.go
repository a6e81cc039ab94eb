// Package tunnel is the scene of fast bodies and a thin wall. A body hits the
// wall only if a step ends with the two overlapping, as in most games, so a
// long enough step carries it clean through.
package tunnel

import (
	"math"
	"time"

	"github.com/stepscope/stepscope/world/internal/stage"
)

const (
	muzzleX   = 128.0
	wallX     = 500.0
	exitX     = 676.0
	wallWidth = 8.0
	radius    = 8.0
	reach     = wallWidth/2 + radius // a centre this near the wall's is a hit

	spacing      = 113.0 // between shots; no multiple of a usual step, so they arrive at every phase
	reboundSpeed = 90.0
	reboundRange = 30.0
)

// The fastest covers 20 of the 24 units in which it can be caught in a 60 Hz step.
var speeds = [...]float64{240, 400, 600, 800, 1200}

type state uint8

const (
	spent state = iota
	flying
	stopped
	through
)

type body struct {
	x     stage.Track
	state state
}

type lane struct {
	speed  float64
	bodies [12]body
	next   int     // the body to fire
	gap    float64 // how far the last shot has gone

	stopped, through int
	skipFrom, skipTo float64 // the latest step that crossed the wall
	skipDt           time.Duration

	speedText, limitText, countText, skipText stage.Caption
}

type scene struct {
	lanes       [len(speeds)]lane
	throughText stage.Caption
}

// New returns a gun for each speed, about to fire.
func New(stage.Options) stage.Scene {
	s := &scene{}
	for i, speed := range speeds {
		l := &s.lanes[i]
		l.speed, l.gap = speed, spacing
		for j := range l.bodies {
			l.bodies[j].x = stage.TrackAt(muzzleX)
		}
	}
	return s
}

func (s *scene) Step(dt time.Duration, _ stage.Input) {
	for i := range s.lanes {
		l := &s.lanes[i]
		for j := range l.bodies {
			l.move(&l.bodies[j], dt)
		}
		l.fire(dt)
	}
}

func (l *lane) move(b *body, dt time.Duration) {
	from := b.x.Now()
	to := stage.Euler(from, l.speed, dt.Seconds())
	switch b.state {
	case spent:
		to = from
	case stopped:
		to = stage.Euler(from, -reboundSpeed, dt.Seconds())
		if to < wallX-reach-reboundRange {
			to, b.state = from, spent
		}
	case through:
		if to > exitX {
			to, b.state = from, spent
		}
	case flying:
		if math.Abs(to-wallX) <= reach {
			to, b.state = wallX-reach, stopped
			l.stopped++
		} else if to > wallX {
			to, b.state = min(to, exitX), through
			l.through++
			l.skipFrom, l.skipTo, l.skipDt = from, to, dt
		}
	}
	b.x.Move(to)
}

// fire shoots at most once a step, however long the step.
func (l *lane) fire(dt time.Duration) {
	if l.gap = stage.Euler(l.gap, l.speed, dt.Seconds()); l.gap < spacing {
		return
	}
	l.gap = math.Mod(l.gap, spacing)
	b := &l.bodies[l.next]
	b.x.Teleport(muzzleX + l.gap)
	b.state = flying
	l.next = (l.next + 1) % len(l.bodies)
}

func (s *scene) Hash(h *stage.Hasher) {
	for i := range s.lanes {
		l := &s.lanes[i]
		h.Int(l.next, l.stopped, l.through)
		h.Float(l.gap)
		for _, b := range l.bodies {
			h.Int(int(b.state))
			h.Float(b.x.Now())
		}
	}
}

func (s *scene) totals() (stopped, through float64) {
	for i := range s.lanes {
		stopped += float64(s.lanes[i].stopped)
		through += float64(s.lanes[i].through)
	}
	return stopped, through
}

func (s *scene) Readings() []stage.Reading {
	stopped, through := s.totals()
	return []stage.Reading{{Name: "stopped", Value: stopped}, {Name: "through", Value: through}}
}
