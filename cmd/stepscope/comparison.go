package main

import (
	"context"
	"fmt"

	"github.com/stepscope/stepscope/cmd/internal/compare"
	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay"
)

var classicPresets = []string{"default", "frame-clamp", "accum-clamp", "unguarded"}

// comparison is what the presets made of the frames that were in view.
type comparison struct {
	engines bool
	cancel  context.CancelFunc
	outcome
}

type outcome struct {
	frames int
	cells  [][]string
	curves []overlay.Curve
}

func (s *sandbox) compare(string) error {
	var plan rig.Plan
	for _, r := range s.overlay.InView(s.rig.History) {
		plan.Frames = append(plan.Frames, r.Real)
		plan.Duration += r.Real // a loop that stretches the frames gets no more time than they took
	}
	if len(plan.Frames) == 0 {
		return nil
	}

	// The frames already hold the stalls, the jitter and the vsync. The step
	// and draw costs stay, since what they come to depends on the loop.
	base := s.rig.Settings()
	base.Scene, base.VSync = "", false
	base.Load = rig.Load{StepCost: base.Load.StepCost, DrawCost: base.Load.DrawCost}
	presets := classicPresets
	if s.comparison.engines {
		presets = nil
	}
	candidates, err := compare.Candidates(base, presets)
	if err != nil {
		return err
	}

	if s.comparison.cancel != nil {
		s.comparison.cancel()
	}
	ctx, cancel := context.WithCancel(s.cmd.Context())
	s.comparison.cancel = cancel
	start(&s.jobs, func() (outcome, error) { return runComparison(ctx, candidates, plan) }, func(result outcome, err error) {
		switch {
		case ctx.Err() != nil: // a later comparison has taken its place
		case err != nil:
			s.warn(err.Error())
		default:
			s.comparison.outcome = result
		}
	})
	return nil
}

func runComparison(ctx context.Context, candidates []compare.Candidate, plan rig.Plan) (outcome, error) {
	result := outcome{frames: len(plan.Frames), curves: make([]overlay.Curve, len(candidates))}
	rows, err := compare.Run(ctx, candidates, plan, func(candidate int, r history.Record) {
		curve := &result.curves[candidate]
		curve.Time, curve.Level = append(curve.Time, r.Time), append(curve.Level, r.Filled)
	})
	for i, row := range rows {
		result.cells = append(result.cells, row.Cells())
		result.curves[i].Name = row.Label()
	}
	return result, err
}

func (s *sandbox) compareEngines(on string) error {
	s.comparison.engines = on == "true"
	return s.compare("")
}

func (s *sandbox) compareColumns() [][]overlay.Row {
	c := &s.comparison
	return [][]overlay.Row{{
		overlay.Line{
			button(compareID, "", "Compare the frames in view", "Runs each preset on those frames, with the present step and draw costs. "+compare.Legend),
			overlay.Switch{Control: overlay.Control{ID: enginesID, Label: "Engines too", Tip: "Adds the rules of Godot, Unity, Bevy and others."}, On: c.engines},
			overlay.Text{Text: fmt.Sprintf("  %d frames compared", c.frames)},
		},
		overlay.Table{Header: compare.Header(), Rows: c.cells},
	}}
}
