package probe

import (
	"math"

	"github.com/stepscope/stepscope/loop"
)

// The indices of keys.
const (
	step = iota
	maxFrame
	maxAccum
	maxSteps
	speed
)

// Clock does the work of [Tune] and [Frame] for a game on a [loop.Clock]: it
// reports the frame and the clock's settings, and gives the clock the scope's
// edits. Call it right after the frame's steps, with the result of
// [loop.Clock.CutShort] if the game gave some up.
//
// With Snap on it reports the snapped time, or the scope would take the
// difference for dropped time.
func Clock(clock *loop.Clock, frame loop.Frame) {
	p := acquire()
	if p == nil {
		return
	}
	defer p.Unlock()

	config := clock.Config()
	for k, value := range [...]float64{
		step:     float64(frame.Step) / nano,
		maxFrame: float64(config.MaxFrame) / nano,
		maxAccum: float64(config.MaxAccum) / nano,
		maxSteps: float64(config.MaxSteps),
		speed:    speedOf(frame, clock, p.settings[speed].returned),
	} {
		if s := &p.settings[k]; s.key == nil || value != s.returned && (value != 0 || s.returned != off) {
			p.change(k, value)
			s.returned = value
		}
	}

	p.frame(frame.Real-frame.Adjusted.Snap, frame.Accumulator)

	for k := range p.settings {
		if s := &p.settings[k]; s.value != s.returned {
			s.returned = s.value
			edit(clock, k, s.value)
		}
	}
}

// speedOf returns the speed that a frame ran at. That is the one before, not
// the clock's, when one of its steps has paused the clock or slowed it down.
func speedOf(frame loop.Frame, clock *loop.Clock, before float64) float64 {
	if frame.Adjusted.Pause > 0 || frame.Real == 0 && clock.Paused() {
		return 0
	}
	admitted := float64(frame.Real - frame.Adjusted.Snap - frame.Dropped.MaxFrame)
	scaled := admitted - float64(frame.Adjusted.Speed)
	for _, speed := range [...]float64{clock.Config().Speed, before} {
		if math.Abs(admitted*speed-scaled) <= 1 {
			return speed
		}
	}
	return scaled / admitted
}

func edit(clock *loop.Clock, k int, value float64) {
	if value == off {
		value = 0
	}
	config := clock.Config()
	switch k {
	case step:
		config.Step = duration(value)
	case maxFrame:
		config.MaxFrame = duration(value)
	case maxAccum:
		config.MaxAccum = duration(value)
	case maxSteps:
		config.MaxSteps = int(value)
	case speed:
		if clock.SetPaused(value == 0); value != 0 {
			config.Speed = value
		}
	}
	_ = clock.Configure(config) // the ranges in keys lie within the clock's
}
