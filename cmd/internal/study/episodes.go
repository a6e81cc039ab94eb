package study

import (
	"iter"
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

// Episode is a run of hitches in a row. Each slow frame owes the next more
// steps, so a stall and its catch-up are one event, and so is a spiral.
type Episode struct {
	First, Frames int64
	At, Length    time.Duration
	Longest       history.Hitch
	MostSteps     int
	Dropped       time.Duration
	StepCost      time.Duration // the part of Length that went on steps
}

// Episodes returns the episodes among records that have their Number and Time.
func Episodes(records iter.Seq[history.Record], median time.Duration) iter.Seq[Episode] {
	return func(yield func(Episode) bool) {
		var e Episode
		var stepCost time.Duration // a frame is as long as the steps before it made it
		for r := range records {
			if r.Real > history.HitchOver(median) {
				e.add(&r, stepCost)
			} else if e.Frames > 0 {
				if !yield(e) {
					return
				}
				e = Episode{}
			}
			stepCost = r.StepCost
		}
		if e.Frames > 0 {
			yield(e)
		}
	}
}

func (e *Episode) add(r *history.Record, stepCost time.Duration) {
	hitch := history.Hitch{Frame: r.Number, At: r.Time - r.Real, Length: r.Real}
	if e.Frames == 0 {
		e.First, e.At = hitch.Frame, hitch.At
	}
	if hitch.Length > e.Longest.Length {
		e.Longest = hitch
	}
	e.Frames++
	e.Length += r.Real
	e.MostSteps = max(e.MostSteps, r.Steps)
	e.Dropped += r.Dropped.Total()
	e.StepCost += min(stepCost, r.Real)
}
