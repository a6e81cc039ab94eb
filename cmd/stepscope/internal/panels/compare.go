package panels

import (
	"fmt"

	"github.com/stepscope/stepscope/cmd/internal/compare"
	"github.com/stepscope/stepscope/overlay"
)

type compareTab struct{ engines bool }

func (p *Panels) runComparison() {
	p.sandbox.Compare(p.overlay.InView(p.sandbox.History()), p.compare.engines)
}

func (p *Panels) compareColumns() [][]overlay.Row {
	c := p.sandbox.Comparison()
	return [][]overlay.Row{{
		overlay.Line{
			p.button("Compare the frames in view", "Runs each preset on those frames, with the present step and draw costs. "+compare.Legend, p.runComparison),
			p.checkbox("Engines too", "Adds the rules of Godot, Unity, Bevy and others.", p.compare.engines, func(on bool) {
				p.compare.engines = on
				p.runComparison()
			}),
			overlay.Text{Text: fmt.Sprintf("  %d frames compared", c.Frames)},
		},
		overlay.Table{Header: compare.Header(), Rows: c.Cells},
	}}
}

func (p *Panels) describeComparison(v *overlay.View) {
	v.Curves = v.Curves[:0]
	for _, curve := range p.sandbox.Comparison().Curves {
		v.Curves = append(v.Curves, overlay.Curve{Name: curve.Name, Time: curve.Time, Level: curve.Level})
	}
}
