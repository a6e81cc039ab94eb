package engine

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/stepscope/stepscope/loop"
)

// Engine is a loop that users set up but do not write.
type Engine struct {
	Name  string
	Knobs []Knob // all that it lets its users set, the step rate first

	// StepIsTime says that its users enter the step's length, and not its rate.
	StepIsTime bool
	// Interpolates says that it works out an alpha. The others draw the world
	// where the last step left it.
	Interpolates bool
	// ReadsRefreshRate says that it snaps frames by itself, and takes the
	// display's rate from the Snap setting, or else as 60 Hz.
	ReadsRefreshRate bool
	// NoDeltaTime says that a step is not told its length, so the game's speeds
	// are per step.
	NoDeltaTime bool
	// HighestCap is the highest step cap that its users can enter, or 0 for any.
	HighestCap int

	// Interpolation says how its users turn that on, as a clause, if it has it built in.
	Interpolation string
	// TimeLimit says when it gives up a frame's steps for lack of time, as a clause,
	// and TimeLimitFix what its users can do then. Most engines never do.
	TimeLimit, TimeLimitFix string
	// TimeScale is its name for the speed, if a game on it can be attached.
	TimeScale string
	// Note is what its users should know before they act on advice, if anything.
	Note string

	nearestStep func(time.Duration) time.Duration // nil if it takes any step
	newTimer    func(*params) timer               // nil if a loop.Clock has its rule
	// outOfTime reports whether it gives up a frame's other steps, once so many
	// have taken so long. It is nil if the engine does not watch the wall clock.
	outOfTime func(s *Settings, ran int, spent time.Duration) bool
}

// The settings that an engine may have, by the names of their flags.
const (
	StepRate       = "hz"
	MaxFrame       = "max-frame"
	MaxAccum       = "max-accum"
	MaxSteps       = "max-steps"
	JitterFix      = "jitter-fix"
	DeltaSmoothing = "delta-smoothing"
)

// Knob is one of our settings as an engine has it.
type Knob struct {
	Setting string // one of the constants above
	Name    string // as the engine's manual has it
	Label   string // the end of a Name that is too long for a control
	Tip     string // what it does, if that is not what our setting does elsewhere

	form  string // of Entry, with %s for the value
	value func(Settings) string
}

// Value returns the setting in the engine's own unit.
func (k Knob) Value(s Settings) string { return k.value(s) }

// Entry returns the setting as a user would enter it in the engine.
func (k Knob) Entry(s Settings) string {
	if k.form == "" {
		return k.Name + " = " + k.Value(s)
	}
	return fmt.Sprintf(k.form, k.Value(s))
}

// Knob returns the engine's own form of the setting with this flag name, if it
// has one. The names "hz" and "step" give the same.
func (e *Engine) Knob(setting string) (Knob, bool) {
	if setting == "step" {
		setting = StepRate
	}
	i := slices.IndexFunc(e.Knobs, func(k Knob) bool { return k.Setting == setting })
	if i < 0 {
		return Knob{}, false
	}
	return e.Knobs[i], true
}

// HasGuard reports whether its users can set any guard.
func (e *Engine) HasGuard() bool {
	return slices.ContainsFunc(e.Knobs, func(k Knob) bool { return k.Setting == MaxFrame || k.Setting == MaxAccum || k.Setting == MaxSteps })
}

// NearestStep returns the nearest step that the engine's users can enter.
func (e *Engine) NearestStep(step time.Duration) time.Duration {
	if e.nearestStep == nil {
		return step
	}
	return e.nearestStep(step)
}

func wholeRate(step time.Duration) time.Duration { return loop.Hz(math.Round(Rate(step))) }

// The values that several engines' knobs share.

func stepInHz(s Settings) string { return decimal(Rate(s.Step)) }

func stepCap(s Settings) string { return guard(s.MaxSteps, strconv.Itoa) }

func guard[T int | time.Duration](limit T, format func(T) string) string {
	if limit == 0 {
		return "off"
	}
	return format(limit)
}

// jsPeriod writes the number that periodMs returns.
func jsPeriod(period time.Duration) string {
	if period%time.Microsecond == 0 {
		return decimal(toMs(period))
	}
	return fraction("1000", period)
}

// fraction writes a period as programmers do, as 1.0 / 60 for "1.0" and 60 Hz.
func fraction(second string, period time.Duration) string {
	return second + " / " + decimal(Rate(period))
}

// decimal has the seven digits that a 32-bit float keeps, and no exponent.
func decimal(n float64) string {
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', 7, 64), 64)
	return strconv.FormatFloat(n, 'f', -1, 64)
}
