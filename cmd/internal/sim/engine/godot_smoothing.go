package engine

import "math"

// godotSmoother is Godot's delta smoothing. It guesses the display's refresh
// rate from the frames, and once it trusts the guess, counts each frame as a
// whole number of refreshes. Times are in microseconds.
type godotSmoother struct {
	guess   int64 // in Hz, or 0 for none yet
	trusted bool
	settled bool // the guess will never change
	votes   struct{ same, oneUp, farUp, oneDown, farDown int }

	estimate, check batch
	offRate         bool  // the last check found frames that do not fit the guess
	bank            int64 // real time not yet handed on; negative if more was
}

const microsPerSecond = 1_000_000

func (s *godotSmoother) smooth(d int64) int64 {
	if d > microsPerSecond {
		return d
	}
	if mean, full := s.check.add(d, 64); full && s.trusted && mean != 0 {
		fit := microsPerSecond / float64(mean) / float64(s.guess)
		s.offRate = fit <= 0.95 || fit >= 1.05
	}
	if s.offRate || d < 1000 {
		return d
	}
	if !s.settled {
		if mean, full := s.estimate.add(d, 60); full {
			s.vote(int64(math.Round(microsPerSecond / float64(mean))))
		}
	}
	if !s.trusted {
		return d
	}

	refresh := microsPerSecond / s.guess
	s.bank += d
	smoothed := max(s.bank/refresh, 1) * refresh
	s.bank -= smoothed
	return smoothed
}

// vote weighs one measured frame rate. The guess rises readily and falls
// reluctantly, since a slow game says little about its display.
func (s *godotSmoother) vote(fps int64) {
	if s.guess == 0 {
		if fps < 50 {
			return
		}
		s.guess = fps
	}
	switch v := &s.votes; {
	case fps == s.guess:
		v.same++
		s.settled = s.trusted && v.same == 20
		s.trusted = s.trusted || v.same >= 3
	case fps == s.guess+1:
		if v.oneUp++; v.oneUp > v.same && v.oneUp >= 2 {
			s.revise(1)
		}
	case fps > s.guess:
		if v.farUp++; v.farUp > v.same && v.farUp >= 2 {
			s.revise((fps - s.guess) / 2)
		}
	case fps == s.guess-1:
		if v.oneDown++; v.oneDown > v.same && v.oneDown >= 3 {
			s.revise(-1)
		}
	default:
		sure := s.trusted && v.same > 10
		if v.farDown++; v.farDown/8 > v.same && !sure {
			s.revise(-1)
		}
	}
}

func (s *godotSmoother) revise(by int64) {
	s.guess += by
	s.trusted, s.votes = false, godotSmoother{}.votes
}

// batch averages frames, so many at a time.
type batch struct{ sum, frames int64 }

func (b *batch) add(d, size int64) (mean int64, full bool) {
	b.sum += d
	if b.frames++; b.frames < size {
		return 0, false
	}
	mean, *b = b.sum/size, batch{}
	return mean, true
}
