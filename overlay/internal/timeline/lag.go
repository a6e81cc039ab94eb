package timeline

import (
	"time"

	"github.com/stepscope/stepscope/overlay/internal/graphing"
)

// Lag is how far the game is behind real time, by cause.
type Lag struct {
	Lost               // since the left edge of the view
	Owed time.Duration // to be caught up with: in the accumulator, or in steps that have yet to run
}

// Total returns the sum of the causes.
func (l Lag) Total() time.Duration { return l.Adjusted + l.Dropped + l.Owed }

// LagOf returns the lag at the moment that a frame read the clock, or so far if it is growing.
func (c *Columns) LagOf(t *Trace, f Frame) Lag {
	lag := Lag{f.Lost.Since(c.LostBefore), ToothOf(f.Record).Owed()}
	if f.Flags&Growing != 0 {
		lag.Owed += time.Duration(t.pending) * f.Previous.Step
	}
	return lag
}

// LagIn returns the lag at the end of a column that has a frame, or where
// frames share the column, the most that any of them owed.
func (c *Columns) LagIn(t *Trace, column int) Lag {
	s := &c.All[column]
	f := t.At(s.Last)
	if !c.IsWide(f) {
		return Lag{f.Lost.Since(c.LostBefore), time.Duration(float64(s.Bands[Owed].High) * float64(time.Millisecond))}
	}
	end := c.Axis.Start + time.Duration(column+1)*c.Axis.Each
	lag := t.lagDuring(s.Last, min(end-f.Start(), f.Real))
	lag.Lost = lag.Since(c.LostBefore)
	if s.First < s.Last { // the frame before has its peak in this column
		lag.Owed = max(lag.Owed, ToothOf(f.Previous).Owed())
	}
	return lag
}

// lagDuring returns the lag some way into a frame. Real time adds to it
// steadily, while the previous frame's steps pay it off as they run.
func (t *Trace) lagDuring(index int, elapsed time.Duration) Lag {
	f := t.At(index)
	tooth, share := ToothOf(f.Record), float64(elapsed)/float64(f.Real)
	part := func(d time.Duration, share float64) time.Duration { return time.Duration(float64(d) * share) }

	level := tooth.Before + part(tooth.Uncut-tooth.Before, share)
	lag := Lag{f.LostBefore(), min(level, tooth.Owed())}
	lag.Dropped += level - lag.Owed
	lag.Adjusted += part(lostIn(f.Record).Adjusted, share)

	if p := f.Previous; p != nil {
		pending := time.Duration(t.Pending(index-1)) * p.Step
		if lag.Owed += pending; elapsed < p.StepCost {
			ran := time.Duration(ToothOf(p).Steps)*p.Step - pending
			lag.Owed += part(ran, 1-float64(elapsed)/float64(p.StepCost))
		}
	}
	return lag
}

// LagSeries is the levels of the lag in each column. Each lies on the one before.
type LagSeries struct{ Adjusted, Dropped, Total graphing.Series }

// Fill makes the series those of some columns.
func (l *LagSeries) Fill(t *Trace, c *Columns) {
	l.Adjusted.Reset(len(c.All))
	l.Dropped.Reset(len(c.All))
	l.Total.Reset(len(c.All))
	for i := range c.All {
		if c.All[i].Any {
			lag := c.LagIn(t, i)
			l.Adjusted[i] = graphing.Point(graphing.Ms(lag.Adjusted))
			l.Dropped[i] = graphing.Point(graphing.Ms(lag.Adjusted + lag.Dropped))
			l.Total[i] = graphing.Point(graphing.Ms(lag.Total()))
		}
	}
}
