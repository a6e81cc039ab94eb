package engine

import (
	"fmt"
	"time"
)

// MonoGame limits its accumulator, and runs all the steps in it. It counts in
// the ticks of a .NET TimeSpan.
var monoGame = &Engine{
	Name: "MonoGame",
	Knobs: []Knob{
		{Setting: StepRate, Name: "TargetElapsedTime", value: func(s Settings) string { return timeSpan(s.Step) }},
		{Setting: MaxAccum, Name: "MaxElapsedTime", value: func(s Settings) string { return timeSpan(s.MaxAccum) }},
	},
	StepIsTime:  true,
	nearestStep: func(step time.Duration) time.Duration { return step.Round(timeSpanTick) },
}

const timeSpanTick = 100 * time.Nanosecond

func timeSpan(d time.Duration) string {
	switch {
	case d == 0:
		return "TimeSpan.MaxValue"
	case d%time.Millisecond == 0:
		return fmt.Sprintf("TimeSpan.FromMilliseconds(%d)", d.Milliseconds())
	}
	return fmt.Sprintf("TimeSpan.FromTicks(%d)", d.Round(timeSpanTick)/timeSpanTick)
}
