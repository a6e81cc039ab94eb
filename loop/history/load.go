package history

import (
	"cmp"
	"time"

	"github.com/stepscope/stepscope/loop"
)

const (
	// Steps that take this share of their budget make more of any other delay
	// than the delay itself: a frame settles at other work / (1 - share).
	heavy = 0.75
	// Steps must be too slow for this long before it is called an overload.
	onset = 250 * time.Millisecond
	// More evidence than this is not kept, or the end of an overload would show late.
	certain = 3
)

// load decides whether the steps are too slow for the loop to keep up.
type load struct {
	overloaded bool
	evidence   float64 // an overload begins when it reaches 1, and ends at 0

	shares [streak]float64 // of the latest frames, in a ring
	others [streak]time.Duration
	next   int
}

func (l *load) add(s *sample) {
	if s.Steps == 0 && l.shares[(l.next+streak-1)%streak] > 1 {
		return // the loop has discarded its debt, and its steps are as slow as ever
	}
	l.shares[l.next], l.others[l.next], l.next = s.share, s.other, (l.next+1)%streak
	if s.share < heavy {
		l.overloaded, l.evidence = false, 0
		return
	}

	// Would the longest frame that is allowed, or playable, owe a longer one?
	// With a step or two a frame, the other time is mostly waiting, which would shrink.
	longest := float64(unplayable)
	if most := mostPerFrame(&s.Config, s.speed); most > 0 {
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
	if excess < -longest/10 {
		l.evidence = 0 // the load has lifted
	}
	l.overloaded = l.evidence >= 1 || l.overloaded && l.evidence > 0
}

// rescale follows a change in the steps' budget.
func (l *load) rescale(from, to *loop.Config) {
	for i := range l.shares {
		l.shares[i] *= ratio(float64(from.Step)*cmp.Or(to.Speed, 1)/cmp.Or(from.Speed, 1), to.Step)
	}
}

// share returns the least of the latest frames' shares, which no lone spike can raise.
func (l *load) share() float64 { return min(l.shares[0], l.shares[1], l.shares[2]) }

// frameOf returns how long a frame takes whose steps stand for so much real
// time. Other work counts only while the steps are most of the frame.
func (l *load) frameOf(budget float64) float64 {
	steps, other := budget*l.share(), float64(min(l.others[0], l.others[1], l.others[2]))
	if other < steps {
		return steps + other
	}
	return steps
}
