package timeline

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/overlay/internal/graphing"
)

// How many columns a frame must cover to be drawn as itself. Frames that are
// all near one threshold would flicker between the two styles, so the threshold
// moves out of the way of their mean.
const (
	closeUpWidth = 5.0
	wideInClose  = 1.5
	wideFarOut   = 6.0
)

// Columns is the frames in view, ready to draw.
type Columns struct {
	Axis         graphing.Axis
	First, Limit int  // the frames in view, leaving out those underway
	CloseUp      bool // most frames are wide
	Magnified    bool // set by the caller: a close-up, however few columns each frame has

	All    []Summary // by column
	Narrow []Summary // the same, leaving out the wide frames
	Wide   []int     // the indices of the frames with room to be drawn one by one

	Flags      Flags // of all the frames
	LostBefore Lost  // at the left edge

	wide time.Duration // the shortest frame that is
}

// Gather fills the columns of an axis. Its cost follows the number of columns,
// and not of frames.
func (c *Columns) Gather(t *Trace, axis graphing.Axis) {
	c.Axis, c.Wide, c.LostBefore, c.CloseUp = axis, c.Wide[:0], Lost{}, false
	c.Narrow = slices.Grow(c.Narrow[:0], axis.Columns)[:axis.Columns]
	clear(c.Narrow)

	c.First, c.Limit = t.Between(axis.Start, axis.End())
	c.wide = time.Duration(wideFarOut * float64(axis.Each))
	if c.First < c.Limit {
		first, last := t.At(c.First), t.At(c.Limit-1)
		c.LostBefore = first.LostBefore()
		covered := min(last.Time, axis.End()) - max(first.Start(), axis.Start)
		if c.CloseUp = c.Magnified || float64(covered)/float64(c.Limit-c.First) >= closeUpWidth*float64(axis.Each); c.CloseUp {
			c.wide = time.Duration(wideInClose * float64(axis.Each))
		}
	} else {
		c.LostBefore = t.last().Lost
	}

	for i := c.First; i < c.Limit; {
		if s := t.pyramid.largest(i, c.Limit, axis.Each); s != nil {
			c.add(c.Narrow, s)
			i = s.Last + 1
			continue
		}
		c.addFrame(t, i)
		i++
	}
	for i, f := range t.underway {
		if f.Time > axis.Start && f.Start() < axis.End() {
			c.addFrame(t, t.Limit()+i)
		}
	}

	c.All = append(c.All[:0], c.Narrow...)
	for _, i := range c.Wide {
		s := summarise(t.At(i), i)
		c.add(c.All, &s)
	}
	c.Flags = 0
	for i := range c.All {
		c.Flags |= c.All[i].Flags
	}
}

// IsWide reports whether a frame has room to be drawn as itself.
func (c *Columns) IsWide(f Frame) bool { return f.Real >= c.wide || f.Flags&Growing != 0 }

func (c *Columns) addFrame(t *Trace, index int) {
	if f := t.At(index); c.IsWide(f) {
		c.Wide = append(c.Wide, index)
	} else {
		s := summarise(f, index)
		c.add(c.Narrow, &s)
	}
}

// add puts what fits in a column into the one that holds its middle, so that a
// spike is one column wide wherever it falls.
func (c *Columns) add(columns []Summary, s *Summary) {
	from, to := s.From, s.To
	if to-from <= c.Axis.Each {
		from = min(max(from+(to-from)/2, c.Axis.Start), c.Axis.End()-1)
		to = from + 1
	}
	first, limit := c.Axis.Cover(from, to)
	for i := first; i < limit; i++ {
		columns[i].merge(s)
	}
}

// EachRun calls visit for each run of columns [first, limit) that have a flag.
func (c *Columns) EachRun(flag Flags, visit func(first, limit int)) {
	for first := 0; first < len(c.All) && c.Flags&flag != 0; first++ {
		limit := first
		for limit < len(c.All) && c.All[limit].Flags&flag != 0 {
			limit++
		}
		if limit > first {
			visit(first, limit)
			first = limit
		}
	}
}

// Series puts one quantity of some columns into series, and returns it.
func Series(series graphing.Series, columns []Summary, q Quantity) graphing.Series {
	series.Reset(len(columns))
	for i := range columns {
		if columns[i].Any {
			series[i] = columns[i].Bands[q]
		}
	}
	return series
}

// Pick returns the frame that a pointer at a place, in columns, stands for: the
// one under it, or where frames are narrow, the longest. A hitch is a small
// target, so it is also picked from the columns beside it.
func (c *Columns) Pick(t *Trace, place float64) (index int, found bool) {
	column, moment := min(max(int(place), 0), len(c.All)-1), c.Axis.Moment(place)
	for _, i := range c.Wide {
		if f := t.At(i); f.Start() <= moment && moment < f.Time {
			return i, true
		}
	}
	if !c.Narrow[column].Any {
		return c.All[column].Longest, c.All[column].Any
	}
	best := &c.Narrow[column]
	for i := max(column-1, 0); i <= min(column+1, len(c.Narrow)-1); i++ {
		if s := &c.Narrow[i]; s.Flags&Hitch != 0 && s.Bands[FrameTime].High > best.Bands[FrameTime].High {
			best = s
		}
	}
	return best.Longest, true
}
