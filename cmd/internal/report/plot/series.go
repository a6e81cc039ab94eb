package plot

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

const (
	// columns is how finely a run's time is kept: about one part to a pixel.
	columns = 1024
	// A merge leaves at most two spans to a column, so it frees half of these,
	// and merging takes constant time per frame.
	mostSpans = 4 * columns
)

// Series is one run's frames, in a fixed amount of memory. Frames too short to
// be told apart are merged, and their extremes are kept. A nil Series ignores
// what it is given.
type Series struct {
	name   string
	spans  []span
	grain  time.Duration // frames are merged while they fit in this
	marks  []history.Mark
	values []*watched
	peaks  [quantities]peak
	totals [mostEvents]total

	frames  int64
	latest  history.Record
	first   loop.Config
	changed bool // some frame's settings were not the first's
}

// span is one or more frames in a row.
type span struct {
	start, end time.Duration
	frames     int64
	values     [quantities]spread
	events     [mostEvents]bool
}

type spread struct{ low, high, sum float64 }

type peak struct {
	value float64
	frame int64
}

type total struct {
	frames int
	time   time.Duration
}

// Add takes the run's next frame. Of a capture, which has no steps, give only Real.
func (s *Series) Add(record history.Record) {
	if s == nil {
		return
	}
	s.latest = record // a pointer to the argument would cost an allocation
	r := &s.latest
	if s.frames++; s.frames == 1 {
		s.first = r.Config
	}
	s.changed = s.changed || r.Config != s.first

	next := span{start: s.end(), end: s.end() + r.Real, frames: 1}
	for q, value := range measure(r) {
		next.values[q] = spread{value, value, value}
		if value > s.peaks[q].value {
			s.peaks[q] = peak{value, s.frames}
		}
	}
	for i := range events {
		if amount, happened := events[i].in(r); happened {
			next.events[i] = true
			s.totals[i].frames++
			s.totals[i].time += amount
		}
	}
	if s.spans = appendSpan(s.spans, &next, s.grain); len(s.spans) >= mostSpans {
		s.grain = s.end() / columns
		s.spans = merge(s.spans[:0], s.spans, s.grain)
	}
}

// Mark puts a label on the time axis, at the end of the latest frame.
func (s *Series) Mark(text string) {
	if s == nil {
		return
	}
	if s.marks = append(s.marks, history.Mark{Time: s.end(), Text: text}); len(s.marks) >= mostSpans {
		grain := s.end()/columns + 1
		s.marks = slices.CompactFunc(s.marks, func(a, b history.Mark) bool { return a.Time/grain == b.Time/grain })
	}
}

// stepped reports whether the frames are a loop's, and not only their times.
func (s *Series) stepped() bool { return s.first.Step > 0 && s.peaks[step].value > 0 }

// steady reports whether a quantity is the same in every frame.
func (s *Series) steady(q quantity) bool {
	return !slices.ContainsFunc(s.spans, func(part span) bool { return q.low(&part) != s.peaks[q].value })
}

func (s *Series) end() time.Duration {
	if len(s.spans) == 0 {
		return 0
	}
	return s.spans[len(s.spans)-1].end
}

// merge appends spans to merged, joining neighbours that together fit in grain.
func merge(merged, spans []span, grain time.Duration) []span {
	for i := range spans {
		merged = appendSpan(merged, &spans[i], grain)
	}
	return merged
}

func appendSpan(spans []span, next *span, grain time.Duration) []span {
	if len(spans) == 0 || next.end-spans[len(spans)-1].start > grain {
		return append(spans, *next)
	}
	last := &spans[len(spans)-1]
	last.end = next.end
	last.frames += next.frames
	for q := range last.values {
		a, b := &last.values[q], &next.values[q]
		a.low, a.high, a.sum = min(a.low, b.low), max(a.high, b.high), a.sum+b.sum
	}
	for i, happened := range next.events {
		last.events[i] = last.events[i] || happened
	}
	return spans
}

// A reading picks one figure of a quantity from a span.
type reading func(*span) float64

func (q quantity) low(s *span) float64  { return s.values[q].low }
func (q quantity) high(s *span) float64 { return s.values[q].high }
func (q quantity) mean(s *span) float64 { return s.values[q].sum / float64(s.frames) }
