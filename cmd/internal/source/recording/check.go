package recording

import (
	"fmt"
)

// Checks is what the hashes have shown since playing last started over.
type Checks struct {
	Matched int  // how many hashes matched before the first that differs
	Differs bool // a hash differs
	Drifted bool // before that, a variable step had another length than was recorded

	// The first hash that differs, or else the latest.
	Step          int64
	Recorded, Got uint64
}

func (p *Player) check(recorded uint64) {
	c := &p.checks
	if c.Differs || p.err != nil {
		return
	}
	c.Step, c.Recorded, c.Got = p.step, recorded, p.rig.World().Hash()
	if c.Got == recorded {
		c.Matched++
	} else {
		c.Differs, p.yield = true, true
	}
}

// Mismatch reports whether a hash has differed from the recorded one.
func (p *Player) Mismatch() bool { return p.checks.Differs }

// Status says in one line how the playing goes.
func (p *Player) Status() string {
	c, state := p.checks, "Playing"
	switch {
	case p.err != nil:
		return "Stopped: " + p.err.Error()
	case c.Differs && c.Drifted:
		return fmt.Sprintf("Drifted by step %d: a variable timestep drifts on live frames", c.Step)
	case c.Differs:
		return fmt.Sprintf("Mismatch: step %d is the first checked step that differs", c.Step)
	case p.seeking:
		return fmt.Sprintf("Seeking step %d", p.target)
	case p.Done():
		state = "Finished"
	case p.rig.Paused():
		state = "Paused"
	case p.clock.variable && !p.recordedTimes:
		return "Playing: a variable timestep drifts on live frames"
	}
	switch {
	case p.rec.Hashes == 0:
		return state + ": the recording has no hashes to check"
	case c.Matched == 1:
		return state + ": 1 hash matched"
	}
	return fmt.Sprintf("%s: %d hashes matched", state, c.Matched)
}
