package panels

import (
	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/overlay"
)

func (p *Panels) loopColumns() [][]overlay.Row {
	if game, ok := p.sandbox.Source().(*sandbox.Game); ok {
		return p.gameColumns(game)
	}
	if log, ok := p.sandbox.Source().(*sandbox.Log); ok {
		return p.logColumns(log)
	}
	load := p.column("Injected load", "step-cost", "draw-cost", "stall", "stall-every", "spike", "spike-every")
	if e := p.sandbox.Settings().Engine(); e != nil && p.sandbox.Source().Simulated() {
		return append(p.engineColumns(e), load)
	}
	return [][]overlay.Row{
		p.column("Clock", "preset", "hz", "step", "speed", "snap", "bodies"),
		p.column("Guards", "max-frame", "max-steps", "max-accum", "overflow"),
		load,
	}
}
