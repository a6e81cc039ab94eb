package rig

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

const (
	// DefaultDuration ends a virtual run that nothing else would.
	DefaultDuration = 10 * time.Second

	// giveUpCost is the cost of a frame's steps that ends a virtual run: left
	// alone, such a spiral would overflow within 150 frames. It takes two such
	// frames in a row, since one is a hitch, as at a breakpoint in a step.
	giveUpCost = time.Minute

	// MostFrames is about a minute's work on virtual time.
	MostFrames = 200_000_000

	// VerdictFrames is the history that a verdict needs: a second at up to 1,000 fps.
	VerdictFrames = 1024
)

// NewVirtual returns a rig on virtual time, whose plan is sure to end.
func NewVirtual(settings Settings, plan Plan) (*Rig, error) {
	if settings.FPS == 0 && len(plan.Frames) == 0 {
		return nil, errors.New("unpaced frames would take no virtual time; want a frame rate above 0")
	}
	if !plan.Ends() {
		plan.Duration = DefaultDuration
	}
	if frames := plan.fewestFrames(settings.Config()); frames > MostFrames {
		return nil, fmt.Errorf("with MAX_FRAME at %v the workload would take at least %.0f frames, and a run may take %d; want a longer MAX_FRAME, or a --duration",
			settings.Clock.MaxFrame, frames, MostFrames)
	}
	return New(settings, plan, &Virtual{}, VerdictFrames)
}

// Run runs frames until the plan ends, a spiral is past saving or ctx is done.
// Each, unless nil, is told of every frame, and may edit the rig as a user
// would between frames.
func (r *Rig) Run(ctx context.Context, each func(history.Record)) Sums {
	r.Between = func() {
		if ctx.Err() != nil {
			r.Stop()
		}
	}
	var costBefore time.Duration
	for r.Wait() {
		record := r.frame()
		if each != nil {
			each(*record)
		}
		if min(record.StepCost, costBefore) > giveUpCost {
			return r.giveUp(record.StepCost)
		}
		costBefore = record.StepCost
	}
	return r.Sums()
}

// giveUp returns the result of a run whose last frame was past saving.
func (r *Rig) giveUp(stepCost time.Duration) Sums {
	result := r.Sums()
	result.Verdict, result.WorstVerdict, result.EndedEarly = history.Spiral, history.Spiral, true
	result.Status = "Spiral: one frame's steps take " + history.FormatTime(stepCost)
	return result
}
