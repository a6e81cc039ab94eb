package account

import (
	"cmp"
	"slices"
	"time"

	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
)

// A frame beyond two refreshes at 60 Hz is long, even among others like it.
const alwaysLong = 35 * time.Millisecond

// Spent is where a frame's real time went. It passed after the previous frame
// read the clock, so the steps and the stall are that frame's.
type Spent struct{ Steps, Stall, Rest time.Duration }

// SpentIn returns parts that add up to the frame's length.
func SpentIn(f timeline.Frame) (s Spent) {
	if f.Previous != nil {
		s.Steps = min(max(f.Previous.StepCost, 0), f.Real)
		s.Stall = min(max(f.Previous.Stall, 0), f.Real-s.Steps)
	}
	s.Rest = f.Real - s.Steps - s.Stall
	return s
}

// Long reports whether a frame's length needs explaining.
func Long(f timeline.Frame) bool {
	s := SpentIn(f)
	stepsOverran := s.Steps > f.Real/2 && s.Steps > f.Previous.Simulated()
	return f.Flags&timeline.Hitch != 0 || f.Real > alwaysLong || s.Stall > 0 || stepsOverran
}

// Why says in one sentence why a frame was long, or that it was not.
func Why(f timeline.Frame) string {
	switch {
	case f.Previous == nil:
		return "The oldest frame here: what came before it is not known."
	case !Long(f):
		return "An ordinary frame: nothing held it up."
	}

	type cause struct {
		time time.Duration
		text string
	}
	s, ran := SpentIn(f), f.Previous.Steps
	steps := "the previous frame's " + countSteps(ran)
	rest := "drawing, loading or waiting took " + history.FormatTime(s.Rest)
	if ran > 0 && f.Previous.StepCost == 0 {
		rest = "drawing, loading, waiting or " + steps + ", not timed, took " + history.FormatTime(s.Rest)
	}
	causes := []cause{
		{s.Stall, "the loop stalled for " + history.FormatTime(s.Stall)},
		{s.Steps, steps + " took " + history.FormatTime(s.Steps)},
		{s.Rest, rest},
	}
	slices.SortStableFunc(causes, func(a, b cause) int { return cmp.Compare(b.time, a.time) })
	text := "Long because " + causes[0].text
	if causes[1].time > f.Real/4 {
		text += ", and " + causes[1].text
	}
	return text + "."
}
