package history

import "time"

const (
	usualFrames = 16 // that the usual number of steps is averaged over
	// A frame that has settled spends on other work all the time that its steps
	// leave. One that spends less than this share of it is paying off a debt.
	payingShare = 0.9
)

// paying reports whether the frame will be followed by a shorter one.
func (s *sample) paying() bool {
	return float64(s.other) <= payingShare*max(1-s.share, 0)*float64(s.Real)
}

// recovery follows a burst of steps, and the ever shorter frames that it causes.
type recovery struct {
	active bool
	upset  bool    // the latest frame was a new hitch, in the middle of it
	usual  float64 // steps a frame, outside recoveries
	steps  int     // in the latest frame
	begun  bool
}

func (r *recovery) add(s *sample) {
	steps := float64(s.Steps)

	switch {
	case !r.begun:
		r.begun, r.usual = true, steps
	case !r.active:
		if r.active = steps > 2*r.usual+2; !r.active {
			r.usual += (steps - r.usual) / usualFrames
		}
	case s.Steps > 2 && s.paying(): // up to two steps is a beat, and no burst
		r.upset = false
	case !r.upset && s.Steps > r.steps:
		r.upset = true
	default:
		r.active, r.upset, r.usual = false, false, steps
	}
	r.steps = s.Steps
}

// debt tells whether the time owed keeps reaching new highs, be it frame by
// frame or from one hitch to the next, before the last is worked off.
type debt struct {
	highs int
	high  time.Duration // the latest, or what was owed before the first
	base  time.Duration // the least owed just before it
	low   time.Duration // the least owed since
	at    time.Duration // when it came
	gap   time.Duration // the longest between two
}

func (d *debt) add(s *sample, now time.Duration, behind bool) {
	paid := s.owed < d.base-2*s.Step
	overdue := d.highs > 1 && (now-d.at)/2 > d.gap
	switch {
	case behind && s.owed >= d.high+s.Step:
		if d.highs > 0 {
			d.gap = max(d.gap, now-d.at)
		}
		d.highs, d.high, d.base, d.low, d.at = d.highs+1, s.owed, d.low, s.owed, now
	case !behind || paid || overdue:
		*d = debt{high: s.owed, low: s.owed}
	default:
		d.low = min(d.low, s.owed)
	}
}

// rising wants three highs, since a pair of slow frames is one hitch.
func (d *debt) rising() bool { return d.highs >= streak }
