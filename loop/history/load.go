package history

import "time"

const (
	// Steps that take this share of their budget make more of any other delay
	// than the delay itself: a frame settles at other work / (1 - share).
	heavy = 0.75
	// Steps must be too slow for this long before it is called an overload.
	onset = 250 * time.Millisecond
	// More evidence than this is not kept, or the end of an overload would show late.
	certain = 3
)

// load decides whether the steps are too slow for the loop to keep up. Each
// frame votes, and the votes add up to evidence.
type load struct {
	evidence float64
	shares   [streak]float64 // of the latest frames, newest first
}

func (l *load) overloaded() bool { return l.evidence >= 1 }

// add takes a frame, and the most that the guards let one simulate.
func (l *load) add(s *sample, most time.Duration) {
	if s.Steps == 0 && l.shares[0] > 1 {
		return // the loop has discarded its debt, and its steps are as slow as ever
	}
	l.shares = [streak]float64{s.share, l.shares[0], l.shares[1]}
	if s.share < heavy {
		l.evidence = 0
		return
	}

	// Would the longest frame that is allowed, or playable, owe a longer one?
	// With a step or two a frame, the other time is mostly waiting, which would shrink.
	longest := float64(unplayable)
	if most > 0 {
		longest = min(longest, float64(most)/s.speed)
	}
	slack := (1 - s.share) * longest
	excess := -slack - float64(time.Microsecond)
	if s.Steps > 2 {
		excess += float64(s.other)
	}

	// A frame's vote is bounded, so that no hitch decides it, and weak when the call is close.
	vote := min(max(excess/max(slack, 1), -1), 1)
	weight := min(float64(s.Simulated())/s.speed/float64(onset), 1.01/streak)
	l.evidence = min(max(l.evidence+vote*weight, 0), certain)
	if excess < -easing*longest {
		l.evidence = 0 // the load has lifted
	}
}

// share returns the least of the latest frames' shares, which no lone spike can raise.
func (l *load) share() float64 { return min(l.shares[0], l.shares[1], l.shares[2]) }
