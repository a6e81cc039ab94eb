package advise

import (
	"fmt"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/loop"
)

// report puts a decision into words. A sentence takes every measured figure
// from a cell of the table, so the two cannot disagree.
type report struct {
	*search
	decision
	yours    rig.Settings // the loop as it is, accumulator or not
	overload overload
	table    Table
	advised  compare.Row
}

// hitchRuns is the user's settings and the advised ones, in a run that has a hitch.
type hitchRuns struct {
	current, advised compare.Row
	where            string // begins a sentence
}

func (s *search) explain(o settings.Options, d decision, rewrite bool) Advice {
	r := &report{search: s, decision: d, yours: o.Settings, overload: s.overload()}
	r.current, r.advised = r.table.add("current", s.current), r.table.add("advised", s.wholeRun(d.Settings))

	advised := o
	advised.Settings = d.Settings
	a := Advice{Findings: s.current.Findings, Settings: d.Settings, OverBudget: r.overBudget(), Current: r.current, Advised: r.advised, Warnings: r.warnings()}
	recommend := func(label, flag, reason string) {
		a.Recommendations = append(a.Recommendations, recommendation(label, flag, &o, &advised, reason))
	}

	if s.proof != nil {
		a.Model = &s.proof.Model
	}
	if a.Rewrite = rewrite; rewrite {
		a.Recommendations = append(a.Recommendations, r.newLoop())
	}
	recommend("Step rate", settings.StepFlag(d.step), r.rateReason())
	a.TradeOff = r.tradeOff()
	hitch := hitchRuns{r.current, r.advised, "On your frames"}
	if !s.hasStall() && s.knobs != (knobs{}) {
		hitch = r.withStall()
	}
	if s.knobs.maxFrame {
		recommend("MAX_FRAME", engine.MaxFrame, r.maxFrameReason(hitch))
	}
	if s.knobs.maxAccum {
		recommend("MAX_ACCUM", engine.MaxAccum, r.maxAccumReason(hitch))
	}
	if s.knobs.maxSteps {
		recommend("Step cap", engine.MaxSteps, r.capReason(hitch))
	}
	if s.knobs.carry && s.own.Clock.Overflow == loop.Drop {
		recommend("Overflow", "overflow", r.overflowReason())
	}
	for _, advice := range d.smoothing {
		recommend("Snap", advice.flag, r.smoothingReason(advice))
	}
	if d.Interp != o.Interp {
		recommend("Interpolation", "interp", "Each frame then draws as much motion as its length calls for, however many steps it runs.")
	}
	a.Lacks = r.lacks()
	if e := o.Engine(); e != nil {
		a.Note = e.Note
	}

	a.Flags, a.Table = flags(a.Recommendations, advised), r.table
	return a
}

// A sentence that quotes the stall rows begins so.
const withStall = "With a stall added"

// withStall adds the trial with a stall to the table.
func (r *report) withStall() hitchRuns {
	t := stalled(r.steady, r.room)
	return hitchRuns{r.table.add("current, stall", r.try(t, r.yours, nil)), r.table.add("advised, stall", r.try(t, r.Settings, nil)), withStall}
}

// quote returns the advised run's figure, and the user's if that is another.
func (h hitchRuns) quote(c compare.Column) string {
	advised, current := c.Cell(h.advised), c.Cell(h.current)
	if advised == current {
		return advised
	}
	return fmt.Sprintf("%s (yours: %s)", advised, current)
}

// stepping continues a sentence, unless steps are free.
func (h hitchRuns) stepping() string {
	if h.advised.SteppingMs == 0 {
		return ""
	}
	return fmt.Sprintf(", and a frame spends up to %s on its steps", h.quote(compare.Stepping))
}

func describe(run compare.Row) string {
	return fmt.Sprintf("%s speed, a median frame of %s and a 99th percentile of %s",
		compare.Speed.Cell(run), compare.Median.Cell(run), compare.P99.Cell(run))
}

func (r *report) newLoop() Recommendation {
	current, reason := r.yours.Preset, "An accumulator keeps the time that is left after a frame's steps, so the game runs at one speed at any frame rate."
	switch {
	case unexplained(r.proof):
		current = "unknown"
	case r.yours.Variable:
		reason = "With an accumulator every step is the same length, so the physics is the same at any frame rate."
	}
	reason += fmt.Sprintf(" On your frames, the speed is %s.", hitchRuns{current: r.current, advised: r.advised}.quote(compare.Speed))
	return Recommendation{Label: "Loop", Flag: "--preset", Current: current, Value: r.Preset, Reason: reason, means: " = an accumulator"}
}

// longerStep says what else a lower rate asks of the game.
func (r *report) longerStep() string {
	if e := r.yours.Engine(); r.yours.Preset == engine.PerFrame || e != nil && e.NoDeltaTime {
		longer := float64(r.step) / float64(r.ownRate.step)
		return fmt.Sprintf(" Your Update gets no delta time, so rescale it: multiply speeds per tick by %.4g, and accelerations by %.4g.",
			longer, longer*longer)
	}
	return " A longer step changes the physics, so check the game at it."
}

