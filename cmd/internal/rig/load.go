package rig

import (
	"math"
	"time"
)

const (
	// MaxDelay limits each injected delay.
	MaxDelay = time.Minute
	// DefaultStall is the length of a stall when Load.Stall gives none.
	DefaultStall = 500 * time.Millisecond
)

// Load is the work injected into frames.
type Load struct {
	StepCost   time.Duration
	DrawCost   time.Duration
	Stall      time.Duration // set from the start without StallEvery, it stalls once, a second in
	StallEvery time.Duration
	Spike      time.Duration // added to one step...
	SpikeEvery time.Duration // ...in so much simulated time
	Jitter     time.Duration // each frame is longer by a uniform 0 to Jitter
	Throttle   time.Duration // added to the step's cost for each second since it was set
}

// StallLength returns how long the next stall will last.
func (l Load) StallLength() time.Duration {
	if l.Stall == 0 {
		return DefaultStall
	}
	return l.Stall
}

// stepsCost returns what n steps of the frame in progress cost, from its step
// number first on. It changes nothing, so it also serves to look ahead.
func (r *Rig) stepsCost(_, n int) time.Duration {
	load := r.settings.Load
	slowing := (r.History.Totals().Real - r.throttleSince).Seconds()
	each := math.Min(float64(load.StepCost)+float64(float64(load.Throttle)*slowing), float64(MaxDelay))
	return times(time.Duration(each), n)
}

// drawCost returns what drawing the frame in progress costs.
func (r *Rig) drawCost() time.Duration { return r.settings.Load.DrawCost }

// scheduledStall returns the stall that follows the steps of the frame in
// progress, if it crossed a stall's time. Call it once a frame.
func (r *Rig) scheduledStall() time.Duration {
	load := r.settings.Load
	before := r.History.Totals().Real
	now := before + r.underway.record.Real

	due := load.StallEvery > 0 && now/load.StallEvery > before/load.StallEvery
	if r.stallOnce && now >= time.Second {
		due, r.stallOnce = true, false
	}
	if !due {
		return 0
	}
	return load.StallLength()
}

// times multiplies, stopping at a year so that the time source cannot overflow.
func times(d time.Duration, n int) time.Duration {
	const year = 365 * 24 * time.Hour
	if d > 0 && time.Duration(n) > year/d {
		return year
	}
	return d * time.Duration(n)
}
