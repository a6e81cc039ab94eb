package plot

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

// scale is a graph's vertical axis, from 0 to top. With a knee it is linear up
// to there and logarithmic above, so that a spike leaves the usual readable.
type scale struct {
	top, knee float64
	bottom    float64 // in place of 0, for a game's own value
	unit      unit
}

const (
	headroom = 1.1
	// A peak of up to this many times the usual value fits on a linear scale.
	linearRange = 10
	// A limit further than this above the peak is left off the graph, where it
	// would flatten the frames' jitter.
	limitRange = 2.5
)

func (g graph) scale(all []*Series) scale {
	if g.unit == fraction {
		return scale{top: 1, unit: fraction}
	}
	top, usual := 1.0, math.Inf(1)
	for _, s := range all {
		top, usual = max(top, s.peaks[g.main.quantity].value), min(usual, max(s.usual(g.main.quantity), 1))
	}
	if len(all) == 1 {
		peaks := &all[0].peaks
		for _, t := range g.limits {
			if limit := peaks[t.quantity].value; limit <= limitRange*top {
				top = max(top, limit)
			}
		}
	}
	s := scale{top: top * headroom, unit: g.unit}
	if g.unit == count {
		s.top = max(s.top, 2)
	}
	if top > linearRange*usual {
		s.knee = math.Pow(10, math.Floor(math.Log10(usual)))
		s.top *= headroom
	}
	return s
}

// usual returns the value that a quantity exceeds for three quarters of the
// run's time. By time, and not by frames, a spiral's long frames are its usual
// ones, so it gets a linear scale: on a logarithmic one it would seem to level off.
func (s *Series) usual(q quantity) float64 {
	spans := slices.SortedFunc(slices.Values(s.spans), func(a, b span) int { return cmp.Compare(q.mean(&a), q.mean(&b)) })
	var passed time.Duration
	for i := range spans {
		if passed += spans[i].end - spans[i].start; passed >= s.end()/4 {
			return q.mean(&spans[i])
		}
	}
	return 0
}

// Normalize returns a value's height, from 0 to 1. It makes scale a [gonum.Normalizer].
func (s scale) Normalize(_, _, value float64) float64 {
	height := (value - s.bottom) / (s.top - s.bottom)
	if s.knee > 0 {
		height = math.Asinh(value/s.knee) / math.Asinh(s.top/s.knee)
	}
	return min(max(height, 0), 1)
}

func (s scale) height(value float64) float64 { return s.Normalize(0, s.top, value) }

func (s scale) ticks(room vg.Length) gonum.ConstantTicks {
	if s.unit == plain {
		return s.plainTicks()
	}
	values := []float64{0}
	if s.knee == 0 {
		interval := roundUp(s.top / 5)
		switch s.unit {
		case count:
			interval = max(interval, 1)
		case fraction:
			interval = 0.5
		}
		values = multiples(interval, s.top)
	} else {
		// Powers of ten have the first claim on the room.
		gap := float64(lineHeight * 0.9 / room)
		for _, factor := range []float64{1, 5, 2} {
			for value := s.knee * factor; value <= s.top; value *= 10 {
				if !slices.ContainsFunc(values, func(v float64) bool { return math.Abs(s.height(v)-s.height(value)) < gap }) {
					values = append(values, value)
				}
			}
		}
	}
	var ticks gonum.ConstantTicks
	for _, value := range values {
		switch {
		case s.unit != milliseconds:
			ticks = append(ticks, tick(value, 1, ""))
		case value < 1000:
			ticks = append(ticks, tick(value, 1, " ms"))
		default:
			ticks = append(ticks, tick(value, 1000, " s"))
		}
	}
	return ticks
}

// timeTicks divides a run, in the largest unit of which it lasts a few.
func timeTicks(length time.Duration) gonum.ConstantTicks {
	unit, suffix := time.Millisecond, " ms"
	switch {
	case length > 5*time.Hour:
		unit, suffix = time.Hour, " h"
	case length > 6*time.Minute:
		unit, suffix = time.Minute, " min"
	case length > time.Second:
		unit, suffix = time.Second, " s"
	}
	var ticks gonum.ConstantTicks
	units := float64(length) / float64(unit)
	for _, value := range multiples(roundUp(units/13), units) {
		ticks = append(ticks, tick(value*rig.Ms(unit), rig.Ms(unit), suffix))
	}
	return ticks
}

func tick(value, unit float64, suffix string) gonum.Tick {
	if value == 0 {
		suffix = ""
	}
	// Single precision hides the error in 3 × 0.1.
	return gonum.Tick{Value: value, Label: strconv.FormatFloat(value/unit, 'f', -1, 32) + suffix}
}

func multiples(interval, most float64) []float64 {
	var values []float64
	for n := 0.0; n*interval <= most; n++ {
		values = append(values, n*interval)
	}
	return values
}

// roundUp returns the least of 1, 2 or 5 times a power of ten that is no less than value.
func roundUp(value float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(value)))
	for _, factor := range []float64{1, 2, 5} {
		if value <= factor*power {
			return factor * power
		}
	}
	return 10 * power
}
