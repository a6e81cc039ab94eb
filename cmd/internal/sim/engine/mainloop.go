package engine

// MainLoop.js stops at 240 steps in a frame and keeps the backlog. That cap is
// not a setting.
var mainLoop = &Engine{
	Name: "MainLoop.js",
	Knobs: []Knob{{
		Setting: StepRate, Name: "MainLoop.setSimulationTimestep", Label: "setSimulationTimestep", form: "MainLoop.setSimulationTimestep(%s)",
		value: func(s Settings) string { return jsPeriod(s.Step) },
	}},
	StepIsTime:   true,
	Interpolates: true,
}
