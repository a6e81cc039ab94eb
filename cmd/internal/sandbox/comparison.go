package sandbox

import (
	"context"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/compare"
	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/loop/history"
)

var classicPresets = []string{"default", "frame-clamp", "accum-clamp", "unguarded"}

// Comparison is what other settings made of some frames.
type Comparison struct {
	Frames int
	Cells  [][]string
	Curves []Curve
}

// Curve is the accumulator of one compared run, frame by frame.
type Curve struct {
	Name        string
	Time, Level []time.Duration
}

type comparison struct {
	Comparison
	cancel context.CancelFunc
}

// Comparison returns the latest to have finished.
func (s *Sandbox) Comparison() Comparison { return s.comparison.Comparison }

// Compare runs the classic presets, or all of them, on frames in the background.
func (s *Sandbox) Compare(frames []history.Record, engines bool) {
	var plan rig.Plan
	for _, r := range frames {
		plan.Frames = append(plan.Frames, r.Real)
		plan.Duration += r.Real // a loop that stretches the frames gets no more time than they took
	}
	if len(plan.Frames) == 0 {
		return
	}

	// The frames already hold the stalls, the jitter and the vsync. The step
	// and draw costs stay, since what they come to depends on the loop.
	base := s.Settings()
	base.Scene, base.VSync = "", false
	base.Load = rig.Load{StepCost: base.Load.StepCost, DrawCost: base.Load.DrawCost}
	presets := classicPresets
	if engines {
		presets = nil
	}
	candidates, err := compare.Candidates(base, presets)
	if err != nil {
		s.warn(err.Error())
		return
	}

	if s.comparison.cancel != nil {
		s.comparison.cancel()
	}
	ctx, cancel := context.WithCancel(s.cmd.Context())
	s.comparison.cancel = cancel
	start(&s.jobs, func() (Comparison, error) { return runComparison(ctx, candidates, plan) }, func(result Comparison, err error) {
		switch {
		case ctx.Err() != nil: // a later comparison has taken its place
		case err != nil:
			s.warn(err.Error())
		default:
			s.comparison.Comparison = result
		}
	})
}

func runComparison(ctx context.Context, candidates []compare.Candidate, plan rig.Plan) (Comparison, error) {
	result := Comparison{Frames: len(plan.Frames), Curves: make([]Curve, len(candidates))}
	rows, err := compare.Run(ctx, candidates, plan, func(candidate int, r history.Record) {
		curve := &result.Curves[candidate]
		curve.Time, curve.Level = append(curve.Time, r.Time), append(curve.Level, r.Filled)
	})
	for i, row := range rows {
		result.Cells = append(result.Cells, row.Cells())
		result.Curves[i].Name = row.Label()
	}
	return result, err
}
