package timeline

import (
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// A guard that acts again this soon is still the same event.
const guardEpisode = 500 * time.Millisecond

// Mark is a label on the time axis.
type Mark = history.Mark

// noteEvents takes the first frame of a run of hitches, edits or guarded frames
// for its event, so that the keys do not crawl through a long overload.
func (t *Trace) noteEvents(f Frame, before Flags, index int) {
	began := f.Flags &^ before
	event := f.Flags&Stalled != 0 || began&(Hitch|Edited) != 0
	if f.Flags&Guarded != 0 {
		event = event || t.lastGuarded == 0 || f.Start()-t.lastGuarded > guardEpisode
		t.lastGuarded = f.Time
	}
	if event {
		t.events = append(t.events, index)
	}
	// An edit before the first frame has changed nothing that is shown.
	if f.Flags&Edited != 0 && f.Previous != nil && marksBefore(t.marks, f.Start()) == marksBefore(t.marks, f.Time+1) {
		t.edits = append(t.edits, Mark{Time: f.Time, Text: describeEdit(f)})
	}
}

// describeEdit says what the record itself shows of an edit, as in a log.
func describeEdit(f Frame) string {
	if f.Previous.Config == f.Config {
		return "edit"
	}
	before, after := describeConfig(f.Previous.Config), describeConfig(f.Config)
	return strings.Join(slices.DeleteFunc(after, func(s string) bool { return slices.Contains(before, s) }), ", ")
}

func describeConfig(c loop.Config) []string {
	number := func(n float64) string { return strconv.FormatFloat(n, 'g', 4, 64) }
	settings, snap := []string{"step " + history.FormatTime(c.Step)}, "snap off"
	for _, g := range guards {
		settings = append(settings, g.Describe(c))
	}
	if c.Snap > 0 {
		snap = "snap " + number(c.Snap) + " Hz"
	}
	return append(settings, "overflow "+c.Overflow.String(), "speed "+number(c.Speed), snap)
}

func marksBefore(marks []Mark, moment time.Duration) int {
	return sort.Search(len(marks), func(i int) bool { return marks[i].Time >= moment })
}

// MarkBefore returns the latest mark before a moment.
func (t *Trace) MarkBefore(moment time.Duration) (latest Mark, found bool) {
	for _, marks := range [...][]Mark{t.edits, t.marks} {
		if n := marksBefore(marks, moment); n > 0 && (!found || marks[n-1].Time >= latest.Time) {
			latest, found = marks[n-1], true
		}
	}
	return latest, found
}

// MarksIn returns the text of the marks from one moment until another.
func (t *Trace) MarksIn(from, to time.Duration) (texts []string) {
	const most = 6
	for _, marks := range [...][]Mark{t.edits, t.marks} {
		within := marks[marksBefore(marks, from):marksBefore(marks, max(from, to))]
		for _, m := range within[max(len(within)-most, 0):] {
			texts = append(texts, m.Text)
		}
	}
	return texts
}

// EventAfter returns the first frame after an index that has an event or a mark.
func (t *Trace) EventAfter(index int) (next int, found bool) {
	next = t.Limit()
	if n, _ := slices.BinarySearch(t.events, index+1); n < len(t.events) {
		next = t.events[n]
	}
	if index+1 < t.Limit() {
		if n := marksBefore(t.marks, t.At(index+1).Start()+1); n < len(t.marks) {
			next = min(next, t.IndexAt(t.marks[n].Time-1))
		}
	}
	return next, next < t.Limit()
}

// EventBefore returns the last frame before an index that has an event or a mark.
func (t *Trace) EventBefore(index int) (previous int, found bool) {
	previous = -1
	if n, _ := slices.BinarySearch(t.events, index); n > 0 {
		previous = t.events[n-1]
	}
	if index > t.first {
		if n := marksBefore(t.marks, t.At(index-1).Time+1); n > 0 && t.marks[n-1].Time > t.At(t.first).Start() {
			previous = max(previous, t.IndexAt(t.marks[n-1].Time-1))
		}
	}
	return previous, previous >= 0
}
