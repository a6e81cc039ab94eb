package advise

import (
	"context"
	"errors"
	"slices"

	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source"
	"github.com/stepscope/stepscope/cmd/internal/source/workload"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/cmd/internal/study/model"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

// ForFile is [For] on what a file holds. With a log, it starts from the log's own loop.
func ForFile(ctx context.Context, f source.Frames) (Advice, error) {
	o, proof, err := model.Start(ctx, f)
	if err != nil {
		return Advice{}, err
	}
	return forGame(ctx, o, proof)
}

// ForGame is [ForFile] on the frames of an attached game. Interp is [world.None]
// if the game is known not to interpolate.
func ForGame(ctx context.Context, frames []history.Record, m model.Model, interp world.Interp) (Advice, error) {
	o := settings.Headless()
	var err error
	if o.Settings, o.Plan, err = workload.Rerun(frames, m.Loop()); errors.Is(err, workload.ErrNoStepCosts) {
		for _, r := range frames {
			o.Plan.Frames = append(o.Plan.Frames, r.Real)
		}
	} else if err != nil {
		return Advice{}, err
	}
	proof, err := model.Prove(ctx, m, slices.Values(frames), o.Settings, o.Plan)
	if err != nil {
		return Advice{}, err
	}
	o.Interp, proof.Unchanged = interp, true
	return forGame(ctx, o, &proof)
}

// asSeen corrects a model's result by the game itself. Findings are the game's
// own, since a replay has neither its clock nor its every hitch. Only judder comes
// from the replay, and only if the game is known not to interpolate.
func asSeen(proof *model.Proof, predicted study.Result, interp world.Interp) study.Result {
	result := proof.Yours(predicted)
	isJudder := func(f findings.Finding) bool { return f.ID == findings.Judder }
	if proof.Unchanged {
		result.Findings = proof.Measured.Findings
	}
	result.Findings = slices.DeleteFunc(slices.Clone(result.Findings), isJudder)
	if i := slices.IndexFunc(predicted.Findings, isJudder); i >= 0 && interp == world.None && proof.Doubt == "" {
		result.Findings = append(result.Findings, predicted.Findings[i])
	}
	return result
}

// unexplained reports whether a game runs at the wrong speed under a rule that no
// model has. No setting can be trusted to cure that, but a new loop can.
func unexplained(proof *model.Proof) bool {
	if proof == nil || proof.Model.Fits() {
		return false
	}
	return found(proof.Measured.Findings, findings.SpeedFollowsFPS) || found(proof.Measured.Findings, findings.RemainderLost)
}
