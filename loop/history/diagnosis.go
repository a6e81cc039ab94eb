package history

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/stepscope/stepscope/loop"
)

// Verdict is the state of a loop.
type Verdict string

// The verdicts, from healthy to fatal.
const (
	// KeepingUp means that every step runs in the frame that owes it.
	KeepingUp Verdict = "keeping-up"
	// CatchingUp means that the loop is working off a hitch.
	CatchingUp Verdict = "catching-up"
	// GuardHolding means that a guard keeps dropping time: slow motion, but stable.
	GuardHolding Verdict = "guard-holding"
	// BacklogGrowing means that the loop falls further behind and nothing drops the debt.
	BacklogGrowing Verdict = "backlog-growing"
	// Spiral means that steps cost more than they simulate and frames lengthen unchecked.
	Spiral Verdict = "spiral"
)

// Diagnosis is how a loop has done over its last second, or its last four
// frames if they are longer.
type Diagnosis struct {
	Verdict        Verdict
	Speed          float64 // simulated over real time; while a guard acts, since it began to
	FrameTime      time.Duration
	FPS            float64
	StepsPerSecond float64

	paused  bool
	asked   float64 // the Speed setting
	capped  bool
	dropped loop.Dropped
	owed    int
	steps   int
}

// String returns the diagnosis as a short sentence.
func (d Diagnosis) String() string {
	if d.paused {
		return "Paused"
	}
	switch d.Verdict {
	case CatchingUp:
		if d.owed > 0 {
			return fmt.Sprintf("Catching up: %s owed", countSteps(d.owed))
		}
		return fmt.Sprintf("Catching up: %s in one frame", countSteps(d.steps))
	case GuardHolding:
		return fmt.Sprintf("Guard holding at %s: %s", d.speed(), d.guards(d.capped))
	case BacklogGrowing:
		if d.owed > 0 {
			return fmt.Sprintf("Backlog growing at %s: %s owed behind the step cap", d.speed(), countSteps(d.owed))
		}
		return "Backlog growing: steps cost more than they simulate"
	case Spiral:
		return fmt.Sprintf("Spiral: %s in one frame, and each frame owes more", countSteps(d.steps))
	}
	if lost := d.dropped.Total(); lost >= time.Millisecond {
		return fmt.Sprintf("Keeping up, after %s dropped %s", d.guards(false), FormatTime(lost))
	}
	return "Keeping up"
}

func (d Diagnosis) speed() string {
	text := percent(d.Speed) + " speed"
	if d.asked != 0 && d.asked != 1 {
		text += " (" + percent(d.asked) + " asked)"
	}
	return text
}

// guards names what dropped time, and also the cap if it only held steps back.
func (d Diagnosis) guards(capped bool) string {
	var names []string
	for _, guard := range [...]struct {
		name  string
		acted bool
	}{
		{"the step cap", capped || d.dropped.MaxSteps > 0},
		{"MAX_FRAME", d.dropped.MaxFrame > 0},
		{"MAX_ACCUM", d.dropped.MaxAccum > 0},
		{"a rescue or restart", d.dropped.CutShort > 0},
	} {
		if guard.acted {
			names = append(names, guard.name)
		}
	}
	return strings.Replace(strings.Join(names, " and "), " and ", ", ", max(len(names)-2, 0))
}

func percent(ratio float64) string {
	if ratio < 0.095 {
		return fmt.Sprintf("%.2g%%", 100*ratio)
	}
	return fmt.Sprintf("%.0f%%", math.Round(100*ratio))
}

func countSteps(n int) string {
	if n == 1 {
		return "1 step"
	}
	return fmt.Sprintf("%d steps", n)
}
