package panels

import (
	"path/filepath"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/overlay"
)

func (p *Panels) workloadRows(w *sandbox.Workload) []overlay.Row {
	at, length := w.Position()
	step, draw := w.Costs()
	costs := phrase.Time(step) + " a step, " + phrase.Time(draw) + " a draw"
	if p.sandbox.Settings().Load.StepCost > 0 {
		costs = phrase.Time(draw) + " a draw; Step cost replaces its steps'"
	}
	return []overlay.Row{
		overlay.Heading("Workload"),
		overlay.Reading{Label: "Game", Value: filepath.Base(w.Path), Tip: w.Path},
		overlay.Reading{Label: "Costs now", Value: costs, Tip: "Injected load adds to these, except that a Step cost above 0 replaces the game's own."},
		p.position("Game time, ms", "Simulated time, which the costs follow. Drag to move.", at.Milliseconds(), length.Milliseconds(),
			func(ms int64) { w.SeekTo(time.Duration(ms) * time.Millisecond) }),
	}
}

// playLogRows offers to play a log's game, if it can be taken apart.
func (p *Panels) playLogRows(path string, log *capture.Log) []overlay.Row {
	if log == nil || !log.HasStepCosts() {
		return nil
	}
	return []overlay.Row{p.button("Play it as a workload", "Runs your step and guards on what this game cost, so that they make their own frames of it.",
		func() { p.sandbox.PlayLog(path, log) })}
}
