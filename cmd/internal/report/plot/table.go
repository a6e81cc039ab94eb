package plot

import (
	"image/color"
	"strconv"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
)

// quantity is a number that every frame has. Times are in milliseconds.
type quantity int

const (
	filled quantity = iota
	accumulator
	step
	maxAccum
	steps
	maxSteps
	alpha
	frameTime
	maxFrame
	quantities
)

func measure(r *history.Record) [quantities]float64 {
	return [quantities]float64{
		filled:      rig.Ms(r.Filled),
		accumulator: rig.Ms(r.Accumulator),
		step:        rig.Ms(r.Step),
		maxAccum:    rig.Ms(r.Config.AccumLimit()),
		steps:       float64(r.Steps),
		maxSteps:    float64(r.Config.MaxSteps),
		alpha:       r.Alpha,
		frameTime:   rig.Ms(r.Real),
		maxFrame:    rig.Ms(r.Config.MaxFrame),
	}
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

var graphs = []graph{
	{
		title: "Accumulator", unit: milliseconds,
		main:   trace{accumulator, "after stepping", teal},
		behind: []trace{{filled, "before stepping", tint(teal, 0.45)}},
		limits: []trace{{step, "step", blue}, {maxAccum, "MAX_ACCUM", red}},
	},
	{
		title: "Steps per frame", unit: count,
		main:   trace{steps, "steps", blue},
		limits: []trace{{maxSteps, "step cap", red}},
	},
	{title: "Alpha", unit: fraction, main: trace{alpha, "alpha", pink}},
	frameTimeGraph,
}

var frameTimeGraph = graph{
	title: "Frame time", unit: milliseconds,
	main:   trace{frameTime, "frame time", olive},
	limits: []trace{{maxFrame, "MAX_FRAME", red}},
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

var events = [...]event{
	{"Steps held back", amber, true, func(r *history.Record) (time.Duration, bool) { return 0, r.Capped && r.Dropped.MaxSteps == 0 }},
	{"MAX_FRAME dropped", red, true, func(r *history.Record) (time.Duration, bool) { return some(r.Dropped.MaxFrame) }},
	{"MAX_ACCUM dropped", red, true, func(r *history.Record) (time.Duration, bool) { return some(r.Dropped.MaxAccum) }},
	{"Step cap dropped", red, true, func(r *history.Record) (time.Duration, bool) { return some(r.Dropped.MaxSteps) }},
	{"A rescue dropped", red, true, func(r *history.Record) (time.Duration, bool) { return some(r.Dropped.CutShort) }},
	{"The loop dropped", red, true, func(r *history.Record) (time.Duration, bool) { return some(r.Dropped.Other) }},
	{"Stalled for", violet, false, func(r *history.Record) (time.Duration, bool) { return some(r.Stall) }},
	{"Settings changed", muted, false, func(r *history.Record) (time.Duration, bool) { return 0, r.Edited }},
}

func some(d time.Duration) (time.Duration, bool) { return d, d > 0 }
