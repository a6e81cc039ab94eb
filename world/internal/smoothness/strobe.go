package smoothness

import (
	"math"
	"time"

	"github.com/stepscope/stepscope/world/internal/stage"
)

const maxFlashes = 512

// flash is what one frame drew.
type flash struct {
	dt    time.Duration
	phase time.Duration // how far into its lap the mover truly was
	x     [modes]float64
}

// strobe keeps the latest frames. Like an oscilloscope it triggers on an event,
// a bounce, and holds a close-up of it until the next.
type strobe struct {
	ring    [maxFlashes]flash
	count   int
	armed   bool // a bounce has happened and is not yet in the close-up
	closeUp closeUp
}

// closeUp is the frames around a bounce, the latest first.
type closeUp struct {
	reach time.Duration // how long before and after the bounce it covers
	dots  [maxFlashes]dot
	count int
}

type dot struct {
	at  time.Duration  // since the bounce
	gap [modes]float64 // from the wall; negative is inside it
}

func (s *strobe) len() int { return min(s.count, maxFlashes) }

// back returns the flash that is age frames old.
func (s *strobe) back(age int) *flash { return &s.ring[(s.count-1-age)%maxFlashes] }

func (s *strobe) add(f flash, step time.Duration) {
	if s.count > 0 && s.back(0).phase/crossing != f.phase/crossing {
		s.armed = true
	}
	s.ring[s.count%maxFlashes] = f
	s.count++

	const stepsShown = 4
	reach := stepsShown * min(max(step, f.dt), crossing/2/stepsShown)
	if s.armed && f.phase%crossing >= reach {
		s.armed = false
		s.expose(reach)
	}
}

func (s *strobe) expose(reach time.Duration) {
	latest := s.back(0)
	wall, inward := 0.0, 1.0
	if latest.phase >= crossing {
		wall, inward = length, -1
	}

	c := &s.closeUp
	c.reach, c.count = reach, 0
	at := latest.phase % crossing
	for age := 0; age < s.len() && at >= -reach; age++ {
		f := s.back(age)
		if at <= reach {
			d := dot{at: at}
			for i, x := range f.x {
				d.gap[i] = (x - wall) * inward
			}
			c.dots[c.count] = d
			c.count++
		}
		at -= f.dt
	}
}

// measure returns, in milliseconds of travel, the worst error in one frame's
// movement and the mean distance behind the true position. It reads the frames
// before the bounce, and ok is false when there are too few.
func (c *closeUp) measure(mode stage.Interp) (stutter, lag float64, ok bool) {
	var frames, last float64
	for _, d := range c.dots[:c.count] {
		if d.at > 0 {
			continue
		}
		behind := 1000 * (d.gap[mode]/speed + d.at.Seconds())
		if frames > 0 {
			stutter = max(stutter, math.Abs(behind-last))
		}
		frames, lag, last = frames+1, lag+behind, behind
	}
	return stutter, max(lag/max(frames, 1), 0), frames > 1
}
