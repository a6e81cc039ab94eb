package rig

import (
	"cmp"
	"math"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

// View returns how to draw the world at a frame's alpha.
func (r *Rig) View(alpha float64) world.View {
	s := &r.settings
	interp := s.Interp
	if !r.clock.Interpolates() {
		interp = world.None
	}
	return world.View{
		Alpha:         alpha,
		Interp:        interp,
		Variable:      s.Variable,
		Ghosts:        s.Ghosts,
		TeleportReset: s.TeleportReset,
		PixelSnap:     s.PixelSnap,
	}
}

// animate moves the cosmetics, and measures how truly drawn time follows real time.
func (r *Rig) animate(record *history.Record) {
	expected := time.Duration(float64(record.Real) * record.Config.Speed)
	if r.clock.Paused() {
		expected = record.Simulated()
	}
	if r.world != nil {
		r.world.Animate(expected, r.View(record.Alpha))
	}

	if record.Steps > 0 {
		r.span = record.Step
	}
	lag := r.drawnLag(record.Frame)
	if !r.pending.newWorld { // there is no motion from one world to the next
		record.AnimationError = record.Simulated() - (lag - r.lag) - expected
	}
	if !r.settings.Variable {
		record.Latency = lag + record.Accumulator
	}
	r.lag = lag
}

// drawnLag returns how far the drawn state is behind the current one.
func (r *Rig) drawnLag(frame loop.Frame) time.Duration {
	behind := 1 - r.View(frame.Alpha).Mix()
	return time.Duration(math.Round(behind * float64(cmp.Or(r.span, frame.Step))))
}
