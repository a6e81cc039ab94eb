package timeline

import (
	"cmp"
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

// A frame in progress that is any shorter would only flicker at the edge.
const worthShowing = 30 * time.Millisecond

// Underway is the time since the latest frame read the clock.
type Underway struct {
	Elapsed time.Duration
	Stalled time.Duration   // the last part of Elapsed
	Record  *history.Record // that frame, unless it is in the history already
	Ran     int             // of its steps, so far
}

// showUnderway puts stand-ins for the frames in progress after the last one.
func (t *Trace) showUnderway(u Underway) {
	t.underway, t.pending = t.underway[:0], 0
	if t.Empty() {
		return
	}
	latest := t.last()
	follow := func(r history.Record) {
		r.Number, r.Time = latest.Number+1, latest.Time+r.Real
		latest = t.after(latest, &r)
		t.underway = append(t.underway, latest)
	}
	if u.Record != nil {
		begun := *u.Record
		if begun.Stall = u.Stalled; begun.StepCost == 0 && begun.Steps > 0 {
			begun.StepCost = u.Elapsed - u.Stalled
		}
		t.pending = max(begun.Steps-u.Ran, 0)
		follow(begun)
		t.underway[0].Flags |= Begun
	}

	// Time that has been shown stays, or the graphs would jump back between the
	// last repaint of a long frame and the record of its length.
	if elapsed := max(u.Elapsed, t.reached-latest.Time); elapsed >= worthShowing {
		follow(grown(latest.Record, elapsed))
		growing := &t.underway[len(t.underway)-1]
		growing.Flags = growing.Flags&^(Guarded|GuardsOf(growing.Record)) | Growing // no guard has acted yet
		t.reached = growing.Time
	}
}

// Growing returns the frame in progress, if one is shown.
func (t *Trace) Growing() (f Frame, found bool) {
	if n := len(t.underway); n > 0 && t.underway[n-1].Flags&Growing != 0 {
		return t.underway[n-1], true
	}
	return f, false
}

// Pending returns how many of a frame's steps have yet to run.
func (t *Trace) Pending(index int) int {
	if index != t.Limit() {
		return 0
	}
	return t.pending
}

// grown returns the frame after previous as its guards would leave it, if it
// ended now and ran no steps.
func grown(previous *history.Record, elapsed time.Duration) history.Record {
	r := history.Record{Config: previous.Config}
	r.Real, r.Step, r.Filled = elapsed, previous.Step, previous.Accumulator
	switch {
	case previous.Adjusted.Pause > 0:
		r.Adjusted.Pause = elapsed
	case Variable(previous): // its time bypasses the accumulator
		r.Adjusted.Speed = elapsed
	default:
		clamped := min(elapsed, cmp.Or(r.Config.MaxFrame, elapsed))
		scaled := time.Duration(float64(clamped) * cmp.Or(r.Config.Speed, 1))
		full := r.Filled + scaled
		r.Filled = min(full, cmp.Or(r.Config.AccumLimit(), full))
		r.Dropped.MaxFrame, r.Adjusted.Speed, r.Dropped.MaxAccum = elapsed-clamped, clamped-scaled, full-r.Filled
	}
	r.Accumulator = r.Filled
	return r
}
