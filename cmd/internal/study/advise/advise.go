// Package advise recommends loop settings for a game, by what a player feels.
// In order, that is: no spiral or growing backlog; full speed with short
// ordinary frames, at the highest rate that allows it; short frames in a hitch
// or an overload; and little time lost.
//
// Each candidate is run on the user's frames, and also on their ordinary frames
// with a stall added, since a clean capture is no promise that none will come.
// Settings of the user's that do as well as any are kept.
package advise

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/cmd/internal/study/model"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

// Advice is the recommended settings, why, and what they do.
type Advice struct {
	Findings        []findings.Finding // in the user's loop
	Model           *model.Model       // of that loop, if it is a real game's
	Settings        rig.Settings
	Recommendations []Recommendation
	Rewrite         bool     // the user's loop has no accumulator, so new settings are not enough
	Flags           []string // all that `stepsim run` needs to give Advised again

	OverBudget bool     // at the user's rate, a step takes as long as it simulates, or longer
	Warnings   []string // what no loop setting can put right
	TradeOff   string   // the other choice, where frame length and time dropped pull apart
	Lacks      string   // the guard that would help, if the engine does not have it
	Note       string   // what else the engine's users should know

	Current, Advised compare.Row
	Table            Table // those two, and every other run that a sentence above quotes
}

// Summary says that no setting needs to change, or returns "" if one does.
func (a Advice) Summary() string {
	switch {
	case len(a.Changes()) > 0:
		return ""
	case len(a.Findings) > 0:
		return "No loop setting needs to change."
	}
	return "No findings, and nothing to change: " + describe(a.Current) + "."
}

// Cautions returns the warnings, and then the engine's note.
func (a Advice) Cautions() []string { return nonEmpty(append(slices.Clone(a.Warnings), a.Note)) }

// Alternatives returns the trade-off and what the engine lacks, where there are any.
func (a Advice) Alternatives() []string {
	if a.TradeOff == "" {
		return nonEmpty([]string{a.Lacks})
	}
	return nonEmpty([]string{"Trade-off: " + a.TradeOff, a.Lacks})
}

// Evidence returns the runs behind the changes and the alternatives. It has none
// if nothing changes.
func (a Advice) Evidence() Table {
	changes, prose := a.Changes(), a.Lacks
	if len(changes) == 0 {
		return Table{}
	}
	for _, r := range changes {
		prose += r.Reason
	}
	t := a.Table
	if !strings.Contains(prose, withStall) {
		t.Runs = slices.DeleteFunc(slices.Clone(t.Runs), func(r compare.Row) bool { return strings.HasSuffix(r.Preset, ", stall") })
	}
	return t
}

func nonEmpty(texts []string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// For searches for the settings that suit the options' frames and load. Any
// capture or workload must already be in the plan.
func For(ctx context.Context, o settings.Options) (Advice, error) { return forGame(ctx, o, nil) }

// forGame takes the proof of a real game's model, or nil for a simulated loop.
func forGame(ctx context.Context, o settings.Options, proof *model.Proof) (Advice, error) {
	if o.Variable && o.Preset != engine.Variable {
		return Advice{}, errors.New("--timestep variable: it has no step rate, accumulator or cap to advise on; " +
			"want fixed, or use stepsim compare to see it beside fixed steps")
	}
	if !o.Plan.Ends() {
		o.Plan.Duration = rig.DefaultDuration
	}
	own, rewrite := o.Settings, !o.Stepping().Accumulates() || unexplained(proof)
	if rewrite {
		own.UsePreset(engine.Default)
		own.Clock.Step = o.Clock.Step
	}
	g, err := survey(ctx, trial{own, o.Plan})
	if err != nil {
		return Advice{}, err
	}
	s := &search{ctx: ctx, game: g, own: own, knobs: knobsOf(own.Engine())}
	s.current = s.wholeRun(o.Settings)
	if s.proof = proof; proof != nil {
		s.current.Result = asSeen(proof, s.current.Result, o.Interp)
	}
	if e := own.Engine(); found(s.current.Findings, findings.Judder) && (e == nil || e.Interpolates) {
		s.own.Interp = world.Blend
	}
	advice := s.explain(o, s.choose(), rewrite)
	if s.err != nil {
		return Advice{}, s.err
	}
	return advice, nil
}

func found(all []findings.Finding, id string) bool {
	return slices.ContainsFunc(all, func(f findings.Finding) bool { return f.ID == id })
}

// search runs candidates. A candidate is the user's settings with another step,
// other guards or other smoothing.
type search struct {
	ctx context.Context
	game
	own     rig.Settings // the user's, with the default accumulator if their loop has none
	current compare.Row  // what their loop does, as it is
	proof   *model.Proof // nil unless the frames are a real game's
	knobs   knobs
	// attainable is the speed with free steps at the easiest rate. It is under 1
	// where an engine discards slow frames, and then the rate is not to blame.
	attainable float64

	err error // the first; later trials measure nothing
}

// try runs a trial with a candidate's clock. Watch may be nil.
func (s *search) try(t trial, candidate rig.Settings, watch func(history.Record)) (row compare.Row) {
	if s.err == nil {
		t.settings = t.settings.WithLoopOf(candidate)
		t.settings.Interp = candidate.Interp
		row, s.err = compare.Measure(s.ctx, compare.Candidate{Settings: t.settings}, t.plan, watch)
	}
	return row
}

// realTime returns how long some simulated time takes to pass.
func (s *search) realTime(simulated time.Duration) time.Duration {
	return time.Duration(float64(simulated) / s.own.Clock.Speed)
}

const ms = time.Millisecond

func fromMs(n float64) time.Duration { return time.Duration(n * float64(ms)) }