func (r *report) rateReason() string {
	physics := r.longerStep()
	switch {
	case r.step == r.ownRate.step && r.holds() && r.attainable < fullSpeed:
		return fmt.Sprintf("A lower rate would not help. This one gives %s.", describe(r.advised))
	case r.step == r.ownRate.step && r.holds() && r.advised.DroppedMs > 0:
		return fmt.Sprintf("Outside hitches and overloads, the steps keep up at this rate. The whole run has %s.", describe(r.advised))
	case r.step == r.ownRate.step && r.holds():
		return fmt.Sprintf("The steps keep up at this rate: the advised settings give %s.", describe(r.advised))
	case r.step == r.ownRate.step:
		return fmt.Sprintf("The steps do not keep up, but no lower rate does better on these frames: it gives %s.", describe(r.advised))
	case !r.holds():
		return fmt.Sprintf("No rate keeps up. The lowest comes nearest, with %s.", describe(r.advised)) + physics
	}

	why, higher := "The loop does not keep up with short frames at "+phrase.Rate(r.ownRate.step), r.higher
	if higher != nil {
		why = fmt.Sprintf("The loop does not recover from hitches or overloads at %s", phrase.Rate(higher.step))
	} else {
		higher = new(r.chooseAt(r.ownRate))
	}
	kept := r.table.add("best at "+phrase.Rate(higher.step), r.wholeRun(higher.Settings))
	if r.higher == nil && r.whole.plan.Workload != nil {
		why += ", for over a tenth of the game"
	}
	return fmt.Sprintf("%s: the best settings there give %s. %s is the highest usual rate that does: %s.",
		why, describe(kept), phrase.Rate(r.step), describe(r.advised)) + physics
}

const clamps = "It makes up for a shorter hitch in full, and drops the rest of a longer one."

func (r *report) maxFrameReason(h hitchRuns) string {
	reason := clamps
	if r.Stepping().OwnRule() != "" {
		reason = "A frame past the limit that this sets is discarded, and a shorter one is made up for."
	}
	reason += r.limitChange(r.own.Clock.MaxFrame, r.Clock.MaxFrame, r.Clock.MaxFrame)
	reason += fmt.Sprintf(" %s, the time dropped is %s", h.where, h.quote(compare.Dropped))
	if !r.knobs.maxSteps {
		reason += h.stepping()
	}
	return reason + "."
}

func (r *report) maxAccumReason(h hitchRuns) string {
	own, advised := r.own.Config(), r.Config()
	if !r.knobs.maxFrame {
		return fmt.Sprintf("%s%s %s, the time dropped is %s%s.", clamps,
			r.limitChange(own.MaxAccum, advised.MaxAccum, r.realTime(advised.MaxAccum)), h.where, h.quote(compare.Dropped), h.stepping())
	}
	reason := "It bounds the backlog behind the cap, which would otherwise grow for as long as an overload lasts."
	if h.advised.RecoveryMs != nil {
		reason += fmt.Sprintf(" %s, recovery takes %s.", h.where, h.quote(compare.Recovery))
	}
	return reason
}

// limitChange says what is wrong with the user's limit on time, if it is changed.
func (r *report) limitChange(own, advised, real time.Duration) string {
	leaps := func(limit time.Duration) bool { return limit == 0 || limit > 2*max(usualLeap, advised) }
	guards := r.own.Config()
	dropsAtCap := guards.Overflow == loop.Drop && !leaps(time.Duration(guards.MaxSteps)*guards.Step)
	switch {
	case own == advised:
		return ""
	case leaps(own) && (!leaps(guards.MaxAccum) || dropsAtCap):
		return " As it is, that is left to your other guards."
	case leaps(own):
		return " As it is, a stall makes the world leap further than a player can follow."
	case own > advised:
		return " Making up for more takes long frames."
	case time.Duration(float64(own)*float64(real)/float64(advised)) < r.leastLimit(r.rate):
		return " Yours leaves ordinary frames too little room."
	}
	return " Yours drops time that the loop can make up."
}

func (r *report) capReason(h hitchRuns) string {
	own, advised := r.own.Clock.MaxSteps, r.Clock.MaxSteps
	var reason string
	switch {
	case own == advised && max(r.advised.MostSteps, h.advised.MostSteps) < advised && settings.Masked(engine.MaxSteps, r.Settings) != "":
		reason = "It is only a backstop, since the other guards act first. "
	case own == advised:
	case own == 0 && r.own.Stepping().Limits().MaxSteps == 0:
		reason = "With no cap, slow steps make long frames, which owe more steps. "
	case own == 0:
	case own > advised:
		reason = "A lower cap spreads catching up over more and shorter frames. "
	case own < r.leastCap(r.rate):
		reason = "Yours leaves no room to catch up after a slow frame. "
	default:
		reason = "Yours drops time that the loop can make up. "
	}
	reason += fmt.Sprintf("%s, the most steps in a frame are %s%s.", h.where, h.quote(compare.Burst), h.stepping())
	if !r.knobs.maxFrame {
		reason += fmt.Sprintf(" The time dropped is %s.", h.quote(compare.Dropped))
	}
	return reason
}

func (r *report) overflowReason() string {
	if r.Clock.Overflow == loop.Drop {
		return "Dropping the steps beyond the cap does as well on these frames as carrying them."
	}
	return "Later frames can make up the steps beyond the cap, so there is no need to drop them."
}

func (r *report) smoothingReason(advice smoothing) string {
	switch {
	case advice.cures && r.advised.UnevenFrames < r.current.UnevenFrames:
		r.table.uneven = true
		return advice.reason + fmt.Sprintf(" Uneven frames fall from %d to %d.", r.current.UnevenFrames, r.advised.UnevenFrames)
	case !advice.cures && found(r.current.Findings, findings.CoarseClock):
		return "It cannot make up for delta times in whole milliseconds. A finer clock can."
	}
	return advice.reason
}
