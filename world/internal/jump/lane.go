package jump

import (
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world/internal/stage"
)

const (
	gravity     = 980.0
	launchSpeed = 400.0
	runSpeed    = 30.0
	ledge       = 77.0
	exactPeak   = launchSpeed * launchSpeed / (2 * gravity)
)

type point struct{ x, height float64 }

// lane is a whole game loop, with its own clock and frame rate.
type lane struct {
	fps      float64
	variable bool
	clock    *loop.Clock
	now      time.Duration // when its latest frame began
	alpha    float64

	x, height loop.Value[float64]
	rise      float64 // upward speed
	steps     int     // of this jump
	airborne  bool

	// What the lane has shown so far, kept from round to round.
	arc        []point
	peak, rest float64
	finished   bool

	rateText, peakText stage.Caption
}

func newLane(fps float64, variable bool) lane {
	clock, _ := loop.New(loop.Default()) // the default is valid
	l := lane{fps: fps, variable: variable, clock: clock, arc: make([]point, 0, 128)}
	l.restart()
	return l
}

func (l *lane) restart() {
	l.clock.Reset(0)
	l.x.Teleport(0)
	l.height.Teleport(0)
	l.now, l.rise, l.steps, l.airborne = 0, launchSpeed, 0, true
}

// runUntil runs every frame that begins by the given time.
func (l *lane) runUntil(end time.Duration) {
	for period := loop.Hz(l.fps); l.now+period <= end; {
		l.now += period
		var frame loop.Frame
		if l.variable {
			frame = l.clock.AdvanceVariable(l.now)
		} else {
			frame = l.clock.Advance(l.now)
		}
		for range frame.Steps {
			l.step(frame.Step.Seconds())
		}
		l.alpha = frame.Alpha
	}
}

// step is the same in every lane. Only dt differs.
func (l *lane) step(dt float64) {
	x, height := l.x.Current, l.height.Current
	if l.airborne {
		floor := 0.0
		if height >= ledge {
			floor = ledge
		}
		l.rise = stage.Euler(l.rise, -gravity, dt)
		x, height = stage.Euler(x, runSpeed, dt), stage.Euler(height, l.rise, dt)
		if height <= floor {
			height, l.rest = floor, floor
			l.airborne, l.finished = false, true
		}

		l.steps++
		l.peak = max(l.peak, height)
		if l.steps > len(l.arc) {
			l.arc = append(l.arc, point{x, height})
		}
	}
	l.x.Set(x)
	l.height.Set(height)
}
