package timeline

import (
	"time"

	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/graphing"
)

// Quantity is one of the things that are graphed. Times are in milliseconds.
type Quantity uint8

// The quantities.
const (
	Left   Quantity = iota // the accumulator after the steps
	Filled                 // and before them
	Uncut                  // and had no time been dropped
	Owed
	Steps
	Alpha
	FrameTime
	AnimationError
	quantities
)

// Summary is a run of frames, however many, in a fixed size.
type Summary struct {
	Bands    [quantities]graphing.Band
	Flags    Flags
	Any      bool // there is a frame in it
	From, To time.Duration

	// Indices in the trace.
	First, Last int
	Longest     int
}

func summarise(f Frame, index int) Summary {
	t := ToothOf(f.Record)
	ms := func(d time.Duration) graphing.Band { return graphing.Point(graphing.Ms(d)) }
	of := func(q history.Quantity) graphing.Band { return graphing.Point(q.Of(f.Record)) }
	s := Summary{
		Bands: [quantities]graphing.Band{
			Left: ms(t.Left), Filled: of(history.Accumulator), Uncut: ms(t.Uncut), Owed: ms(t.Owed()),
			Steps: of(history.Steps), Alpha: of(history.Alpha),
			FrameTime: of(history.FrameTime), AnimationError: of(history.AnimationError),
		},
		Flags: f.Flags, Any: true, From: f.Start(), To: f.Time, First: index, Last: index, Longest: index,
	}
	if f.Flags&Growing != 0 {
		s.Bands[Steps], s.Bands[Alpha] = graphing.NoBand, graphing.NoBand
	}
	if f.Flags&(Growing|Begun) != 0 {
		s.Bands[AnimationError] = graphing.NoBand
	}
	return s
}

func (s *Summary) merge(other *Summary) {
	if !s.Any {
		*s = *other
		return
	}
	if other.Bands[FrameTime].High > s.Bands[FrameTime].High {
		s.Longest = other.Longest
	}
	for q := range s.Bands {
		s.Bands[q] = s.Bands[q].Union(other.Bands[q])
	}
	s.Flags |= other.Flags
	s.From, s.To = min(s.From, other.From), max(s.To, other.To)
	s.First, s.Last = min(s.First, other.First), max(s.Last, other.Last)
}

// A leaf of the pyramid sums up 1<<leafShift frames.
const leafShift = 3

// pyramid holds summaries of 8, 16, 32... frames, as a mipmap does of pixels.
// Any stretch of time is covered by a few of them for each column on screen.
type pyramid struct {
	levels []list[Summary]
	leaf   Summary // the one being filled
}

func (p *pyramid) add(f Frame, index int) {
	s := summarise(f, index)
	p.leaf.merge(&s)
	if (index+1)%(1<<leafShift) != 0 {
		return
	}
	s, p.leaf = p.leaf, Summary{}
	for level := 0; ; level++ {
		if level == len(p.levels) {
			p.levels = append(p.levels, list[Summary]{})
		}
		nodes := &p.levels[level]
		if nodes.push(s); nodes.limit%2 != 0 {
			return
		}
		// A parent whose first half has been dropped is never asked for.
		if nodes.has(nodes.limit - 2) {
			later := s
			s = *nodes.at(nodes.limit - 2)
			s.merge(&later)
		}
	}
}

// largest returns the longest summary that starts at an index, ends by limit
// and lasts no longer than a column. It returns nil if even a leaf does not.
func (p *pyramid) largest(index, limit int, column time.Duration) *Summary {
	for level := len(p.levels) - 1; level >= 0; level-- {
		size := 1 << (level + leafShift)
		if index&(size-1) != 0 || index+size > limit {
			continue
		}
		if s := p.levels[level].at(index / size); s.To-s.From <= column {
			return s
		}
	}
	return nil
}

func (p *pyramid) dropBefore(index int) {
	for level := range p.levels {
		p.levels[level].dropBefore(index >> (level + leafShift))
	}
}
