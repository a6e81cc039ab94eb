package timeline

import (
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

// Frame is a record, with what can only be known from the frames before it.
type Frame struct {
	*history.Record
	Previous *history.Record // nil for the oldest frame
	Context
}

// Context is what the frames up to one have added up to.
type Context struct {
	Lost  Lost
	Usual time.Duration // the median frame
	Flags Flags
}

// Lost is real time that the game will never catch up with. Pause and Speed
// are left out, since they are asked for.
type Lost struct {
	Dropped  time.Duration
	Adjusted time.Duration // by snapping or the loop's own rule; negative if time was added
}

// Since returns what was lost after an earlier total.
func (l Lost) Since(earlier Lost) Lost {
	return Lost{l.Dropped - earlier.Dropped, l.Adjusted - earlier.Adjusted}
}

func lostIn(r *history.Record) Lost {
	return Lost{r.Dropped.Total(), r.Adjusted.Snap + r.Adjusted.Other}
}

// Flags is what happened in a frame.
type Flags uint16

// The flags.
const (
	Guarded Flags = 1 << iota // time was dropped, or steps were held back
	Dropped
	Stalled // the previous frame's stall lies in this one
	Hitch   // see [history.HitchOver]
	Edited
	Paused
	Smoothed // the loop's own rule set time aside, or added some
	Growing  // still under way: its length so far, and no steps yet
	Begun    // its steps are under way, so it has not been drawn
	OwnRule  // the loop's own rule dropped time
	CutShort // a rescue or a restart gave up steps
	firstGuard
)

var guards = history.Guards()

// ByGuard returns the flag of the frames in which one of [history.Guards] acted.
func ByGuard(index int) Flags { return firstGuard << index }

// GuardsOf returns the flags of the guards that acted in a frame.
func GuardsOf(r *history.Record) (flags Flags) {
	for i := range guards {
		if g := &guards[i]; g.Dropped(r.Dropped) > 0 || g.Bounds == history.Steps && r.Capped {
			flags |= ByGuard(i)
		}
	}
	return flags
}

// Rounding is how far out the books of a loop that keeps time in floats may be.
const Rounding = 50 * time.Microsecond

// next returns the context of the frame after c's.
func (c Context) next(r, previous *history.Record, usual time.Duration) Context {
	lost := lostIn(r)
	next := Context{Lost{c.Lost.Dropped + lost.Dropped, c.Lost.Adjusted + lost.Adjusted}, usual, GuardsOf(r)}
	set := func(flag Flags, on bool) {
		if on {
			next.Flags |= flag
		}
	}
	set(Guarded, r.Guarded())
	set(Dropped, r.Dropped.Total() > 0)
	set(Smoothed, r.Adjusted.Other.Abs() >= Rounding)
	set(Paused, r.Adjusted.Pause > 0)
	set(Edited, r.Edited || previous != nil && r.Config != previous.Config)
	set(Stalled, previous != nil && previous.Stall > 0)
	set(OwnRule, r.Dropped.Other > 0)
	set(CutShort, r.Dropped.CutShort > 0)
	set(Hitch, r.Real > history.HitchOver(usual))
	return next
}

// Start returns when the frame began.
func (f Frame) Start() time.Duration { return f.Time - f.Real }

// LostBefore returns what had been lost when the frame began.
func (f Frame) LostBefore() Lost { return f.Lost.Since(lostIn(f.Record)) }
