package model

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// String returns "Its loop: " and the [Model.Account].
func (m Model) String() string { return "Its loop: " + m.Account() }

// Account names the loop, and says how far the frames bear that out: "an
// accumulator at 90 Hz, with no guard seen. This reproduces 1,204 of 1,204 frames."
func (m Model) Account() string {
	switch {
	case !m.score.stepped:
		return "could not tell, as no step was seen."
	case !m.Fits() && m.told:
		return fmt.Sprintf("%s. The game names that engine, but this reproduces only %s.", m.Rule(), m.Count())
	case !m.Fits():
		return fmt.Sprintf("none that the scope knows. The nearest (%s) reproduces only %s.", m.Rule(), m.Count())
	case m.rule.preset == engine.PerFrame && !m.score.short:
		return fmt.Sprintf("%s. This reproduces %s, but none was shorter than a step, so a loop that waits for one would look the same.", m.Rule(), m.Count())
	case m.edited:
		return fmt.Sprintf("%s, for most of the time. With the edits, this reproduces %s.", m.Rule(), m.Count())
	}
	return fmt.Sprintf("%s. This reproduces %s.", m.Rule(), m.Count())
}

// Count returns "1,203 of 1,204 frames".
func (m Model) Count() string {
	return thousands(m.Reproduced) + " of " + thousands(m.Frames) + strings.TrimLeft(phrase.Count(m.Frames, "frame"), "0123456789")
}

// Rule describes the rule, whether or not it fits.
func (m Model) Rule() string {
	s := m.Stepping()
	text := m.Kind()
	if s.Speed != 1 {
		text += ", at speed " + strconv.FormatFloat(s.Speed, 'g', 4, 64)
	}
	if s.Snap != 0 {
		text += ", frames snapped to " + phrase.Rate(loop.Hz(s.Snap))
	}

	var unseen []string
	acted := false
	for _, guard := range history.Guards() {
		switch isCap := guard.Bounds == history.Steps; {
		case guard.Limit(s.Config) == 0:
		case isCap && m.score.capped:
			text, acted = text+", "+describeCap(s.Config), true
		case guard.Dropped(m.score.dropped) > 0:
			text, acted = text+", "+guard.Describe(s.Config), true
		default:
			unseen = append(unseen, guard.Describe(s.Config))
		}
	}
	if len(unseen) > 0 {
		text += "; set but not seen to act: " + strings.Join(unseen, ", ")
	} else if !acted && s.Accumulates() && s.OwnRule() == "" {
		text += ", with no guard seen"
	}
	return text
}

// Kind is the start of [Model.Rule], without the guards.
func (m Model) Kind() string {
	s := m.Stepping()
	switch e := s.Engine(); {
	case s.Variable:
		return "a variable step, as long as each frame"
	case s.Preset == engine.PerFrame:
		return "one step a frame, of " + phrase.Time(s.Step) + ", whatever the frame's length"
	case s.Preset == engine.Reset:
		return "one step a frame at most, at " + phrase.Rate(s.Step) + ", and then the accumulator is reset to 0"
	case e != nil:
		return "the rule of " + e.Name + " at " + phrase.Rate(s.Step)
	}
	return "an accumulator at " + phrase.Rate(s.Step)
}

func describeCap(c loop.Config) string {
	rest := "carried over"
	if c.Overflow == loop.Drop {
		rest = "dropped"
	}
	return "at most " + phrase.Count(c.MaxSteps, "step") + " a frame, the rest " + rest
}

func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}
