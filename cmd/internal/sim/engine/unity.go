package engine

import "time"

// Unity clamps each frame and runs all the steps that it owes. Both settings
// are in seconds, under Project Settings, Time.
var unity = &Engine{
	Name: "Unity",
	Knobs: []Knob{
		{Setting: StepRate, Name: "Fixed Timestep", value: func(s Settings) string { return seconds(s.Step) }},
		{Setting: MaxFrame, Name: "Maximum Allowed Timestep", value: func(s Settings) string { return guard(s.MaxFrame, seconds) }},
	},
	StepIsTime:    true,
	Interpolates:  true,
	Interpolation: "set each Rigidbody's Interpolate to Interpolate (Rigidbody.interpolation)",
}

func seconds(d time.Duration) string { return decimal(d.Seconds()) }
