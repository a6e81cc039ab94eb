package loop

import "time"

// Frame is what a [Clock] made of one frame's time. Its books balance to the
// nanosecond:
//
//	Real = Simulated() + change in Accumulator + Dropped.Total() + Adjusted.Total()
type Frame struct {
	Real  time.Duration // time since the last frame, as read
	Steps int           // how many steps to run now
	Step  time.Duration // the length of each
	Alpha float64       // how far to draw from the previous state to the current one: 0 to 1

	Filled      time.Duration // the accumulator before stepping
	Accumulator time.Duration // the accumulator after stepping
	Backlog     int           // whole steps still in the accumulator
	Capped      bool          // MaxSteps held steps back

	Dropped  Dropped
	Adjusted Adjusted
}

// Simulated returns the time that the frame's steps cover.
func (f Frame) Simulated() time.Duration { return time.Duration(f.Steps) * f.Step }

// Guarded reports whether a guard dropped time or held steps back.
func (f Frame) Guarded() bool { return f.Capped || f.Dropped.Total() > 0 }

// Dropped is time that will never be simulated, by cause.
type Dropped struct {
	MaxFrame time.Duration // the part of the frame beyond MaxFrame
	MaxAccum time.Duration // what the accumulator had no room for
	MaxSteps time.Duration // whole steps beyond the cap, with [Drop]
	CutShort time.Duration // steps given up through [Clock.CutShort]
	Other    time.Duration // by a loop that is not a Clock, for a cause of its own
}

// Total returns the sum over all causes.
func (d Dropped) Total() time.Duration {
	return d.MaxFrame + d.MaxAccum + d.MaxSteps + d.CutShort + d.Other
}

// Adjusted is real time set aside on purpose, by cause. A negative amount is
// time that was added.
type Adjusted struct {
	Snap       time.Duration
	Speed      time.Duration
	Pause      time.Duration
	SingleStep time.Duration
	Other      time.Duration // smoothed, borrowed or rounded by a loop that is not a Clock
}

// Total returns the sum over all causes.
func (a Adjusted) Total() time.Duration { return a.Snap + a.Speed + a.Pause + a.SingleStep + a.Other }
