package history

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/loop"
)

// Cause is one way for a loop to drop time: a field of [loop.Dropped].
type Cause struct {
	Name    string // as a label: "step cap"
	phrase  string // within a sentence: "the step cap"
	Dropped func(loop.Dropped) time.Duration
}

// Guard is a cause that a setting limits.
type Guard struct {
	Cause
	Key    string   // its name as a flag, in a settings file and to a probe
	Bounds Quantity // what it limits, and so the graph that shows its line

	// Limit returns the limit in force, in the unit of Bounds, or 0 if the guard is off.
	Limit func(loop.Config) float64
}

var guards = []Guard{
	{
		Cause: Cause{"MAX_FRAME", "MAX_FRAME", func(d loop.Dropped) time.Duration { return d.MaxFrame }},
		Key:   "max-frame", Bounds: FrameTime, Limit: func(c loop.Config) float64 { return ms(c.MaxFrame) },
	},
	{
		Cause: Cause{"MAX_ACCUM", "MAX_ACCUM", func(d loop.Dropped) time.Duration { return d.MaxAccum }},
		Key:   "max-accum", Bounds: Accumulator, Limit: func(c loop.Config) float64 { return ms(c.AccumLimit()) },
	},
	{
		Cause: Cause{"step cap", "the step cap", func(d loop.Dropped) time.Duration { return d.MaxSteps }},
		Key:   "max-steps", Bounds: Steps, Limit: func(c loop.Config) float64 { return float64(c.MaxSteps) },
	},
}

// ownRule is whatever drops or adjusts time in a loop that is not a [loop.Clock].
const ownRule = "the loop's own rule"

var causes = func() (all []Cause) {
	for _, g := range guards {
		all = append(all, g.Cause)
	}
	return append(all,
		Cause{"own rule", ownRule, func(d loop.Dropped) time.Duration { return d.Other }},
		Cause{"rescue", "a rescue or restart", func(d loop.Dropped) time.Duration { return d.CutShort }})
}()

// Guards returns the guards, in the order in which they act on a frame.
func Guards() []Guard { return slices.Clone(guards) }

// Causes returns every cause of dropped time: the guards, and then the others.
func Causes() []Cause { return slices.Clone(causes) }

// Describe returns the guard's name and limit: "MAX_FRAME 250 ms", "step cap off".
func (g Guard) Describe(c loop.Config) string {
	if limit := g.Limit(c); limit > 0 {
		return g.Name + " " + g.Bounds.Format(limit)
	}
	return g.Name + " off"
}
