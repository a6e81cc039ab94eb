package rig

import (
	"cmp"
	"math"
	"time"
)

const (
	// MaxDelay limits each injected delay.
	MaxDelay = time.Minute
	// DefaultStall is the length of a stall when Load.Stall gives none.
	DefaultStall = 500 * time.Millisecond
	// DefaultSpike is the length of a spike when Load.Spike gives none.
	DefaultSpike = 30 * time.Millisecond
)

// Load is the work injected into frames.
type Load struct {
	StepCost   time.Duration
	DrawCost   time.Duration
	Stall      time.Duration // set from the start without StallEvery, it stalls once, a second in
	StallEvery time.Duration
	Spike      time.Duration // added to one step; without SpikeEvery, to the one that reaches a second
	SpikeEvery time.Duration // of simulated time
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

// spikes returns the spikes of the steps from one simulated time to another.
func (l Load) spikes(from, to time.Duration) time.Duration {
	switch {
	case l.SpikeEvery > 0:
		return timesCapped(cmp.Or(l.Spike, DefaultSpike), int(to/l.SpikeEvery-from/l.SpikeEvery))
	case from < time.Second && to >= time.Second:
		return l.Spike
	}
	return 0
}

// stepsCost returns what n steps of the frame in progress cost, from its step
// number first on. It changes nothing, so it also serves to look ahead.
func (r *Rig) stepsCost(first, n int) time.Duration {
	load, totals, step := r.settings.Load, r.History.Totals(), r.underway.record.Step
	slowing := (totals.Real - r.throttleSince).Seconds()
	each := math.Min(float64(load.StepCost)+float64(float64(load.Throttle)*slowing), float64(MaxDelay))

	from := totals.Simulated + time.Duration(first)*step
	total := timesCapped(time.Duration(each), n) + load.spikes(from, from+time.Duration(n)*step)
	if s := &r.schedule; s.Workload != nil && n > 0 {
		cost, spikes := s.Workload.Steps(from-s.playing.origin, step, n)
		if total += spikes; load.StepCost == 0 {
			total += cost
		}
	}
	return total
}

// drawCost returns what drawing the frame in progress costs.
func (r *Rig) drawCost() time.Duration { return r.settings.Load.DrawCost + r.schedule.playing.drawCost }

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
	stall := r.advanceWorkload()
	if due {
		stall += load.StallLength()
	}
	return stall
}

// timesCapped multiplies, stopping at a year so that the time source cannot overflow.
func timesCapped(d time.Duration, n int) time.Duration {
	const year = 365 * 24 * time.Hour
	if d > 0 && time.Duration(n) > year/d {
		return year
	}
	return d * time.Duration(n)
}
