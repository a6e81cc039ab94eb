package settings

import (
	"fmt"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
)

// NeverReached starts the note of a guard that another one leaves nothing to do.
const NeverReached = "no effect, since "

// Masked says why the named guard does not act as its value suggests, usually
// because another guard always acts first. It returns "" if there is no reason.
func Masked(name string, s rig.Settings) string {
	if s.Stepping().OwnRule() != "" {
		return "" // an engine's timer comes between the guards, so none of this follows
	}
	c := s.Config()
	limit := c.AccumLimit()
	perFrame := time.Duration(float64(c.MaxFrame) * c.Speed) // the most that one frame can add
	capped := time.Duration(c.MaxSteps) * c.Step

	capBinds := c.MaxSteps > 0 && (limit == 0 || limit >= capped+c.Step) && (perFrame == 0 || perFrame > capped)
	dropsFirst := func(guard time.Duration) bool {
		return capBinds && c.Overflow == loop.Drop && guard >= capped+c.Step
	}
	const variable, dropping = "no effect under a variable timestep", NeverReached + "the step cap drops all past %s"

	switch {
	case name == "max-steps" && c.MaxSteps > 0:
		switch {
		case s.Variable:
			return variable
		case limit > 0 && limit < capped+c.Step:
			return NeverReached + "MAX_ACCUM stops a frame at " + phrase.Count(int(limit/c.Step), "step")
		case !capBinds:
			return NeverReached + "MAX_FRAME stops a frame at " + phrase.Count(int((perFrame+c.Step-1)/c.Step), "step")
		}
	case name == "max-frame" && c.MaxFrame > 0 && !s.Variable:
		switch {
		case limit > 0 && perFrame > limit:
			return NeverReached + "MAX_ACCUM cuts a frame to " + FormatDuration(limit.Round(10*time.Microsecond))
		case dropsFirst(perFrame):
			return fmt.Sprintf(dropping, phrase.Count(int(capped/c.Step), "step"))
		}
	case name == "max-accum" && limit > 0:
		switch {
		case s.Variable:
			return variable
		case limit > c.MaxAccum:
			return "acts as two steps: " + FormatDuration(limit.Round(10*time.Microsecond))
		case !capBinds && perFrame > 0 && perFrame+c.Step <= limit:
			return NeverReached + "MAX_FRAME cuts a frame to " + FormatDuration(perFrame.Round(10*time.Microsecond))
		case dropsFirst(limit):
			return fmt.Sprintf(dropping, phrase.Count(int(capped/c.Step), "step"))
		}
	}
	return ""
}
