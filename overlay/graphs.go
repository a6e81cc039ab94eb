package overlay

import (
	"cmp"
	"math"
	"slices"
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
	short  string // for where the title is too long
	color  ui.Color
	height float32 // relative to the others'
	format func(float64) string
	limits []limit
	about  string // what it is, in a few words

	levels func(l *layer) graphing.Series // what compared runs show of it
	extent func(l *layer) graphing.Band   // what the scale must hold, if that is more
	// ordinary returns the most that a healthy frame of some length comes to.
	ordinary   func(frame time.Duration, c loop.Config) float64
	whole      bool // its values are whole numbers
	cumulative bool // it counts from the left edge of the view
	floats     bool // its scale follows its values, and need not hold zero

	read             func(l *layer, f timeline.Frame) float64   // for the title
	keys, recentKeys func(l *layer, add func(ui.Color, string)) // on each time base
	draw             func(c chart, l *layer)
}

// limit is a setting, drawn as a line while it is on the scale. It is off at 0.
type limit struct {
	name  string
	color ui.Color
	value func(c loop.Config) float64
}

// oneStep runs through the sawtooth, so it is named on the axis and not on its line.
const oneStep = "1 step"

var mainGraphs = []*graph{&accumulatorGraph, &stepsGraph, &alphaGraph}

// graphsOf returns the graphs of a view, but for its watches. With the whole window there is room for more.
func graphsOf(v *View, large bool) []*graph {
	with := func(more ...*graph) []*graph { return slices.Concat(mainGraphs, more) }
	switch {
	case v.Graphs == CompareGraphs && v.StepsUnknown: // with no step seen, all of its time would seem to be lag
		return []*graph{&accumulatorGraph, &stepsGraph, &frameTimeGraph}
	case v.Graphs == CompareGraphs:
		return []*graph{&accumulatorGraph, &stepsGraph, &frameTimeGraph, &lagGraph}
	case v.StepsUnknown:
		return []*graph{&frameTimeGraph}
	case v.Graphs == StutterGraphs && v.AnimationUnknown:
		return with(&unknownErrorGraph, &frameTimeGraph)
	case v.Graphs == StutterGraphs:
		return with(&animationErrorGraph, &frameTimeGraph)
	case v.Graphs == TimingGraphs || large:
		return with(&frameTimeGraph, &lagGraph)
	case v.NoWorld && len(v.Watches) == 0:
		return with(&frameTimeGraph)
	}
	return with()
}

// limitsOf returns the lines of the guards that bound a quantity.
func limitsOf(q history.Quantity) (limits []limit) {
	for i, g := range guards {
		if g.Bounds == q {
			limits = append(limits, limit{g.Name, ui.Guards[i], g.Limit})
		}
	}
	return limits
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
	title: history.Accumulator.String(), about: "time waiting to be simulated", color: ui.Accumulator, height: 1.8, format: ui.Millis,
	limits:   append([]limit{{oneStep, ui.Steps, func(c loop.Config) float64 { return graphing.Ms(c.Step) }}}, limitsOf(history.Accumulator)...),
	levels:   levelsOf(timeline.Filled),
	extent:   func(l *layer) graphing.Band { return l.all(timeline.Uncut).Range().Union(l.all(timeline.Left).Range()) },
	ordinary: func(frame time.Duration, c loop.Config) float64 { return stepOf(c) + simulated(frame, c) },
	read:     func(_ *layer, f timeline.Frame) float64 { return history.Accumulator.Of(f.Record) },
	recentKeys: func(_ *layer, add func(ui.Color, string)) {
		add(ui.Accumulator, "time in")
		add(ui.Steps, "steps out")
		add(ui.Alpha, "left over")
	},
	draw: drawAccumulator,
}

var stepsGraph = graph{
	title: history.Steps.String(), short: "Steps", color: ui.Steps, height: 1, format: ui.Figure, whole: true,
	limits: limitsOf(history.Steps),
	levels: levelsOf(timeline.Steps),
	ordinary: func(frame time.Duration, c loop.Config) float64 {
		return max(math.Ceil(simulated(frame, c)/stepOf(c)), 2)
	},
	read: func(_ *layer, f timeline.Frame) float64 { return float64(stepped(f).Steps) },
	draw: drawSteps,
}

