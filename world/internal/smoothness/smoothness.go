// Package smoothness is the scene of one mover drawn in three ways: blended,
// not interpolated and extrapolated.
package smoothness

import (
	"math"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world/internal/stage"
)

const (
	speed    = 200.0
	crossing = 1_705 * time.Millisecond // from wall to wall; no whole number of usual steps
	lap      = 2 * crossing
	length   = speed * float64(crossing) / float64(time.Second)
)

// modes counts the lanes, which are indexed by their [stage.Interp].
const modes = stage.Extrapolate + 1

type scene struct {
	phase time.Duration // time into the lap
	dt    time.Duration // of the latest step
	x     loop.Value[float64]

	strobe strobe
	texts  [modes]struct{ stutter, lag stage.Caption }
	span   stage.Caption
}

// New returns a mover that is about to meet a wall.
func New(stage.Options) stage.Scene {
	s := &scene{phase: crossing - 600*time.Millisecond}
	s.x.Teleport(position(s.phase))
	return s
}

// position is where the mover is at a time in its lap.
func position(phase time.Duration) float64 {
	return speed * (crossing - (phase - crossing).Abs()).Seconds()
}

func (s *scene) Step(dt time.Duration, _ stage.Input) {
	s.phase, s.dt = (s.phase+dt%lap)%lap, dt
	s.x.Set(position(s.phase))
}

// drawnAt is where a mode draws the mover, whichever mode the view asks for.
func (s *scene) drawnAt(mode stage.Interp, view stage.View) float64 {
	view.Interp = mode
	return s.x.At(view.Mix())
}

// Animate flashes the strobe.
func (s *scene) Animate(dt time.Duration, view stage.View) {
	if dt <= 0 {
		return
	}
	now := s.phase
	if !view.Variable {
		now += time.Duration(math.Round(view.Alpha * float64(s.dt%lap))) // what the accumulator holds
	}
	f := flash{dt: dt, phase: now % lap}
	for mode := range modes {
		f.x[mode] = s.drawnAt(mode, view)
	}
	s.strobe.add(f, s.dt)
}

func (s *scene) Hash(h *stage.Hasher) {
	h.Uint(uint64(s.phase))
	h.Float(s.x.Current)
}

func (s *scene) Readings() []stage.Reading { return []stage.Reading{{Name: "x", Value: s.x.Current}} }
