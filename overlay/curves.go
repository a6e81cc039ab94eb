package overlay

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/graphing"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// compared is a curve, and its frames summed up for drawing.
type compared struct {
	Curve
	layer
	color ui.Color // 0 while it is not drawn
}

// curveColor returns the colour of a curve, and of its row in a table.
func curveColor(curves []Curve, i int) ui.Color {
	switch {
	case i >= len(curves):
	case curves[i].Color > 0:
		i = curves[i].Color - 1
	case curves[i].Muted:
		return ui.Muted
	}
	return ui.Series[i%len(ui.Series)]
}

func (c Curve) sameRun(other Curve) bool {
	if c.History != nil || len(c.Level) == 0 || len(other.Level) == 0 {
		return c.History == other.History && len(c.Level) == len(other.Level)
	}
	return len(c.Level) == len(other.Level) && &c.Level[0] == &other.Level[0]
}

func (c Curve) frames() *history.History {
	if c.History != nil {
		return c.History
	}
	h := history.New(len(c.Time))
	for i := range min(len(c.Time), len(c.Level)) {
		h.Add(history.Record{Frame: loop.Frame{Real: max(c.Time[i]-h.Totals().Real, 0), Filled: c.Level[i]}})
	}
	return h
}

// followCurves holds the view while runs are compared, or they would scroll away.
func (s *scope) followCurves(v *View) {
	var curves []Curve
	if v.Graphs == CompareGraphs {
		curves = v.Curves
	}
	fresh := false
	for i, curve := range curves {
		if i == len(s.curves) {
			s.curves = append(s.curves, compared{})
		}
		c := &s.curves[i]
		if c.trace == nil || !curve.sameRun(c.Curve) {
			c.trace, fresh = timeline.Whole(curve.frames()), true
		}
		c.Curve = curve
	}
	clear(s.curves[len(curves):])
	s.curves = s.curves[:len(curves)]

	switch {
	case v.Graphs != CompareGraphs && s.graphs == CompareGraphs:
		s.GiveBack()
	case v.Graphs == CompareGraphs && s.graphs != CompareGraphs:
		s.Borrow(s.End())
	case fresh:
		s.Borrow(min(curves[0].Start+s.Span(), s.End()))
	}
	s.graphs = v.Graphs
}

// gatherCurves picks out one of the curves, unless pointed is negative.
func (s *scope) gatherCurves(curves []Curve, pointed int, axis graphing.Axis) {
	for i := range s.curves {
		c := &s.curves[i]
		switch c.color = curveColor(curves, i); {
		case i == pointed && c.Muted && c.Color == 0:
			c.color = ui.Ink
		case i != pointed && c.Muted:
			c.color = 0
			continue
		case pointed >= 0 && pointed < len(curves) && i != pointed:
			c.color = c.color.Faded(0.2)
		}
		c.gather(c.trace, shifted(axis, -c.Start))
	}
}

func shifted(axis graphing.Axis, by time.Duration) graphing.Axis {
	axis.Start += by
	return axis
}

// shows reports whether the curve has a line in a graph.
func (c *compared) shows(g *graph) bool {
	return c.color != 0 && (c.History != nil || g == &accumulatorGraph)
}

// drawLegend names the lines at the top of an area, and returns where it ends.
func (s *scope) drawLegend(curves []Curve, area ui.Rect) (bottom float32) {
	const lines = 3 // always, so that the graphs hold still as rows come and go
	canvas, x, top := ui.WindowCanvas(), area.Left, area.Top
	ui.Small(func() {
		pitch := ui.Em(1.2)
		bottom = top + lines*pitch + ui.Em(0.3)
		canvas.Text(x, top, 0, ui.Muted, ui.Fit("A line ends at a dot, once it has played all the game time.", area.Width()))
		top += pitch
		x = canvas.Key(x, top, ui.Muted.Faded(0.4), "as it ran")
		for i, curve := range curves {
			name := ui.Fit(curve.Name, ui.Em(12))
			if curve.Muted {
				continue
			}
			if x+ui.Em(0.8)+ui.Width(name) > area.Right {
				x, top = area.Left, top+pitch
			}
			if top < area.Top+lines*pitch {
				x = canvas.Key(x, top, curveColor(curves, i), name)
			}
		}
	})
	return bottom
}

// drawCompared shades the frames as they ran, and draws each compared run as a line.
func (s *scope) drawCompared(canvas ui.Canvas, g *graph, cell field, pointed int) {
	cell.title(canvas, g.color, g.title)
	values := g.levels(&s.live).Range()
	for i := range s.curves {
		if curve := &s.curves[i]; curve.shows(g) {
			values = values.Union(g.levels(&curve.layer).Range())
		}
	}
	c := cell.chart(canvas, g.scale(s.mode, &s.live, values), &s.scratch)
	g.drawAxis(c, &s.live)
	s.drawPins(c)

	ran := g.levels(&s.live)
	c.fillColumns(ran, ui.Muted.Faded(0.25), func(i int) graphing.Bar { return c.between(0, ran[i].High) })
	draw := func(i int) {
		if curve := &s.curves[i]; curve.shows(g) {
			levels := g.levels(&curve.layer)
			c.drawLine(levels, curve.color)
			if last := slices.IndexFunc(levels, graphing.Band.Empty) - 1; last >= 0 && levels[last+1:].Range().Empty() {
				c.canvas.Dot(ui.Point{X: c.column(last, last+1, 0, 0).Right, Y: c.y(float64(levels[last].High))}, 0.25*c.em, curve.color)
			}
		}
	}
	for i := len(s.curves) - 1; i >= 0; i-- { // the first rows lie on top
		if i != pointed {
			draw(i)
		}
	}
	if pointed >= 0 && pointed < len(s.curves) {
		draw(pointed)
	}
}
