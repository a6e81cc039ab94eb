package engine

import (
	"time"

	"github.com/stepscope/stepscope/loop"
)

// Two loops that people often write by hand. They are no engines, and have no
// knobs: only their timers are of use.
var (
	perFrame = &Engine{newTimer: func(*params) timer { return &oneStepTimer{always: true} }}
	reset    = &Engine{newTimer: func(*params) timer { return &oneStepTimer{} }}
)

// oneStepTimer runs one step at most, and then forgets the time that was left.
type oneStepTimer struct {
	always      bool // it does not wait for a step to be due
	accumulator time.Duration
}

func (o *oneStepTimer) tick(d time.Duration, p *params) (t tick) {
	if o.accumulator += d; o.always || o.accumulator >= p.period {
		t.steps, t.dropped.Other = 1, max(o.accumulator-p.period, 0)
		o.accumulator = 0
	}
	t.accumulator = o.accumulator
	return t
}

func (o *oneStepTimer) setAccumulator(d time.Duration) { o.accumulator = d }

func (*oneStepTimer) limits(*params) loop.Config { return loop.Config{MaxSteps: 1} }
