package verify

import (
	"math"
	"sort"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
)

// curve is the part of one value in one run that is judged.
type curve struct {
	run         *play.Run
	vector      string
	samples     []play.Sample
	checkpoints map[int]float64
	least, most extreme
	broken      bool // it was NaN or infinite, first at brokenAt
	brokenAt    time.Duration
}

// extreme is where a curve first reaches its least or its greatest value.
type extreme struct {
	value float64
	frame int
}

func newCurve(run *play.Run, name string) *curve {
	c := &curve{run: run, least: extreme{value: math.Inf(1)}, most: extreme{value: math.Inf(-1)}}
	series := run.Series(name)
	if series == nil {
		return c
	}
	c.vector, c.checkpoints, c.samples = series.Vector, series.Checkpoints, series.Samples
	if script := run.Script; script.WarmUp > 0 {
		c.samples = c.between(script.Checkpoints[script.WarmUp].Frame, len(script.Frames))
	}
	for _, s := range c.samples {
		if !finite(s.Value) {
			if !c.broken {
				c.broken, c.brokenAt = true, c.time(s.Frame)
			}
			continue
		}
		if s.Value < c.least.value {
			c.least = extreme{s.Value, s.Frame}
		}
		if s.Value > c.most.value {
			c.most = extreme{s.Value, s.Frame}
		}
	}
	return c
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

func (c *curve) rate() play.Rate { return c.run.Script.Rate }

func (c *curve) time(frame int) time.Duration { return c.run.Script.Frames[frame] }

func (c *curve) frameOf(checkpoint int) int { return c.run.Script.Checkpoints[checkpoint].Frame }

// seen reports whether the value was ever a number.
func (c *curve) seen() bool { return c.least.value <= c.most.value }

func (c *curve) span() float64 { return max(c.most.value-c.least.value, 0) }

// noise is the most that rounding can be blamed for. Engines keep positions in
// 32-bit floats, which hold about seven digits.
func (c *curve) noise() float64 {
	const digits = 1e-6
	if !c.seen() {
		return digits
	}
	return digits * max(1, math.Abs(c.least.value), math.Abs(c.most.value))
}

func (c *curve) moves() bool { return c.span() > c.noise() }

// between returns the samples of the frames from first to last.
func (c *curve) between(first, last int) []play.Sample {
	from := sort.Search(len(c.samples), func(i int) bool { return c.samples[i].Frame >= first })
	to := sort.Search(len(c.samples), func(i int) bool { return c.samples[i].Frame > last })
	return c.samples[from:max(from, to)]
}

// valueAt returns the value as it stood at a time, or NaN if it was missing.
func (c *curve) valueAt(at time.Duration) float64 {
	frames := c.run.Script.Frames
	frame := sort.Search(len(frames), func(i int) bool { return frames[i] > at }) - 1
	if samples := c.between(frame, frame); len(samples) > 0 {
		return samples[len(samples)-1].Value
	}
	return math.NaN()
}

// reach returns how far the value gets from a given one, in the frames from first to last.
func (c *curve) reach(from float64, first, last int) (distance float64) {
	for _, s := range c.between(first, last) {
		if d := math.Abs(s.Value - from); d > distance {
			distance = d
		}
	}
	return distance
}

// missingIn reports whether the value was missing in any judged frame from first to last.
func (c *curve) missingIn(first, last int) bool {
	script := c.run.Script
	next, last := max(first, c.frameOf(script.WarmUp)), min(last, len(script.Frames)-1)
	for _, s := range c.between(next, last) {
		if s.Frame == next {
			next++
		}
	}
	return next <= last
}