var alphaGraph = graph{
	title: history.Alpha.String(), about: "what is left over, as a share of a step", color: ui.Alpha, height: 0.7, format: ui.Figure,
	levels: levelsOf(timeline.Alpha),
	read:   func(_ *layer, f timeline.Frame) float64 { return stepped(f).Alpha },
	draw:   drawAlpha,
}

var frameTimeGraph = graph{
	title: history.FrameTime.String(), color: ui.FrameTime, height: 1.1, format: ui.Millis,
	limits:     limitsOf(history.FrameTime),
	levels:     levelsOf(timeline.FrameTime),
	extent:     func(l *layer) graphing.Band { return graphing.Point(2 * graphing.Ms(l.ordinary())) }, // a missed refresh moves no axis
	ordinary:   func(frame time.Duration, _ loop.Config) float64 { return 1.1 * graphing.Ms(frame) },
	read:       func(_ *layer, f timeline.Frame) float64 { return graphing.Ms(f.Real) },
	recentKeys: frameTimeKeys,
	draw:       drawFrameTime,
}

var lagGraph = graph{
	title: "Behind real time", color: ui.Ink, height: 0.9, format: ui.Millis, cumulative: true,
	levels:   func(l *layer) graphing.Series { return l.lag.Total },
	extent:   func(l *layer) graphing.Band { return l.lag.Adjusted.Range().Union(l.lag.Dropped.Range()) },
	ordinary: func(frame time.Duration, c loop.Config) float64 { return 5 * (stepOf(c) + simulated(frame, c)) },
	read:     func(l *layer, f timeline.Frame) float64 { return graphing.Ms(l.LagOf(l.trace, f).Total()) },
	keys:     lagKeys,
	draw:     drawLag,
}

var animationErrorGraph = graph{
	title: history.AnimationError.String(), short: "Stutter", about: "flat is smooth", color: ui.AnimationError, height: 1, format: ui.Millis,
	levels:   levelsOf(timeline.AnimationError),
	extent:   func(*layer) graphing.Band { return graphing.Band{Low: -9, High: 9} },
	ordinary: func(time.Duration, loop.Config) float64 { return 10 },
	read:     func(_ *layer, f timeline.Frame) float64 { return graphing.Ms(stepped(f).AnimationError) },
	draw:     func(c chart, l *layer) { c.drawBand(l.all(timeline.AnimationError), ui.AnimationError) },
}

var unknownErrorGraph = graph{
	title: history.AnimationError.String(), short: "Stutter", color: ui.AnimationError,
	keys: func(_ *layer, add func(ui.Color, string)) { // a narrow graph has room for only the first
		add(0, "unknown")
		add(0, ": the game does not say whether it interpolates")
	},
}

// values returns the range of all that the graph draws of some frames.
func (g *graph) values(l *layer) graphing.Band {
	if g.levels == nil {
		return graphing.NoBand
	}
	values := g.levels(l).Range()
	if g.extent != nil {
		values = values.Union(g.extent(l))
	}
	return values
}

// scale fits the graph to some values, and to the ordinary frames in view.
func (g *graph) scale(mode graphing.Mode, l *layer, values graphing.Band) graphing.Scale {
	latest, found := l.latest()
	if g.floats {
		return graphing.Around(values)
	}
	if g.ordinary == nil || !found {
		return graphing.Scale{Top: 1}
	}
	scale := graphing.Fit(mode, values, graphing.Nice(g.ordinary(l.ordinary(), latest.Config)))
	if g.whole {
		scale.Top = math.Ceil(scale.Top)
	}
	return scale
}

// sharedScale holds the frames of two loops.
func (g *graph) sharedScale(mode graphing.Mode, a, b *layer) graphing.Scale {
	values := g.values(a).Union(g.values(b))
	first, second := g.scale(mode, a, values), g.scale(mode, b, values)
	if second.Knee > first.Knee {
		return second
	}
	return first
}
