package engine

import (
	"math"
	"time"

	"github.com/stepscope/stepscope/loop"
)

// timer is an engine's own timing code. It works in real time, and knows nothing
// of pauses, speed or books.
type timer interface {
	// tick takes a frame's time, and returns what the engine makes of it.
	tick(d time.Duration, p *params) tick
	// setAccumulator is for time that comes from elsewhere than a frame.
	setAccumulator(d time.Duration)
	// limits returns the guards that are built into the engine.
	limits(p *params) loop.Config
}

// params is the settings as a timer sees them. At twice the speed it is asked
// for twice the steps a second, so the frames that it judges stay the real ones.
type params struct {
	Settings
	rate   float64       // steps per real second
	period time.Duration // real time per step
}

func newParams(s Settings) params {
	return params{s, Rate(s.Step) * s.Speed, scale(s.Step, 1/s.Speed)}
}

// stepMs returns the real time per step, as a JavaScript engine holds it.
func (p *params) stepMs() float64 { return periodMs(p.Step) / p.Speed }

// periodMs returns the number that a programmer would have written for a
// period: 15 for 15 ms, but 1000 / 60 for 60 Hz.
func periodMs(period time.Duration) float64 {
	if period%time.Microsecond == 0 {
		return toMs(period)
	}
	return 1000 / Rate(period)
}

// tick is a timer's account of one frame. Any time that it leaves unexplained
// was smoothed, borrowed or invented.
type tick struct {
	steps       int
	backlog     int           // steps that the engine's own cap held back
	accumulator time.Duration // after the steps; negative if they borrowed time
	dropped     loop.Dropped
}

// takeSteps takes up to limit steps out of an accumulator while it holds at
// least floor. One subtraction for each rounds as an engine's loop does.
func takeSteps(accumulator *float64, step, floor float64, limit int) (steps int) {
	const mostOneByOne = 1 << 16 // a frame of days must not take days
	if bulk := min(math.Floor((*accumulator-floor)/step), float64(limit)); bulk > mostOneByOne {
		steps = int(bulk) - 1
		*accumulator -= float64(float64(steps) * step)
	}
	for ; *accumulator >= floor && steps < limit; steps++ {
		*accumulator -= step
	}
	return steps
}

func toMs(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func fromMs(ms float64) time.Duration { return scale(time.Millisecond, ms) }

// ceiling, 73 years, keeps every sum in the books from overflowing.
const ceiling time.Duration = 1 << 61

func scale(d time.Duration, factor float64) time.Duration {
	if factor == 1 {
		return d // a float64 cannot hold every duration
	}
	return time.Duration(min(math.Round(float64(d)*factor), float64(ceiling)))
}
