// Package advise recommends loop settings for given frames and a given load.
//
// It settles one setting at a time, each by running candidates through the
// rig: on the user's frames, and on their ordinary frames with a stall added,
// since a clean capture is no promise that none will come. A setting of the
// user's that passes those trials is kept.
package advise

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/compare"
	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/cmd/internal/settings"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// Advice is the recommended settings, why, and what they do.
type Advice struct {
	Settings        rig.Settings
	Recommendations []Recommendation
	Flags           []string // all that `stepsim run` needs to give Advised again

	OverBudget bool     // at the user's rate, a step takes as long as it simulates, or longer
	Warnings   []string // what no loop setting can put right

	Current, Advised compare.Row
}

// Recommendation is the advice on one setting. Its JSON keys are a promise.
type Recommendation struct {
	Label   string `json:"-"`
	Flag    string `json:"flag"`
	Current string `json:"current"`
	Value   string `json:"value"`
	Reason  string `json:"reason"`
}

// For searches for the settings that suit the options' frames and load. Any
// capture must already be in the plan.
func For(ctx context.Context, o settings.Options) (Advice, error) {
	if o.Variable {
		return Advice{}, errors.New("--timestep variable: it has no step rate, accumulator or cap to advise on; " +
			"want fixed, or use stepsim compare to see it beside fixed steps")
	}
	if !o.Plan.Ends() {
		o.Plan.Duration = rig.DefaultDuration
	}
	work, err := survey(ctx, o.Settings, o.Plan)
	if err != nil {
		return Advice{}, err
	}

	s := search{ctx: ctx, workload: work, own: o.Config(), config: loop.Config{Speed: o.Clock.Speed}}
	rate := s.chooseRate()
	maxFrame := s.chooseMaxFrame()
	maxSteps := s.chooseCap()
	maxAccum := s.chooseMaxAccum()
	snap := s.chooseSnap()
	if s.err != nil {
		return Advice{}, s.err
	}

	advised := o
	advised.Clock = s.config
	advised.AutoAccum = s.config.MaxAccum == s.config.MaxFrame && (o.AutoAccum || s.config.MaxAccum != s.own.MaxAccum)
	advice := Advice{
		Settings: advised.Settings,
		Recommendations: []Recommendation{
			recommend("Step rate", rateFlag(s.config.Step), &o, &advised, rate),
			recommend("MAX_FRAME", "max-frame", &o, &advised, maxFrame),
			recommend("MAX_ACCUM", "max-accum", &o, &advised, maxAccum),
			recommend("Step cap", "max-steps", &o, &advised, maxSteps),
			recommend("Snap", "snap", &o, &advised, snap),
		},
		OverBudget: s.share(s.own.Step) >= 1,
		Warnings:   s.warnings,
	}
	advice.Flags = flags(advice.Recommendations, advised)

	rows, err := compare.Run(ctx, []compare.Candidate{
		{Name: "current", Settings: o.Settings},
		{Name: "advised", Settings: advised.Settings},
	}, o.Plan, nil)
	if err != nil {
		return Advice{}, err
	}
	advice.Current, advice.Advised = rows[0], rows[1]
	return advice, nil
}

// search holds the settings chosen so far. Guards not yet chosen are off.
type search struct {
	ctx context.Context
	workload
	own, config loop.Config

	routine  time.Duration // the longest frame that is no hitch, at the chosen rate
	hopeless bool          // no step rate holds
	warnings []string
	err      error // the first; later trials measure nothing
}

// try runs a trial with a candidate's clock. Watch may be nil.
func (s *search) try(t trial, config loop.Config, watch func(history.Record)) (row compare.Row) {
	if s.err == nil {
		t.settings.Clock, t.settings.AutoAccum = config, false
		row, s.err = compare.Measure(s.ctx, compare.Candidate{Settings: t.settings}, t.plan, watch)
	}
	return row
}

func (s *search) warn(format string, args ...any) {
	s.warnings = append(s.warnings, fmt.Sprintf(format, args...))
}

// realTime returns how long some simulated time takes to pass.
func (s *search) realTime(simulated time.Duration) time.Duration {
	return time.Duration(float64(simulated) / s.config.Speed)
}

func fromMs(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }
