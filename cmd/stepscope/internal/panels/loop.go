package panels

import (
	"slices"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay"
)

// loopColumns is the first screen, and holds only what it takes to break a loop and to guard it.
func (p *Panels) loopColumns() [][]overlay.Row {
	switch source := p.sandbox.Source().(type) {
	case *sandbox.Game:
		return p.gameColumns(source)
	case *sandbox.Log:
		return p.logColumns(source)
	}
	load := append(p.column("Load", "step-cost"), p.hotkeyButtons())
	if e := p.sandbox.Settings().Engine(); e != nil {
		own, lacked := p.engineColumns(e)
		if p.wide() {
			return [][]overlay.Row{own, lacked, load}
		}
		return [][]overlay.Row{own, append(load, lacked...)}
	}
	return p.stack(p.column("Clock", "preset", "hz"), p.guardColumn(), load)
}

// tuningColumns holds the rest of the clock and of the load.
func (p *Panels) tuningColumns() [][]overlay.Row {
	switch source := p.sandbox.Source().(type) {
	case *sandbox.Game:
		return p.gameColumns(source)
	case *sandbox.Log:
		return p.stack(p.column("Your settings, for a rerun", "preset", "hz", "snap", "overflow", "step-cost", "draw-cost"), p.guardColumn())
	}
	return [][]overlay.Row{
		p.column("Clock", "step", "speed", "snap", "overflow"),
		append(p.column("Stalls", "stall", "stall-every"), p.hotkeyButtons()),
		p.column("Slow steps and drawing", "step-cost", "draw-cost", "spike", "spike-every"),
	}
}

func (p *Panels) guardColumn() []overlay.Row { return p.column("Guards", guardKeys...) }

var guardKeys = func() (keys []string) {
	for _, g := range history.Guards() {
		keys = append(keys, g.Key)
	}
	return keys
}()

// wide reports whether the panel lies across the window, under two worlds.
func (p *Panels) wide() bool { return p.sandbox.Sides() != nil }

// stack makes one column of several, so that its sliders are wide, unless the panel has the width for all.
func (p *Panels) stack(columns ...[]overlay.Row) [][]overlay.Row {
	columns = slices.DeleteFunc(columns, func(rows []overlay.Row) bool { return len(rows) == 1 }) // a heading alone
	if p.wide() {
		return columns
	}
	return [][]overlay.Row{slices.Concat(columns...)}
}
