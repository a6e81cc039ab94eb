package engine

import (
	"fmt"
	"strings"
	"time"
)

// Bevy clamps each frame on its way into virtual time, and runs all the steps
// that this owes. Each entry is a resource, for App::insert_resource.
var bevy = &Engine{
	Name: "Bevy",
	Knobs: []Knob{{
		Setting: StepRate, Name: "Time::<Fixed>::from_hz", Label: "from_hz", form: "Time::<Fixed>::from_hz(%s)",
		value: func(s Settings) string { return rustFloat(Rate(s.Step)) },
	}, {
		Setting: MaxFrame, Name: "Time::<Virtual>::from_max_delta", Label: "from_max_delta", form: "Time::<Virtual>::from_max_delta(%s)",
		value: func(s Settings) string { return rustDuration(s.MaxFrame) },
	}},
	Interpolates:  true,
	Interpolation: "blend each transform by Time<Fixed>'s overstep_fraction()",
}

func rustFloat(n float64) string {
	text := decimal(n)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

func rustDuration(limit time.Duration) string {
	switch {
	case limit == 0:
		return "Duration::MAX"
	case limit%time.Millisecond == 0:
		return fmt.Sprintf("Duration::from_millis(%d)", limit.Milliseconds())
	}
	return fmt.Sprintf("Duration::from_nanos(%d)", limit.Nanoseconds())
}
