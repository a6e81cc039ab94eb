package overlay

import (
	"cmp"
	"math"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/graphing"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// graph is one quantity over time.
type graph struct {
	title  string
	color  ui.Color
	height float32 // relative to the others'
	format func(float64) string
	limits []limit

	levels func(l *layer) graphing.Series // what compared runs show of it
	extent func(l *layer) graphing.Band   // what the scale must hold, if that is more
	// ordinary returns the most that a healthy frame of some length comes to.
	ordinary func(frame time.Duration, c loop.Config) float64
	// linear keeps the automatic scale from favouring ordinary values.
	linear bool
	whole  bool // its values are whole numbers

	read func(l *layer, f timeline.Frame) float64 // for the title
	keys func(l *layer, add func(ui.Color, string))
	draw func(c chart, l *layer)
}

// limit is a setting, drawn as a line while it is on the scale. It is off at 0.
type limit struct {
	name  string
	color ui.Color
	value func(c loop.Config) float64
}

// oneStep runs through the sawtooth, so it is named on the axis and not on its line.
const oneStep = "1 step"

var graphSets = map[Graphs][]*graph{
	LoopGraphs:    {&accumulatorGraph, &stepsGraph, &alphaGraph, &frameTimeGraph, &lagGraph},
	StutterGraphs: {&stepsGraph, &animationErrorGraph, &frameTimeGraph},
	CompareGraphs: {&accumulatorGraph, &stepsGraph, &frameTimeGraph, &lagGraph},
}

func levelsOf(q timeline.Quantity) func(*layer) graphing.Series {
	return func(l *layer) graphing.Series { return l.all(q) }
}

// stepped returns the frame, or the one before if it is too early for it to have steps.
func stepped(f timeline.Frame) *history.Record {
	if f.Flags&timeline.Growing != 0 {
		return f.Previous
	}
	return f.Record
}

// simulated returns the milliseconds that a frame adds to the accumulator.
func simulated(frame time.Duration, c loop.Config) float64 {
	return graphing.Ms(frame) * cmp.Or(c.Speed, 1)
}

func stepOf(c loop.Config) float64 { return graphing.Ms(max(c.Step, loop.ShortestStep)) }

var accumulatorGraph = graph{
	title: "Accumulator", color: ui.Accumulator, height: 1.6, format: ui.Millis,
	limits: []limit{
		{oneStep, ui.Steps, func(c loop.Config) float64 { return graphing.Ms(c.Step) }},
		{"MAX_ACCUM", ui.Guard, func(c loop.Config) float64 { return graphing.Ms(c.AccumLimit()) }},
	},
	levels:   levelsOf(timeline.Filled),
	extent:   func(l *layer) graphing.Band { return l.all(timeline.Uncut).Range().Union(l.all(timeline.Left).Range()) },
	ordinary: func(frame time.Duration, c loop.Config) float64 { return stepOf(c) + simulated(frame, c) },
	read:     func(_ *layer, f timeline.Frame) float64 { return graphing.Ms(f.Accumulator) },
	keys: func(l *layer, add func(ui.Color, string)) {
		if l.CloseUp || len(l.Wide) > 0 {
			add(ui.Accumulator, "time in")
			add(ui.Steps, "steps out")
		}
		if l.Flags&timeline.Dropped != 0 {
			add(ui.Guard, "dropped")
		}
		if l.CloseUp {
			add(ui.Alpha, "left over")
		}
	},
	draw: drawAccumulator,
}

var stepsGraph = graph{
	title: "Steps per frame", color: ui.Steps, height: 0.9, format: ui.Figure, whole: true,
	limits: []limit{{"cap", ui.Guard, func(c loop.Config) float64 { return float64(c.MaxSteps) }}},
	levels: levelsOf(timeline.Steps),
	ordinary: func(frame time.Duration, c loop.Config) float64 {
		return max(math.Ceil(simulated(frame, c)/stepOf(c)), 2)
	},
	read: func(_ *layer, f timeline.Frame) float64 { return float64(stepped(f).Steps) },
	draw: drawSteps,
}

var alphaGraph = graph{
	title: "Alpha", color: ui.Alpha, height: 0.6, format: ui.Figure,
	levels: levelsOf(timeline.Alpha),
	read:   func(_ *layer, f timeline.Frame) float64 { return stepped(f).Alpha },
	keys: func(l *layer, add func(ui.Color, string)) {
		if l.CloseUp {
			add(0, "what is left over, as a share of a step")
		}
	},
	draw: drawAlpha,
}

var frameTimeGraph = graph{
	title: "Frame time", color: ui.FrameTime, height: 1.1, format: ui.Millis,
	limits:   []limit{{"MAX_FRAME", ui.Guard, func(c loop.Config) float64 { return graphing.Ms(c.MaxFrame) }}},
	levels:   levelsOf(timeline.FrameTime),
	extent:   func(l *layer) graphing.Band { return graphing.Point(2 * graphing.Ms(l.ordinary())) }, // a missed refresh moves no axis
	ordinary: func(frame time.Duration, _ loop.Config) float64 { return 1.1 * graphing.Ms(frame) },
	read:     func(_ *layer, f timeline.Frame) float64 { return graphing.Ms(f.Real) },
	keys:     frameTimeKeys,
	draw:     drawFrameTime,
}

var lagGraph = graph{
	title: "Behind real time", color: ui.Ink, height: 0.9, format: ui.Millis, linear: true,
	levels:   func(l *layer) graphing.Series { return l.lag.Total },
	extent:   func(l *layer) graphing.Band { return l.lag.Adjusted.Range().Union(l.lag.Dropped.Range()) },
	ordinary: func(frame time.Duration, c loop.Config) float64 { return 5 * (stepOf(c) + simulated(frame, c)) },
	read:     func(l *layer, f timeline.Frame) float64 { return graphing.Ms(l.LagOf(l.trace, f).Total()) },
	keys:     lagKeys,
	draw:     drawLag,
}

var animationErrorGraph = graph{
	title: "Animation error", color: ui.AnimationError, height: 1, format: ui.Millis,
	levels:   levelsOf(timeline.AnimationError),
	extent:   func(*layer) graphing.Band { return graphing.Band{Low: -9, High: 9} },
	ordinary: func(time.Duration, loop.Config) float64 { return 10 },
	read:     func(_ *layer, f timeline.Frame) float64 { return graphing.Ms(stepped(f).AnimationError) },
	draw:     func(c chart, l *layer) { c.drawBand(l.all(timeline.AnimationError), ui.AnimationError) },
}

// values returns the range of all that the graph draws of some frames.
func (g *graph) values(l *layer) graphing.Band {
	values := g.levels(l).Range()
	if g.extent != nil {
		values = values.Union(g.extent(l))
	}
	return values
}

// scale fits the graph to some values, and to the ordinary frames in view.
func (g *graph) scale(mode graphing.Mode, l *layer, values graphing.Band) graphing.Scale {
	latest, found := l.latest()
	if g.ordinary == nil || !found {
		return graphing.Scale{Mode: graphing.Linear, Top: 1}
	}
	if g.linear && mode == graphing.Split {
		mode = graphing.Linear
	}
	scale := graphing.Fit(mode, values, graphing.Nice(g.ordinary(l.ordinary(), latest.Config)))
	if g.whole {
		scale.Top = math.Ceil(scale.Top)
	}
	return scale
}

// drawTitle gives one frame's value, and as many keys as there is room for.
func (g *graph) drawTitle(canvas ui.Canvas, cell field, l *layer, shown timeline.Frame) {
	x, top := cell.title(canvas, g.color, g.title)
	if shown.Record != nil {
		canvas.Text(x, top, 0, ui.Ink, g.format(g.read(l, shown)))
	}
	if g.keys == nil {
		return
	}
	x += ui.Em(4)
	g.keys(l, func(swatch ui.Color, text string) {
		switch {
		case x+ui.Em(0.8)+ui.Width(text) > cell.Right+ui.Em(0.5):
		case swatch == 0:
			x = canvas.Text(x, top, 0, ui.Muted, text)
		default:
			x = canvas.Key(x, top, swatch, text) - ui.Em(0.2)
		}
	})
}

// drawAxis labels the scale, and the height of a step if the graph has that line.
func (g *graph) drawAxis(c chart, l *layer) {
	taken := float32(noRow)
	if latest, found := l.latest(); found && len(g.limits) > 0 && g.limits[0].name == oneStep {
		if step := graphing.Ms(latest.Config.Step); step <= c.scale.Top && c.y(0)-c.y(step) > 0.8*c.em {
			taken = c.y(step)
			c.canvas.Text(c.Left-0.4*c.em, taken-c.em/2, 1, ui.Steps, oneStep)
		}
	}
	c.drawTicks(g.format, taken)
}

// drawLimits names each line at its left end, by its latest value.
func (g *graph) drawLimits(c chart, l *layer) {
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
		if value > 0 && limit.name != oneStep {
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
		x = min(x+2, c.Right-width)
		c.canvas.Fill(ui.Rect{Left: x - 2, Top: top, Right: min(x+width+2, c.Right), Bottom: top + height}, ui.Backing)
		c.canvas.Text(x, top, 0, color, text)
	})
}
