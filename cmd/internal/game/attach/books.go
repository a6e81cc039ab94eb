package attach

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/source/ledger"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// record turns a frame's line into a record. Time that came in, and is neither
// simulated nor in the accumulator, was dropped.
func (g *Game) record(f frame) (history.Record, error) {
	r := history.Record{
		Frame:    loop.Frame{Real: max(f.real-g.hiddenFor, 0), Steps: f.steps, Step: g.Config.Step, Accumulator: f.accumulator},
		Config:   g.Config,
		StepCost: f.stepCost,
		Edited:   g.edited && g.Frames > 0,
	}
	speed := g.value(Speed)
	if g.PausedItself {
		speed, r.Steps = 0, 0
	}
	if speed == 0 {
		r.Adjusted.Pause = r.Real
	} else {
		r.Adjusted.Speed = r.Real - scale(r.Real, speed)
	}

	var dropped time.Duration
	switch {
	case g.About.StepsUnseen:
		r.Steps, r.Step, r.Accumulator = 0, 0, 0
	case g.Variable() && f.accumulator != 0:
		return r, errors.New(`it has time in an accumulator, but sent no "has step"; pass the step to the probe's tune call`)
	case g.Variable():
		dropped = stretchStep(&r, speed)
	case time.Duration(f.steps) > week/r.Step:
		return r, fmt.Errorf("it sent a frame of %d steps of %s; want a week's at most", f.steps, phrase.Time(r.Step))
	default:
		if g.About.speedScalesStep {
			r.Step, r.Accumulator = max(scale(r.Step, g.Config.Speed), 1), scale(r.Accumulator, g.Config.Speed)
		}
		// Time that ran backwards counts as none, but the game's accumulator may have taken it.
		if speed > 0 && g.hiddenFor == 0 {
			dropped = g.settle(scale(f.real, speed) - r.Simulated() - (r.Accumulator - g.accumulator))
		}
	}
	ledger.Explain(&r, g.accumulator, dropped)
	if g.Variable() {
		r.Alpha = 1
	}

	g.animate(&r)

	g.Frames++
	g.time += r.Real
	g.accumulator, g.hiddenFor, g.edited = r.Accumulator, 0, false
	return r, nil
}

// animate leaves the animation error at 0 for as long as it is unknown.
func (g *Game) animate(r *history.Record) {
	var blended time.Duration
	if g.About.Interpolates == Yes && !g.Variable() {
		blended = scale(r.Step, r.Alpha)
	}
	if g.KnowsAnimation() && g.Frames > 0 {
		r.AnimationError = r.Simulated() + blended - g.blended - (r.Real - r.Adjusted.Speed - r.Adjusted.Pause)
	}
	g.blended = blended
}

// stretchStep shares a frame's time among its steps, of which a game that never
// calls step has one. It returns what the game's clamp dropped.
func stretchStep(r *history.Record, speed float64) (dropped time.Duration) {
	taken := r.Real
	if limit := r.Config.MaxFrame; limit > 0 {
		taken = min(taken, limit)
	}
	steps := max(r.Steps, 1)
	if step := scale(taken, speed) / time.Duration(steps); step > 0 {
		r.Steps, r.Step = steps, step
	} else {
		r.Steps = 0
	}
	return scale(r.Real-taken, speed)
}

// settle returns how much of a frame's missing time was dropped. An engine that
// borrows keeps a balance instead, until that is more than it would make up.
func (g *Game) settle(missing time.Duration) (dropped time.Duration) {
	limit := scale(g.About.borrows, max(g.Config.Speed, 1))
	g.borrowed = max(g.borrowed+missing, -limit)
	if g.borrowed >= limit+ledger.Rounding {
		dropped, g.borrowed = g.borrowed, 0
	}
	g.borrowed = min(g.borrowed, limit)
	return dropped
}

func scale(d time.Duration, speed float64) time.Duration {
	return time.Duration(math.Round(float64(d) * speed))
}
