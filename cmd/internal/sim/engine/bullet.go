package engine

// Bullet runs up to maxSubSteps in a frame, and drops the rest. Both settings
// are arguments of stepSimulation.
var bullet = &Engine{
	Name: "Bullet",
	Knobs: []Knob{
		{Setting: StepRate, Name: "fixedTimeStep", value: func(s Settings) string { return fraction("1.0", s.Step) }},
		{Setting: MaxSteps, Name: "maxSubSteps", value: stepCap},
	},
	StepIsTime:   true,
	Interpolates: true,
}
