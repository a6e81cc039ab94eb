// Package jump is the scene of one jump in six game loops: three frame rates,
// each under a variable timestep and a fixed one.
package jump

import (
	"fmt"
	"slices"
	"time"

	"github.com/stepscope/stepscope/world/internal/stage"
)

const (
	slowMotion = 3 // a jump is over too soon to watch
	round      = slowMotion * 1400 * time.Millisecond
)

var frameRates = [...]float64{30, 60, 144}

type scene struct {
	lanes   [2 * len(frameRates)]lane // the variable ones first
	elapsed time.Duration             // in this round
}

// New returns six jumpers about to leave the ground.
func New(stage.Options) stage.Scene {
	s := &scene{}
	for i := range s.lanes {
		s.lanes[i] = newLane(frameRates[i%len(frameRates)], i < len(frameRates))
	}
	return s
}

// Step only moves the lanes' wall clock: each lane cuts its own steps from it.
func (s *scene) Step(dt time.Duration, _ stage.Input) {
	if left := round - s.elapsed; dt >= left {
		for i := range s.lanes {
			s.lanes[i].runUntil(round / slowMotion)
			s.lanes[i].restart()
		}
		s.elapsed, dt = 0, (dt-left)%round // every round is the same, so whole ones can go
	}
	s.elapsed += dt
	for i := range s.lanes {
		s.lanes[i].runUntil(s.elapsed / slowMotion)
	}
}

func (s *scene) Hash(h *stage.Hasher) {
	h.Uint(uint64(s.elapsed))
	for i := range s.lanes {
		l := &s.lanes[i]
		h.Float(l.x.Current, l.height.Current, l.rise, l.peak, l.rest)
	}
}

// Readings gives each lane's peak and the height at which it came to rest, as
// in "variable 30 peak" and "fixed 144 rest".
func (s *scene) Readings() []stage.Reading {
	var peaks, rests []stage.Reading
	for i := range s.lanes {
		l := &s.lanes[i]
		name := fmt.Sprint("fixed ", l.fps)
		if l.variable {
			name = fmt.Sprint("variable ", l.fps)
		}
		peaks = append(peaks, stage.Reading{Name: name + " peak", Value: l.peak})
		rests = append(rests, stage.Reading{Name: name + " rest", Value: l.rest})
	}
	return slices.Concat(peaks, rests, []stage.Reading{{Name: "ledge", Value: ledge}, {Name: "exact peak", Value: exactPeak}})
}
