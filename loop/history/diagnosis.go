package history

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// Verdict is the state of a loop.
type Verdict string

// The verdicts, from healthy to fatal. A loop that is losing ground gets the
// verdict of where it is heading, without waiting for it to get there.
const (
	// KeepingUp means that every step runs in the frame that owes it.
	KeepingUp Verdict = "keeping-up"
	// CatchingUp means that the loop is working off a hitch.
	CatchingUp Verdict = "catching-up"
	// GuardHolding means that a guard drops time, or is about to, and so bounds
	// both the frames and the backlog: slow motion, but stable.
	GuardHolding Verdict = "guard-holding"
	// BacklogGrowing means that the loop falls further behind and nothing drops the debt.
	BacklogGrowing Verdict = "backlog-growing"
	// Spiral means that the loop's own steps take its frames past 500 ms, and
	// keep them there.
	Spiral Verdict = "spiral"
)

// verdicts runs from the best to the worst.
var verdicts = [...]Verdict{KeepingUp, CatchingUp, GuardHolding, BacklogGrowing, Spiral}

func worse(a, b Verdict) Verdict {
	if a == b && a != "" {
		return a
	}
	return verdicts[max(slices.Index(verdicts[:], a), slices.Index(verdicts[:], b), 0)]
}

// noticeable is the share by which snap or an engine's rule may move the game's
// clock without a word.
const noticeable = 0.005

// Diagnosis is the state of a loop. Its figures cover the last second, or the
// last four frames if they are longer.
type Diagnosis struct {
	Verdict        Verdict
	Speed          float64 // simulated over real time; while a guard acts, since it began to
	FrameTime      time.Duration
	FPS            float64
	StepsPerSecond float64

	paused   bool
	asked    float64 // the Speed setting
	recent   span
	owed     int
	steps    int
	stepCost time.Duration
	share    float64 // of their budget that the steps take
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
		if guards := d.guards(d.recent.capped); guards != "" {
			return fmt.Sprintf("Guard holding at %s: %s", d.speed(), guards)
		}
		return "Falling behind until a guard holds: " + d.budget()
	case BacklogGrowing:
		if d.owed > 0 {
			return fmt.Sprintf("Backlog growing at %s: %s owed behind the step cap", d.speed(), countSteps(d.owed))
		}
		return "Backlog growing: " + d.budget()
	case Spiral:
		if d.stepCost > unplayable {
			return fmt.Sprintf("Spiral: a frame spends %s on %s", FormatTime(d.stepCost), countSteps(d.steps))
		}
		return fmt.Sprintf("Spiral: %s, so frames keep growing", d.budget())
	}
	return "Keeping up" + d.caveat()
}

// caveat says why the game's clock is not the wall clock, though the loop keeps up.
func (d Diagnosis) caveat() string {
	snap, smoothed := ratio(float64(d.recent.snap), d.recent.real), ratio(float64(d.recent.smoothed), d.recent.real)
	lost := d.recent.dropped
	switch {
	case lost >= time.Millisecond:
		return fmt.Sprintf(", after %s dropped %s", d.guards(false), FormatTime(lost))
	case snap >= noticeable:
		return fmt.Sprintf(", but snap slows the game's clock by %s", percent(snap))
	case snap <= -noticeable:
		return fmt.Sprintf(", but snap speeds the game's clock up by %s", percent(-snap))
	case d.recent.mostSmoothed < rounding:
		return ""
	case smoothed >= 2*noticeable:
		return fmt.Sprintf(", but %s slows the game's clock by %s", ownRule, percent(smoothed))
	case smoothed <= -2*noticeable:
		return fmt.Sprintf(", but %s speeds the game's clock up by %s", ownRule, percent(-smoothed))
	}
	return fmt.Sprintf(", with %s smoothing frames by up to %s", ownRule, FormatTime(d.recent.mostSmoothed))
}

func (d Diagnosis) budget() string {
	if d.share > 1 && d.share < 1.005 {
		return "steps cost more than they simulate"
	}
	if d.share < 0.5 { // the steps are then the lesser part
		return "frames are slow, mostly outside their steps"
	}
	if d.share < 1 {
		return fmt.Sprintf("steps leave only %s of the time for other work", percent(1-d.share))
	}
	return fmt.Sprintf("steps take %s of their budget", percent(d.share))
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
	for i, c := range causes {
		if i < len(guards) && guards[i].Bounds == Steps && (capped || d.recent.causes&(1<<i) != 0) {
			names = slices.Insert(names, 0, c.phrase) // it shapes every frame, so it comes first
		} else if d.recent.causes&(1<<i) != 0 {
			names = append(names, c.phrase)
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
