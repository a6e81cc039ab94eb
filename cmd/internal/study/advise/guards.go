package advise

import (
	"cmp"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
)

// Making up more than this after a hitch moves the world further than a player
// can follow. The user's own limit may be twice as long.
const usualLeap = 250 * ms

// limits are the values to try for MAX_FRAME and MAX_ACCUM. The short ones are
// round as frame rates too, which is how some engines take them.
var limits = []time.Duration{40 * ms, 50 * ms, 80 * ms, 100 * ms, 125 * ms, 200 * ms, usualLeap, 500 * ms, 1000 * ms, 2000 * ms, 5000 * ms, 10_000 * ms}

// knobs says which guards a search may set.
type knobs struct {
	maxFrame, maxAccum, maxSteps bool
	carry                        bool // it may have the steps beyond the cap carried
}

func knobsOf(e *engine.Engine) (k knobs) {
	if e == nil {
		return knobs{true, true, true, true}
	}
	_, k.maxFrame = e.Knob(engine.MaxFrame)
	_, k.maxAccum = e.Knob(engine.MaxAccum)
	_, k.maxSteps = e.Knob(engine.MaxSteps)
	return k
}

// open returns the settings at a step, with every guard off that may be set.
func (k knobs) open(s rig.Settings, step time.Duration) rig.Settings {
	s.Clock, s.AutoAccum = s.Config(), false
	s.Clock.Step = step
	if k.maxFrame {
		s.Clock.MaxFrame = 0
	}
	if k.maxAccum {
		s.Clock.MaxAccum = 0
	}
	if k.maxSteps {
		s.Clock.MaxSteps = highestCap(s)
	}
	return s
}

// highestCap returns the highest step cap that an engine takes, or 0 if it takes any.
func highestCap(s rig.Settings) int {
	if e := s.Engine(); e != nil {
		return e.HighestCap
	}
	return 0
}

// candidate is settings to try.
type candidate struct {
	rig.Settings
	// sound says that every guard is on, that ordinary frames have room under
	// them, and that the world does not leap after a hitch.
	sound bool
}

// candidates returns base with each set of guards that is worth trying at a rate.
func (s *search) candidates(base rig.Settings, r rate, k knobs) (all []candidate) {
	step, speed := s.realTime(r.step), base.Clock.Speed
	least := s.leastLimit(r)
	usual := max(usualLeap, limits[min(limitIndex(least), len(limits)-1)])

	for _, guarded := range s.withLimits(base, k, least, usual) {
		c := guarded.Config()
		room := cmp.Or(c.AccumLimit(), time.Duration(float64(cmp.Or(c.MaxFrame, usual))*speed))
		if !k.maxSteps {
			all = append(all, guarded)
			continue
		}
		for _, guarded.Clock.MaxSteps = range s.caps(r, int(room/r.step), int(2*usual/step)) {
			all = append(all, guarded)
			if k.carry && guarded.Clock.Overflow == loop.Drop {
				carried := guarded
				carried.Clock.Overflow = loop.Carry
				all = append(all, carried)
			}
		}
	}
	return all
}

// leastLimit leaves ordinary frames room, and the fraction of a step that they find owed.
func (s *search) leastLimit(r rate) time.Duration {
	step := s.realTime(r.step)
	least := r.room + r.room/2
	if step < r.room {
		least = max(least, r.room+step)
	}
	if s.own.Engine() != nil {
		least = max(least, min(step, time.Second)) // engines refuse a limit under one step
	}
	return least
}

// withLimits returns base with each MAX_FRAME and MAX_ACCUM.
func (s *search) withLimits(base rig.Settings, k knobs, least, usual time.Duration) (all []candidate) {
	if !k.maxFrame && !k.maxAccum {
		return []candidate{{base, true}}
	}
	add := func(limit time.Duration, sound bool) {
		c := candidate{base, sound}
		c.Clock, c.AutoAccum = base.Config(), false
		if k.maxFrame {
			c.Clock.MaxFrame = limit
		}
		if k.maxAccum {
			c.Clock.MaxAccum = time.Duration(float64(limit) * max(base.Clock.Speed, 1))
			own := s.own.Config().MaxAccum
			c.AutoAccum = k.maxFrame && c.Clock.MaxAccum == limit && (s.own.AutoAccum || own != limit)
		}
		all = append(all, c)
	}
	for _, limit := range limits {
		if limit >= least && limit < usual {
			add(limit, true)
		}
	}
	add(usual, true)
	if i := limitIndex(s.longest + s.longest/10); s.longest > usual && i < len(limits) {
		// This one drops nothing. It is sound if it only keeps a short hitch that the user's guards let through.
		add(limits[i], !s.hasStall() && s.reach(s.own) >= s.longest)
	}

	own := s.own.Config()
	inRange := func(limit time.Duration) bool { return limit >= least && limit <= 2*usual }
	frameFits := !k.maxFrame || inRange(own.MaxFrame)
	accumFits := !k.maxAccum || inRange(time.Duration(float64(own.MaxAccum)/max(own.Speed, 1)))
	if frameFits && accumFits {
		all = append(all, candidate{base, true})
	} else if k.maxFrame && frameFits {
		add(own.MaxFrame, true)
	}
	return all
}

// caps returns the step caps up to so many steps, and the user's own.
func (s *search) caps(r rate, most, mostOwn int) (caps []int) {
	least := s.leastCap(r)
	most = max(most, least)
	most = min(most, cmp.Or(highestCap(s.own), most))
	for n := least; n < most; n += max(n/4, 1) {
		caps = append(caps, n)
	}
	caps = append(caps, most)

	own := s.own.Clock.MaxSteps
	builtIn := own == 0 && s.own.Stepping().Limits().MaxSteps > 0
	limited := s.knobs.maxFrame || s.knobs.maxAccum // so that a high cap cannot make the world leap
	if builtIn || own >= least && (limited || own <= mostOwn) && !slices.Contains(caps, own) {
		caps = append(caps, own)
	}
	return caps
}

// leastCap is one more step than ordinary frames need, or a backlog would never be paid.
func (s *search) leastCap(r rate) int {
	step := s.realTime(r.step)
	if r.costs.step >= r.limit {
		return int(max((s.slow+step-1)/step, 1)) // a second step would only double a frame that is too long
	}
	return int((r.room-r.room/50+step-1)/step) + 1
}

// limitIndex returns where the first limit of at least d is, or else the length.
func limitIndex(d time.Duration) int {
	i, _ := slices.BinarySearch(limits, d)
	return i
}
