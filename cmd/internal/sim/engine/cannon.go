package engine

import "time"

// cannon-es runs up to maxSubSteps in a frame, and drops the rest. It stops
// sooner once those steps have taken longer than one of them simulates. Both
// settings are arguments of world.step.
var cannon = &Engine{
	Name: "cannon-es",
	Knobs: []Knob{
		{Setting: StepRate, Name: "dt", value: func(s Settings) string { return fraction("1", s.Step) }},
		{Setting: MaxSteps, Name: "maxSubSteps", value: stepCap},
	},
	StepIsTime:    true,
	Interpolates:  true,
	Interpolation: "draw each body at its interpolatedPosition",
	TimeLimit:     "a frame's steps have taken longer than one of them simulates",
	TimeLimitFix:  "Make the steps cheaper or the frames shorter, or lengthen dt. A higher maxSubSteps will not help.",
	outOfTime:     func(s *Settings, _ int, spent time.Duration) bool { return spent > s.Step },
}
