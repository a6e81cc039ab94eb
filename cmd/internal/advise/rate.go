package advise

import (
	"fmt"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/compare"
	"github.com/stepscope/stepscope/cmd/internal/phrase"
	"github.com/stepscope/stepscope/cmd/internal/settings"
	"github.com/stepscope/stepscope/loop"
)

// roomy is the share of its budget that a step may use and still leave time to
// draw and to catch up.
const roomy = 0.75

// usualRates are the step rates that games pick, in Hz.
var usualRates = []float64{5000, 2000, 1000, 500, 360, 240, 200, 144, 120, 100, 90, 72, 60, 50, 40, 30, 25, 20, 15, 12, 10, 8, 6, 5, 4, 3, 2, 1}

func (s *search) chooseRate() (reason string) {
	own := s.own.Step
	if s.stepCost == 0 {
		s.warn("No step cost was given, so steps are taken to be free. Give --step-cost the time that one step " +
			"takes on your slowest machine: it decides what rate holds, and how long catching up takes.")
	}
	row, holds := s.sustains(own)
	if holds {
		s.useRate(own, row)
		return s.explainKeptRate(row)
	}

	if s.share(own) >= 1 {
		s.warnOverBudget()
	} else {
		s.warn("At %s the steps take %.0f%% of all time, and what is left cannot draw the frames. No guard fixes that: "+
			"make the step or the draw cheaper, or step less often.", hertz(own), 100*s.share(own))
	}
	for _, rate := range usualRates {
		step := loop.Hz(rate)
		if step <= own || s.share(step) > roomy && step < loop.LongestStep {
			continue
		}
		if row, holds := s.sustains(step); holds {
			s.useRate(step, row)
			return fmt.Sprintf("%s cannot be sustained. %s is the highest usual rate that can, with room to catch up: %s. "+
				"A longer step changes the physics, so check the game at it.", hertz(own), hertz(step), s.budget(step))
		}
	}

	s.config.Step, s.routine, s.hopeless = own, s.slow, true
	return "No rate down to 1 Hz can be sustained, so yours is left alone. The guards can only keep the slow motion steady."
}

// share returns how much of all real time the steps take.
func (s *search) share(step time.Duration) float64 {
	return float64(s.stepCost) * s.config.Speed / float64(step)
}

// sustains reports whether ordinary frames settle at a playable length with no
// guard's help.
func (s *search) sustains(step time.Duration) (compare.Row, bool) {
	if s.share(step) >= 1 {
		return compare.Row{}, false
	}
	config := s.config
	config.Step = step
	t := s.steady(step)
	row := s.try(t, config, nil)
	free := max(s.slow, t.settings.Load.DrawCost+t.settings.Load.Jitter)
	return row, s.stepCost == 0 || fromMs(row.LongestFrameMs) <= max(usualMaxFrame, 2*free+s.stepCost)
}

func (s *search) useRate(step time.Duration, steady compare.Row) {
	s.config.Step = step
	s.routine = min(max(s.slow, fromMs(steady.LongestFrameMs)), longestRoutine)
}

func (s *search) explainKeptRate(steady compare.Row) string {
	step := s.config.Step
	if s.stepCost == 0 {
		return fmt.Sprintf("Free steps sustain any rate. This one holds while a step costs under %s.", phrase.Time(s.realTime(step)))
	}
	reason := "It can be sustained: " + s.budget(step) + "."
	if mean := fromMs(steady.RealMs / float64(steady.Frames)); mean > s.slow+s.slow/4 && mean > 2*quickestTrialFrame {
		reason += fmt.Sprintf(" But the steps stretch an ordinary frame from %s to %s; a lower rate would give that back.",
			phrase.Time(s.typical), phrase.Time(mean))
	} else if s.share(step) > roomy {
		reason += " That leaves little to catch up with, and a slower machine will not keep up."
	}
	return reason
}

func (s *search) warnOverBudget() {
	step := s.own.Step
	problem := fmt.Sprintf("The step is over budget: it costs %s, and at %s it has only %s. No loop setting fixes that; "+
		"the guards can only turn the spiral into slow motion, at %.3g%% speed at best.",
		phrase.Time(s.stepCost), hertz(step), phrase.Time(s.realTime(step)), 100/s.share(step))
	if s.share(step) == 1 {
		problem = fmt.Sprintf("The step uses its whole budget of %s at %s, which leaves nothing to draw or catch up with. "+
			"No loop setting fixes that.", phrase.Time(s.stepCost), hertz(step))
	}
	cure := "Make the step cheaper."
	if breakEven := float64(time.Second) / float64(step) / s.share(step); breakEven > 1 {
		cure = fmt.Sprintf("Make the step cheaper, or keep the rate under %.4g Hz.", breakEven)
	}
	s.warn("%s %s", problem, cure)
}

func (s *search) budget(step time.Duration) string {
	return fmt.Sprintf("a step takes %s of its %s budget (%.0f%%)", phrase.Time(s.stepCost), phrase.Time(s.realTime(step)), 100*s.share(step))
}

func hertz(step time.Duration) string {
	rate, _ := settings.FormatRate(step)
	return rate + " Hz"
}
