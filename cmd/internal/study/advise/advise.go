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
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
	"github.com/stepscope/stepscope/loop/history"
)

// Advice is the recommended settings, why, and what they do.
type Advice struct {
	Settings        rig.Settings
	Recommendations []Recommendation
	Rewrite         bool     // the user's loop has no accumulator, so new settings are not enough
	Flags           []string // all that `stepsim run` needs to give Advised again

	OverBudget bool     // at the user's rate, a step takes as long as it simulates, or longer
	Warnings   []string // what no loop setting can put right
	TradeOff   string   // the other choice, where frame length and time dropped pull apart
	Lacks      string   // the guard that would help, if the engine does not have it

	Current, Advised Run
	Table            Table // those two, and every other run that a sentence above quotes
}

// Recommendation is the advice on one setting. Its JSON keys are a promise.
type Recommendation struct {
	Label   string `json:"-"`
	Flag    string `json:"flag"`
	Current string `json:"current"`
	Value   string `json:"value"`
	Reason  string `json:"reason"`

	// With an engine, the setting as its users enter it, and its value there now.
	Entry        string `json:"entry,omitempty"`
	CurrentEntry string `json:"current_entry,omitempty"`
}

// For searches for the settings that suit the options' frames and load. Any
// capture or workload must already be in the plan.
func For(ctx context.Context, o settings.Options) (Advice, error) {
	if o.Variable && o.Preset != engine.Variable {
		return Advice{}, errors.New("--timestep variable: it has no step rate, accumulator or cap to advise on; " +
			"want fixed, or use stepsim compare to see it beside fixed steps")
	}
	if !o.Plan.Ends() {
		o.Plan.Duration = rig.DefaultDuration
	}
	own := o.Settings
	if !own.Stepping().Accumulates() {
		own.UsePreset(engine.Default)
		own.Clock.Step = o.Clock.Step
	}
	g, err := survey(ctx, trial{own, o.Plan})
	if err != nil {
		return Advice{}, err
	}
	s := &search{ctx: ctx, game: g, own: own, knobs: knobsOf(own.Engine()), wholeRuns: map[rig.Settings]Run{}}
	advice := s.explain(o, s.choose())
	if s.err != nil {
		return Advice{}, s.err
	}
	return advice, nil
}

// search runs candidates. A candidate is the user's settings with another step,
// other guards or other smoothing.
type search struct {
	ctx context.Context
	game
	own   rig.Settings // the user's, with the default accumulator if their loop has none
	knobs knobs
	// attainable is the speed with free steps at the easiest rate. It is under 1
	// where an engine discards slow frames, and then the rate is not to blame.
	attainable float64

	wholeRuns map[rig.Settings]Run
	err       error // the first; later trials measure nothing
}

// try runs a trial with a candidate's clock. Watch may be nil.
func (s *search) try(t trial, candidate rig.Settings, watch func(history.Record)) (row compare.Row) {
	if s.err == nil {
		t.settings = t.settings.WithLoopOf(candidate)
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
