package timeline

import (
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

const ms = time.Millisecond

// bench is a clock, its history, and a scope on that.
type bench struct {
	Scope
	Input
	clock *loop.Clock
	now   time.Duration
}

func newBench(config loop.Config, remember int) *bench {
	clock, err := loop.New(config)
	if err != nil {
		panic(err)
	}
	return &bench{Scope: NewScope(), Input: Input{History: history.New(remember)}, clock: clock}
}

// record adds a frame that the scope is not yet told of.
func (b *bench) record(length, stepCost time.Duration) history.Record {
	b.now += length
	f := b.clock.Advance(b.now)
	return b.History.Add(history.Record{Frame: f, Config: b.clock.Config(), StepCost: time.Duration(f.Steps) * stepCost})
}

func (b *bench) frames(n int, length time.Duration) (last history.Record) {
	for range n {
		last = b.record(length, 0)
		b.Update(b.Input)
	}
	return last
}

func (b *bench) gather(columns int) *Columns {
	var c Columns
	c.Gather(b.Trace(), b.Axis(columns))
	return &c
}

// inView returns the numbers of the first and last frames in view.
func (b *bench) inView() [2]int64 {
	first, limit := b.Trace().Between(b.End()-b.Span(), b.End())
	return [2]int64{b.Trace().At(first).Number, b.Trace().At(limit - 1).Number}
}

func (b *bench) selected() int64 {
	if b.Selected == None {
		return None
	}
	return b.Trace().At(b.Selected).Number
}

func unguarded() loop.Config { return loop.Config{Step: loop.Hz(60), Speed: 1} }
