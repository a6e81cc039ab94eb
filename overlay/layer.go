package overlay

import (
	"time"

	"github.com/stepscope/stepscope/overlay/internal/graphing"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
)

// layer is one run's frames in view: the live ones, or a compared run's.
type layer struct {
	trace *timeline.Trace
	timeline.Columns
	lag    timeline.LagSeries
	series graphing.Series
}

func (l *layer) gather(trace *timeline.Trace, axis graphing.Axis) {
	l.trace = trace
	l.Gather(trace, axis)
	l.lag.Fill(trace, &l.Columns)
}

// all returns a quantity, column by column. It is valid until the next call.
func (l *layer) all(q timeline.Quantity) graphing.Series {
	l.series = timeline.Series(l.series, l.All, q)
	return l.series
}

// latest returns the last frame in view that has a record, if there is one.
func (l *layer) latest() (f timeline.Frame, found bool) {
	if l.trace.Empty() {
		return f, false
	}
	return l.trace.At(max(l.Limit-1, l.trace.First())), true
}

// number returns the Number of the frame at an index, or 0 if there is none.
func (l *layer) number(index int) int64 {
	if index < l.trace.First() || index >= l.trace.Limit() {
		return 0
	}
	return l.trace.At(index).Number
}

// step returns the latest frame's step in milliseconds.
func (l *layer) step() float64 {
	if f, found := l.latest(); found {
		return stepOf(f.Config)
	}
	return 1
}

// ordinary returns how long a frame is in the healthiest stretch in view.
func (l *layer) ordinary() time.Duration {
	const (
		samples = 24
		settled = 8 // frames; before that their usual length is a guess
	)
	latest, _ := l.latest()
	least, first := latest.Usual, max(l.First, l.trace.First()+settled)
	for i := first; i < l.Limit; i += (l.Limit-first)/samples + 1 {
		least = min(least, l.trace.At(i).Usual)
	}
	return max(least, 100*time.Microsecond)
}
