package history

import (
	"iter"
	"math"
	"time"
)

// Rank returns which of n values, counted from 1 in rising order, is a
// percentile: the least that so many percent of them do not exceed. A
// percentile is therefore always a real frame, and never a blend of two.
func Rank(n int64, percent float64) int64 {
	const whole = 100_000 // in integers, since 99.9% of 1,000 is over 999 in floats
	return min(max((n*int64(math.Round(percent*whole/100))+whole-1)/whole, 1), n)
}

// Percentile returns the frame time at a [Rank], or 0 if there are no frames.
func Percentile(sorted []time.Duration, percent float64) time.Duration {
	if len(sorted) == 0 {
		return 0
	}
	return sorted[Rank(int64(len(sorted)), percent)-1]
}

// HitchOver returns the length beyond which a frame is a hitch: 1.5 times the
// median frame, so that one missed refresh counts on any display.
func HitchOver(median time.Duration) time.Duration { return median + median/2 }

// Hitch is one frame that is longer than [HitchOver].
type Hitch struct {
	Frame  int64         // counted from 1
	At     time.Duration // when it began
	Length time.Duration
}

// Episode is a run of hitches in a row. Each slow frame owes the next more
// steps, so a stall and its catch-up are one event, and so is a spiral.
type Episode struct {
	First, Frames int64
	At, Length    time.Duration
	Longest       Hitch
	MostSteps     int
	Dropped       time.Duration
	StepCost      time.Duration // the part of Length that went on steps
}

// Episodes returns the episodes among records that have their Number and Time.
func Episodes(records iter.Seq[Record], median time.Duration) iter.Seq[Episode] {
	return func(yield func(Episode) bool) {
		var e Episode
		var stepCost time.Duration // a frame is as long as the steps before it made it
		for r := range records {
			if r.Real > HitchOver(median) {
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

func (e *Episode) add(r *Record, stepCost time.Duration) {
	hitch := Hitch{Frame: r.Number, At: r.Time - r.Real, Length: r.Real}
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
