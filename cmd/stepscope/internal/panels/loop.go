package panels

import "github.com/stepscope/stepscope/overlay"

func (p *Panels) loopColumns() [][]overlay.Row {
	return [][]overlay.Row{
		p.column("Clock", "preset", "hz", "step", "speed", "snap", "bodies"),
		p.column("Guards", "max-frame", "max-steps", "max-accum", "overflow"),
		p.column("Injected load", "step-cost", "draw-cost", "stall", "stall-every", "spike", "spike-every"),
	}
}
