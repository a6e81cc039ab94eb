// Package timeline is the model under the graphs: the frames and their
// summaries, the events among them, the stretch in view, and the trigger. It
// draws nothing.
package timeline

import (
	"slices"
	"sort"
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

// Trace is the frames that can be looked at. It has its own copy of a live
// history's frames, so holding them is only a matter of not following it.
// Indices run from First to Limit, and a frame keeps its own.
type Trace struct {
	source   *history.History
	finished bool  // the source will not change, so it is read in place
	base     int64 // the Number of the frame at index 0
	first    int

	records  list[history.Record]
	contexts list[Context]
	pyramid  pyramid
	median   median

	events      []int // indices
	lastGuarded time.Duration
	marks       []Mark // as given
	edits       []Mark // for edits that came with no mark

	underway []Frame       // after the last: those that have no record yet
	pending  int           // the steps that the first of those has yet to run
	reached  time.Duration // by the last of them, at most
}

// Whole returns the trace of a history that will not change.
func Whole(h *history.History) *Trace {
	t := &Trace{source: h, finished: true}
	t.follow(nil)
	return t
}

// follow adds the source's new frames.
func (t *Trace) follow(marks []Mark) {
	h := t.source
	t.marks = append(t.marks[:0], marks...)
	if h.Len() == 0 {
		return
	}
	oldest := h.At(0).Number
	if t.Limit() == 0 {
		if t.base = oldest; t.finished {
			t.addWhole()
		}
	}
	last := t.last()
	for i := int(t.base-oldest) + t.Limit(); i < h.Len(); i++ {
		last = t.add(last, h.At(i))
	}
}

// addWhole adds all of a finished history. A long one has to reread its frames,
// which takes as long as adding them, so another goroutine does that meanwhile.
func (t *Trace) addWhole() {
	h, batches := t.source, make(chan []*history.Record, 8)
	go func() {
		defer close(batches)
		for first := 0; first < h.Len(); first += chunkSize {
			batch := make([]*history.Record, min(chunkSize, h.Len()-first))
			for i := range batch {
				batch[i] = h.At(first + i)
			}
			batches <- batch
		}
	}()
	t.median = medianOf(h)
	var last Frame
	for batch := range batches {
		for _, r := range batch {
			last = t.add(last, r)
		}
	}
}

// missed reports whether the source has lost frames that were never added.
func (t *Trace) missed() bool {
	return t.Limit() > 0 && t.source.Len() > 0 && t.source.At(0).Number > t.base+int64(t.Limit())
}

// trim drops the frames that the source has, a chunk at a time.
func (t *Trace) trim() {
	if t.source.Len() == 0 {
		return
	}
	first := int(t.source.At(0).Number-t.base) / chunkSize * chunkSize
	if first <= t.first {
		return
	}
	t.first = first
	t.records.dropBefore(first)
	t.contexts.dropBefore(first)
	t.pyramid.dropBefore(first)
	kept, _ := slices.BinarySearch(t.events, first)
	t.events = t.events[kept:]
	t.edits = t.edits[marksBefore(t.edits, t.At(first).Start()):]
}

// add returns the frame that is now the last.
func (t *Trace) add(last Frame, r *history.Record) Frame {
	index := t.Limit()
	t.median.add(r.Real)
	f := t.after(last, r)
	if !t.finished {
		t.records.push(*r)
	}
	t.contexts.push(f.Context)
	t.pyramid.add(f, index)
	t.noteEvents(f, last.Flags, index)
	return f
}

func (t *Trace) after(previous Frame, r *history.Record) Frame {
	return Frame{Record: r, Previous: previous.Record, Context: previous.next(r, previous.Record, t.median.value)}
}

// last returns the zero Frame if there is none.
func (t *Trace) last() Frame {
	if t.Empty() {
		return Frame{}
	}
	return t.At(t.Limit() - 1)
}

// First returns the index of the oldest frame.
func (t *Trace) First() int { return t.first }

// Limit returns the index after the latest frame.
func (t *Trace) Limit() int { return t.contexts.limit }

// Empty reports whether there is no frame.
func (t *Trace) Empty() bool { return t.first == t.Limit() }

// At returns a frame. Those underway have the indices from Limit on.
func (t *Trace) At(i int) Frame {
	if i >= t.Limit() {
		return t.underway[i-t.Limit()]
	}
	f := Frame{Record: t.record(i), Context: *t.contexts.at(i)}
	if i > t.first {
		f.Previous = t.record(i - 1)
	}
	return f
}

func (t *Trace) record(i int) *history.Record {
	if t.finished {
		return t.source.At(i)
	}
	return t.records.at(i)
}

// real is quicker than record, for a long log.
func (t *Trace) real(i int) time.Duration {
	if t.finished {
		return t.source.Real(i)
	}
	return t.records.at(i).Real
}

// Extent returns when the oldest frame began, and how far the latest has got.
func (t *Trace) Extent() (from, to time.Duration) {
	if t.Empty() {
		return 0, 0
	}
	return t.At(t.first).Start(), t.At(t.Limit() + len(t.underway) - 1).Time
}

// worstHitch returns the index of the longest frame that stands out, or None.
func (t *Trace) worstHitch() int {
	worst := None
	for i := t.first; i < t.Limit(); i++ {
		if t.contexts.at(i).Flags&(Hitch|Guarded) != 0 && (worst == None || t.real(i) > t.real(worst)) {
			worst = i
		}
	}
	return worst
}

// recorded returns when the latest frame with a record ended.
func (t *Trace) recorded() time.Duration {
	if t.Empty() {
		return 0
	}
	return t.last().Time
}

// IndexAt returns the frame that holds a moment, or the nearest. There must be one.
func (t *Trace) IndexAt(moment time.Duration) int {
	return min(t.search(func(r *history.Record) bool { return r.Time > moment }), t.Limit()-1)
}

// Between returns the indices [first, limit) of the frames that touch a stretch of time.
func (t *Trace) Between(from, to time.Duration) (first, limit int) {
	first = t.search(func(r *history.Record) bool { return r.Time > from })
	return first, max(first, t.search(func(r *history.Record) bool { return r.Time-r.Real >= to }))
}

func (t *Trace) search(reached func(*history.Record) bool) int {
	return t.first + sort.Search(t.Limit()-t.first, func(i int) bool { return reached(t.record(t.first + i)) })
}
