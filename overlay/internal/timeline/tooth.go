package timeline

import (
	"time"

	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/graphing"
)

// Tooth is one frame of the accumulator's sawtooth, as levels in the order that
// they are reached.
type Tooth struct {
	Before  time.Duration // left by the previous frame
	Uncut   time.Duration // where the frame's time would have taken it with no guard
	Filled  time.Duration // where it did take it
	Stepped time.Duration // after the steps
	Left    time.Duration // after whole steps that did not run were dropped
	Steps   int           // those that came out of the accumulator
}

// ToothOf returns a frame's tooth.
func ToothOf(r *history.Record) Tooth {
	t := Tooth{Before: Carried(r), Uncut: r.Filled, Filled: r.Filled, Stepped: r.Filled, Left: r.Accumulator}
	if Variable(r) || r.Adjusted.SingleStep != 0 {
		return t // these steps bypass the accumulator
	}
	t.Steps, t.Stepped = r.Steps, max(r.Filled-r.Simulated(), t.Left)
	t.Uncut += max(r.Dropped.Total()-(t.Stepped-t.Left), 0)
	return t
}

// Owed returns how far the game was behind when the frame read the clock,
// leaving out what the frame went on to drop.
func (t Tooth) Owed() time.Duration { return t.Filled - (t.Stepped - t.Left) }

// Carried returns what the accumulator held when a frame began. The frame's
// books balance, so they give it even when the previous frame is gone.
func Carried(r *history.Record) time.Duration {
	return r.Accumulator + r.Simulated() + r.Dropped.Total() + r.Adjusted.Total() - r.Real
}

// Variable reports whether a frame ran one step of its own length.
func Variable(r *history.Record) bool {
	return r.Steps == 1 && r.Alpha == 1 && r.Filled == r.Accumulator && r.Adjusted.SingleStep == 0
}

// Outline is a tooth laid out from left to right, with levels in milliseconds.
type Outline struct {
	Fill  graphing.Edge // rises as the frame's time comes in
	Cut   graphing.Edge // goes on rising above the level that a guard let it reach
	Drain graphing.Edge // falls by the steps
}

// Outline lays the tooth out between two places. The steps are taken in an
// instant, but each gets some width at the frame's end so that they can be counted.
func (t Tooth) Outline(left, right, stepWidth float64) Outline {
	const mostDrain = 0.4 // of the frame's width
	peak := right - min(float64(t.Steps)*stepWidth, mostDrain*(right-left))
	before, filled, uncut := graphing.Ms(t.Before), graphing.Ms(t.Filled), graphing.Ms(t.Uncut)

	full, level := peak, filled
	if t.Uncut > t.Filled {
		if full, level = left, min(before, uncut); before < filled {
			full, level = left+(peak-left)*(filled-before)/(uncut-before), filled
		}
	}
	return Outline{
		Fill:  graphing.Edge{Left: left, Right: full, From: before, To: filled},
		Cut:   graphing.Edge{Left: full, Right: peak, From: level, To: uncut},
		Drain: graphing.Edge{Left: peak, Right: right, From: filled, To: graphing.Ms(t.Stepped)},
	}
}
