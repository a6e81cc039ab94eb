package overlay

import (
	"cmp"

	"github.com/stepscope/stepscope/overlay/internal/graphing"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// drawTitle gives one frame's value and says whose it is, with as much more as there is room for.
func (g *graph) drawTitle(canvas ui.Canvas, cell field, l *layer, shown timeline.Frame, whose string) {
	title := g.title
	if ui.Width(title) > cell.Width()*3/5 {
		title = cmp.Or(g.short, title)
	}
	x, top := cell.title(canvas, g.color, title)
	if shown.Record != nil && g.read != nil {
		if g.cumulative {
			whose = "since the left edge"
		}
		value := g.format(g.read(l, shown))
		canvas.Text(x, top, 0, ui.Ink, value)
		x += max(ui.Width(value), ui.Width(g.format(88.8))) + ui.Em(0.4)
	} else {
		whose = ""
	}
	cell.drawKeys(canvas, x, l, func(l *layer, add func(ui.Color, string)) {
		if whose != "" {
			add(0, whose+"    ")
		}
		if g.keys != nil {
			g.keys(l, add)
		} else {
			add(0, g.about)
		}
	})
}

// drawPlot draws the frames, between their scale and the limits.
func (g *graph) drawPlot(c chart, l *layer, nameLimits bool) {
	if g.draw != nil {
		g.drawAxis(c, l)
		g.draw(c, l)
		g.drawLimits(c, l, nameLimits)
	}
}

// drawCompact labels only the ends of the scale. It has no title, so a name stands between them.
func (g *graph) drawCompact(c chart, l *layer, named bool) {
	ui.Small(func() {
		em := ui.Em(1)
		if named {
			c.canvas.Text(c.Left-ui.Em(sideGutter+0.2), (c.Top+c.Bottom-em)/2, 0, g.color, cmp.Or(g.short, g.title))
		}
		for _, value := range [...]float64{c.scale.Bottom, c.scale.Top} {
			y := c.y(value)
			if c.canvas.Fill(c.column(0, c.columns, y, y+1), ui.Rule); value != 0 {
				c.canvas.Text(c.Left-0.4*em, y-em/2, 1, ui.Muted, g.format(value))
			}
		}
	})
	g.draw(c, l)
	g.drawLimits(c, l, named && c.Height() > 2*c.em)
}

// drawAxis labels the scale, and the height of a step if the graph has that line.
func (g *graph) drawAxis(c chart, l *layer) {
	taken := float32(noRow)
	if latest, found := l.latest(); found && len(g.limits) > 0 && g.limits[0].name == oneStep {
		if step := graphing.Ms(latest.Config.Step); step <= c.scale.Top && c.y(0)-c.y(step) > 0.8*c.em {
			taken = c.y(step)
			ui.Small(func() { c.canvas.Text(c.Left-ui.Em(0.4), taken-ui.Em(0.5), 1, ui.Steps, oneStep) })
		}
	}
	c.drawTicks(g.format, g.whole, taken)
}

// drawLimits can name each line at its left end, by its latest value.
func (g *graph) drawLimits(c chart, l *layer, named bool) {
	for _, limit := range g.limits {
		first, value := 0, 0.0
		c.first.Reset(len(l.All))
		for i := range l.All {
			if !l.All[i].Any {
				continue
			}
			now := limit.value(l.trace.At(l.All[i].Last).Config)
			if now <= 0 || now > c.scale.Top {
				continue
			}
			if c.first[i] = graphing.Point(now); now != value {
				first, value = i, now
			}
		}
		c.fillColumns(c.first, limit.color.Faded(0.8), func(i int) graphing.Bar {
			y := c.y(float64(c.first[i].High))
			return graphing.Bar{Top: y, Bottom: y + 1}
		})
		if named && value > 0 && limit.name != oneStep {
			c.label(c.column(first, first, 0, 0).Left, c.y(value), limit.color, limit.name+" "+g.format(value))
		}
	}
}

// label writes just over a line, or under it at the top of the chart.
func (c chart) label(x, y float32, color ui.Color, text string) {
	ui.Small(func() {
		width, height := ui.Width(text), ui.Em(1)
		top := y - height - 1
		if top < c.Top-2 {
			top = y + 2
		}
		if top > y && top+height > c.Bottom+2 { // it would cover the next graph's title
			return
		}
		if 3*height > c.Height() && 2*width > c.Width() { // it would cover most of this one
			return
		}
		x = min(x+2, c.Right-width)
		c.canvas.Fill(ui.Rect{Left: x - 2, Top: top, Right: min(x+width+2, c.Right), Bottom: top + height}, ui.Backing)
		c.canvas.Text(x, top, 0, color, text)
	})
}
