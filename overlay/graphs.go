package overlay

import (
	"math"
	"time"

	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/plot"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// graph is one quantity over time.
type graph struct {
	title  string
	color  ui.Color
	format func(float64) string
	traces []trace
	// scale fits a peak, given the frame being read and the shortest in view.
	scale func(peak float64, r *history.Record, shortest time.Duration) plot.Scale
}

type trace struct {
	name  string // "" for the graph's own quantity
	color ui.Color
	style style
	value func(r *history.Record) float64
}

type style uint8

const (
	area      style = iota // a line, filled down to zero
	joined                 // a line
	dots                   // a line that does not join up jumps
	limitLine              // thin, and absent where the value is 0
)

var (
	loopGraphs    = []graph{accumulatorGraph, stepsGraph, alphaGraph, frameTimeGraph}
	liveGraphs    = []graph{frameTimeGraph.titled("Live frame time")} // under curves that stand still
	stutterGraphs = []graph{stepsGraph, animationErrorGraph, frameTimeGraph}
)

// headroom keeps a limit's line off the top edge.
const headroom = 1.1

var accumulatorGraph = graph{
	title: "Accumulator", color: ui.Accumulator, format: ui.Millis,
	traces: []trace{
		{"before", ui.Accumulator.Faded(0.45), joined, func(r *history.Record) float64 { return ui.Ms(r.Filled) }},
		{"after", ui.Accumulator, area, func(r *history.Record) float64 { return ui.Ms(r.Accumulator) }},
		{"step", ui.Steps, limitLine, func(r *history.Record) float64 { return ui.Ms(r.Config.Step) }},
		{"limit", ui.Guard, limitLine, func(r *history.Record) float64 { return ui.Ms(r.Config.AccumLimit()) }},
	},
	scale: func(peak float64, r *history.Record, _ time.Duration) plot.Scale {
		step := max(ui.Ms(r.Config.Step), 0.1)
		return plot.Scale{Top: plot.RoundUp(max(peak*headroom, 2*step)), Knee: step / 2}
	},
}

var stepsGraph = graph{
	title: "Steps per frame", color: ui.Steps, format: ui.Figure,
	traces: []trace{
		{"", ui.Steps, area, func(r *history.Record) float64 { return float64(r.Steps) }},
		{"cap", ui.Guard, limitLine, func(r *history.Record) float64 { return float64(r.Config.MaxSteps) }},
	},
	scale: func(peak float64, _ *history.Record, _ time.Duration) plot.Scale {
		return plot.Scale{Top: plot.RoundUp(max(peak*headroom, 2)), Knee: 1}
	},
}

var alphaGraph = graph{
	title: "Alpha", color: ui.Alpha, format: ui.Figure,
	traces: []trace{{"", ui.Alpha.Faded(0.8), dots, func(r *history.Record) float64 { return r.Alpha }}},
	scale:  func(float64, *history.Record, time.Duration) plot.Scale { return plot.Scale{Top: 1} },
}

var frameTimeGraph = graph{
	title: "Frame time", color: ui.FrameTime, format: ui.Millis,
	traces: []trace{
		{"", ui.FrameTime, area, func(r *history.Record) float64 { return ui.Ms(r.Real) }},
		{"MAX_FRAME", ui.Guard, limitLine, func(r *history.Record) float64 { return ui.Ms(r.Config.MaxFrame) }},
	},
	scale: func(peak float64, _ *history.Record, shortest time.Duration) plot.Scale {
		// Whole decades keep the scale from breathing with the frame rate.
		knee := math.Pow(10, math.Floor(math.Log10(min(max(ui.Ms(shortest), 0.1), 10))))
		return plot.Scale{Top: plot.RoundUp(max(peak*headroom, knee)), Knee: knee}
	},
}

var animationErrorGraph = graph{
	title: "Animation error", color: ui.AnimationError, format: ui.Millis,
	traces: []trace{{"", ui.AnimationError, area, func(r *history.Record) float64 { return ui.Ms(r.AnimationError) }}},
	scale: func(peak float64, _ *history.Record, _ time.Duration) plot.Scale {
		return plot.Scale{Top: plot.RoundUp(max(peak, 10)), Knee: 2, Signed: true}
	},
}

func (g graph) titled(title string) graph {
	g.title = title
	return g
}

// draw fills a cell with the graph, under a title with one frame's values.
func (g graph) draw(canvas ui.Canvas, b *bars, cell field, series []plot.Series, r *history.Record, shortest time.Duration) {
	g.drawTitle(canvas, cell, r)
	var peak float64
	for _, s := range series {
		peak = max(peak, s.Peak())
	}
	frame := cell.chart(g.scale(peak, r, shortest))
	frame.drawTicks(canvas, g.format)
	for i, t := range g.traces {
		frame.drawSeries(canvas, b, series[i], t.color, t.style)
	}
}

func (g graph) drawTitle(canvas ui.Canvas, cell field, r *history.Record) {
	x, top := cell.title(canvas, g.color, g.title)
	for _, t := range g.traces {
		value := t.value(r)
		text := g.format(value)
		switch {
		case t.name == "":
			canvas.Text(x, top, 0, ui.Ink, text)
			x += ui.Em(4.2)
			continue
		case t.style != limitLine:
			text = t.name
		case value == 0:
			text = t.name + " " + off
		default:
			text = t.name + " " + text
		}
		if x+ui.Em(0.8)+ui.Width(text) > cell.Right {
			return
		}
		x = canvas.Key(x, top, t.color, text)
	}
}
