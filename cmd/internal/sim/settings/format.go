package settings

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/loop"
)

func formatNumber(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// FormatDuration returns text that parses back to d, in ASCII.
func FormatDuration(d time.Duration) string {
	switch {
	case d == 0:
		return "0ms"
	case d < time.Microsecond:
		return d.String()
	case d < time.Second:
		return formatNumber(float64(d)/float64(time.Millisecond)) + "ms"
	case d%time.Hour == 0:
		return fmt.Sprintf("%dh", d/time.Hour)
	case d <= time.Hour:
		return formatNumber(float64(d)/float64(time.Second)) + "s"
	}
	return d.String()
}

// FormatRate returns a step's rate in Hz to at most three decimals, and
// whether that gives the very same step back.
func FormatRate(step time.Duration) (text string, exact bool) {
	rate := math.Round(engine.Rate(step)*1000) / 1000
	return formatNumber(rate), loop.Hz(rate) == step
}

// StepFlag returns the flag that gives a step to the nanosecond: "hz" if it can, or else "step".
func StepFlag(step time.Duration) string {
	if _, exact := FormatRate(step); exact {
		return "hz"
	}
	return "step"
}

func unusedStepFlag(step time.Duration) string {
	if StepFlag(step) == "hz" {
		return "step"
	}
	return "hz"
}
