package probe

import (
	"math"

	"github.com/stepscope/stepscope/loop"
)

// Clock does the work of [Tune] and [Frame] for a game on a [loop.Clock]: it
// reports the frame and the clock's settings, and gives the clock the scope's
// edits. Call it right after the frame's steps, with the result of
// [loop.Clock.CutShort] if the game gave some up.
func Clock(clock *loop.Clock, frame loop.Frame) {
	if p := global(); p != nil {
		p.clock(clock, frame)
	}
}

func (p *probe) clock(clock *loop.Clock, frame loop.Frame) {
	config := clock.Config()
	for k, value := range [...]float64{
		step:     frame.Step.Seconds(),
		maxFrame: config.MaxFrame.Seconds(),
		maxAccum: config.MaxAccum.Seconds(),
		maxSteps: float64(config.MaxSteps),
		speed:    p.speedOf(frame, clock),
	} {
		if s := &p.settings[k]; !s.known || value != s.value {
			p.change(k, value)
		}
		p.settings[k].returned = value
	}

	p.frame(frame.Real, frame.Accumulator)

	for k, s := range p.settings {
		if s.value != s.returned {
			edit(clock, k, s.value)
		}
	}
}

// speedOf returns the speed that a frame ran at. It is not the clock's when a
// step has since paused the clock or slowed it down.
func (p *probe) speedOf(frame loop.Frame, clock *loop.Clock) float64 {
	if frame.Adjusted.Pause > 0 || frame.Real == 0 && clock.Paused() {
		return 0
	}
	admitted := float64(frame.Real - frame.Adjusted.Snap - frame.Dropped.MaxFrame)
	scaled := admitted - float64(frame.Adjusted.Speed)
	for _, candidate := range [...]float64{clock.Config().Speed, p.settings[speed].value} {
		if math.Abs(admitted*candidate-scaled) <= 1 {
			return candidate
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
