// Package history keeps a loop's recent frames, says in words how the loop is
// doing, and writes frames as CSV. It also defines the terms that every view of
// those frames shares: a [Guard], a [Mark], a [Hitch], a [Percentile], and the
// [Quantity] that each graph plots.
package history

import (
	"slices"
	"sort"
	"time"

	"github.com/stepscope/stepscope/loop"
)

// Record is one frame. Only Frame is needed; the rest add detail.
type Record struct {
	loop.Frame
	Config loop.Config // the settings in force

	StepCost time.Duration // real time that the steps took, which tells a spiral from slow frames
	Stall    time.Duration // a stall injected after the steps, which lengthens the next frame
	Edited   bool          // a setting changed just before this frame

	AnimationError time.Duration // how far drawn time advanced, less how far it should have
	Latency        time.Duration // how far drawn time trails the clock

	// Set by [History.Add].
	Number int64         // counted from 1
	Time   time.Duration // the sum of Real up to and including this frame
}

// Mark is a label on a history's time axis: what an edit changed, or a game's
// own. One at the very end of a frame belongs to that frame.
type Mark struct {
	Time time.Duration
	Text string
}

// Totals covers every frame ever added, remembered or not.
type Totals struct {
	Frames, Steps                      int64
	Real, Simulated, Dropped, Adjusted time.Duration
	MostSteps                          int
	LongestFrame                       time.Duration
}

// History is a ring of the latest frames. Use it from one goroutine at a time.
type History struct {
	ring         []Record
	oldest, size int
	pages        *pages // nil unless it is from NewPaged
	older        int    // how many of its frames are in those, and not in the ring
	totals       Totals
	judge        judge
}

// New returns a history that remembers the last capacity frames, or one frame
// if capacity is less. It never allocates again.
func New(capacity int) *History {
	ring := make([]Record, max(capacity, 1))
	for i := range ring {
		ring[i].Number = -1 // page the memory in now, rather than during frames
	}
	return &History{ring: ring}
}

// Add remembers a frame, and returns it with Number and Time set.
func (h *History) Add(r Record) Record {
	t := &h.totals
	t.Frames++
	t.Steps += int64(r.Steps)
	t.Real += r.Real
	t.Simulated += r.Simulated()
	t.Dropped += r.Dropped.Total()
	t.Adjusted += r.Adjusted.Total()
	t.MostSteps = max(t.MostSteps, r.Steps)
	t.LongestFrame = max(t.LongestFrame, r.Real)
	r.Number, r.Time = t.Frames, t.Real

	if h.size < len(h.ring) {
		h.size++
	} else {
		h.oldest = (h.oldest + 1) % len(h.ring)
		if h.pages != nil && h.size < len(h.pages.lengths) {
			h.size, h.older = h.size+1, h.older+1
		}
	}
	if h.pages != nil {
		*h.pages.length(t.Frames - 1) = r.Real
	}
	latest := h.inRing(h.size - h.older - 1)
	*latest = r
	h.judge.add(latest)
	return r
}

// Len returns how many frames are remembered.
func (h *History) Len() int { return h.size }

// At returns a remembered frame: 0 is the oldest and Len()-1 the latest. The
// record is valid until the next Add.
func (h *History) At(i int) *Record {
	if i < h.older {
		return h.pages.at(h.frameAt(i))
	}
	return h.inRing(i - h.older)
}

// Real returns At(i).Real, for which a paged history need not reread the frame.
func (h *History) Real(i int) time.Duration {
	if i < h.older {
		return *h.pages.length(h.frameAt(i))
	}
	return h.inRing(i - h.older).Real
}

func (h *History) frameAt(i int) int64 { return h.totals.Frames - int64(h.size-i) }

func (h *History) inRing(i int) *Record {
	if i += h.oldest; i >= len(h.ring) {
		i -= len(h.ring)
	}
	return &h.ring[i]
}

// IndexAfter returns the index of the first frame whose Time is after t, or Len().
func (h *History) IndexAfter(t time.Duration) int {
	return sort.Search(h.size, func(i int) bool { return h.At(i).Time > t })
}

// AppendFrom appends the frames from index first on to records, oldest first.
func (h *History) AppendFrom(records []Record, first int) []Record {
	records = slices.Grow(records, h.size-first)
	for i := first; i < h.size; i++ {
		records = append(records, *h.At(i))
	}
	return records
}

// Totals returns the sums and peaks over every frame.
func (h *History) Totals() Totals { return h.totals }

// Forget empties the ring, and judges later frames afresh. Totals, numbering
// and the worst verdict go on.
func (h *History) Forget() {
	h.oldest, h.size, h.older, h.judge = 0, 0, 0, judge{worst: worst{happened: h.Worst()}}
}
