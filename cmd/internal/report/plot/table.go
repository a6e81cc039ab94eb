package plot

import (
	"image/color"
	"strconv"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
)

// quantity is a number that every frame has. Times are in milliseconds.
type quantity int

const (
	// What the graphs plot, as in the window.
	accumulator = quantity(history.Accumulator)
	steps       = quantity(history.Steps)
	alpha       = quantity(history.Alpha)
	frameTime   = quantity(history.FrameTime)
	plotted     = frameTime + 1

	// The guards' limits come next, in the order of their table.
	mostGuards = 6
	leftOver   = plotted + mostGuards
	step       = leftOver + 1
	quantities = step + 1
)

var guards = history.Guards()

func measure(r *history.Record) (values [quantities]float64) {
	for q := range plotted {
		values[q] = history.Quantity(q).Of(r)
	}
	for i := range guards {
		values[plotted+quantity(i)] = guards[i].Limit(r.Config)
	}
	values[leftOver], values[step] = rig.Ms(r.Accumulator), rig.Ms(r.Step)
	return values
}

// graph is one quantity over time.
type graph struct {
	title  string
	unit   unit
	main   trace
	behind []trace // drawn for a single run only, as are the limits
	limits []trace // settings, which are off at 0
}

type trace struct {
	quantity
	name  string
	color color.NRGBA
}

var (
	graphs = []graph{
		graph{
			unit: milliseconds, main: trace{accumulator, "before stepping", teal},
			behind: []trace{{leftOver, "after stepping", tint(teal, 0.6)}},
			limits: []trace{{step, "step", blue}},
		}.complete(),
		graph{unit: count, main: trace{steps, "steps", blue}}.complete(),
		graph{unit: fraction, main: trace{alpha, "alpha", pink}}.complete(),
		frameTimeGraph,
	}
	frameTimeGraph = graph{unit: milliseconds, main: trace{frameTime, "frame time", olive}}.complete()
)

// complete adds the title and the guard of the graph's quantity.
func (g graph) complete() graph {
	q := history.Quantity(g.main.quantity)
	g.title = q.String()
	for i, guard := range guards {
		if guard.Bounds == q {
			g.limits = append(g.limits, trace{plotted + quantity(i), guard.Name, red})
		}
	}
	return g
}

type unit int

const (
	milliseconds unit = iota
	count
	fraction
)

func (u unit) format(value float64) string {
	if u == milliseconds {
		return phrase.Ms(value)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// event is something that befalls a frame. It gets a lane if it ever does.
type event struct {
	name  string
	color color.NRGBA
	guard bool
	in    func(*history.Record) (amount time.Duration, happened bool)
}

var events = func() []event {
	all := []event{{"Steps held back", amber, true, func(r *history.Record) (time.Duration, bool) { return 0, r.Capped && r.Dropped.MaxSteps == 0 }}}
	for _, c := range history.Causes() {
		name := strings.ToUpper(c.Name[:1]) + c.Name[1:] + " dropped"
		all = append(all, event{name, red, true, func(r *history.Record) (time.Duration, bool) { return some(c.Dropped(r.Dropped)) }})
	}
	return append(all,
		event{"Stalled for", violet, false, func(r *history.Record) (time.Duration, bool) { return some(r.Stall) }},
		event{"Settings changed", muted, false, func(r *history.Record) (time.Duration, bool) { return 0, r.Edited }})
}()

// mostEvents is the room that a series keeps for them.
const mostEvents = 16

func some(d time.Duration) (time.Duration, bool) { return d, d > 0 }
