package engine

// cannon-es runs up to maxSubSteps in a frame, and drops the rest. Both settings
// are arguments of world.step.
var cannon = &Engine{
	Name: "cannon-es",
	Knobs: []Knob{
		{Setting: StepRate, Name: "dt", value: func(s Settings) string { return fraction("1", s.Step) }},
		{Setting: MaxSteps, Name: "maxSubSteps", value: stepCap},
	},
	StepIsTime:   true,
	Interpolates: true,
}
