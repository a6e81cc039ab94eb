package overlay

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/overlay/internal/timeline"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// In font sizes.
const (
	marksHeight   = 1.7 // a line of labels over a lane for each guard
	laneHeight    = 0.2
	longestLabel  = 22
	clearLabel    = 10 // one that is cut to this still says what changed
	shortestLabel = 4
	labelGap      = 0.3
)

// A label that is shown for less time would only flicker.
const readable = 200 * time.Millisecond

// labels is a line of text over the graphs. What is put first has its place,
// and a later label that finds no room is left to the pointer's tooltip.
type labels struct {
	canvas ui.Canvas
	line   ui.Rect
	taken  []ui.Rect
	tries  int
}

// put writes text after the left end of something, or else before one of its ends.
func (l *labels) put(left, right float32, color ui.Color, text string) (fitted bool) {
	const mostTries = 24 // measuring text is not free
	if l.tries++; l.tries > mostTries {
		return false
	}
	text = ui.Fit(text, ui.Em(longestLabel))
	width, gap := ui.Width(text), ui.Em(labelGap)
	for _, x := range [...]float32{left + gap, right - gap - width, left - gap - width} {
		box := ui.Rect{Left: x - gap, Right: x + width + gap}
		crowded := slices.ContainsFunc(l.taken, func(r ui.Rect) bool { return r.Left < box.Right && box.Left < r.Right })
		if !crowded && x >= l.line.Left && x+width <= l.line.Right {
			l.canvas.Text(x, l.line.Top, 0, color, text)
			l.taken = append(l.taken, box)
			return true
		}
	}
	return false
}

// room returns how much of the line is free on each side of x. Under a label, neither has any.
func (l *labels) room(x float32) (before, after float32) {
	before, after = x-l.line.Left, l.line.Right-x
	for _, r := range l.taken {
		if r.Left < x {
			before = min(before, x-r.Right)
		}
		if r.Right > x {
			after = min(after, r.Left-x)
		}
	}
	return before, after
}

// putBeside cuts a mark's text to the room beside it. It covers the previous
// mark only if it must, since it would seem to be that one's.
func (l *labels) putBeside(x, previous float32, color ui.Color, text string) {
	before, after := l.room(x)
	if max(before, after) < ui.Em(shortestLabel) {
		return
	}
	margins := 2*ui.Em(labelGap) + 1
	room := max(after, min(before, x-previous))
	if room < min(ui.Width(text)+margins, ui.Em(clearLabel)) {
		room = max(after, before)
	}
	l.put(x, x, color, ui.Fit(text, room-margins))
}

// drawMarks says, over the graphs, what happened where.
func (s *scope) drawMarks(canvas ui.Canvas, f field) {
	l, trace := &s.live, s.Trace()
	text, height := &s.labels, ui.Em(laneHeight)
	*text = labels{canvas, ui.Rect{Left: f.Left - ui.Em(gutterWidth), Top: f.Top - ui.Em(marksHeight), Right: f.Right}, text.taken[:0], 0}
	s.pins = s.pins[:0]
	at := func(t time.Duration) float32 { return f.stretch(t, t).Left }
	pin := func(x, previous float32, color ui.Color, name string) {
		top := text.line.Top
		if before, after := text.room(x); before < 0 && after < 0 { // do not strike a label through
			top += ui.Em(1)
		}
		canvas.Fill(ui.Rect{Left: x, Top: top, Right: x + 1, Bottom: f.Top}, color)
		s.pins = append(s.pins, x)
		text.putBeside(x, previous, color, name)
	}
	strip := func(flag timeline.Flags, color ui.Color, lane int) {
		l.EachRun(flag, func(first, limit int) {
			canvas.Fill(f.column(first, limit, f.Top-float32(lane+1)*height, f.Top-float32(lane)*height), color)
		})
	}
	name := func(flag timeline.Flags, color ui.Color, describe func(first, limit int) string) {
		var said string // a label stands for the like runs beside it too
		l.EachRun(flag, func(first, limit int) {
			if run, words := f.column(first, limit, 0, 0), describe(first, limit); words != said && text.put(run.Left, run.Right, color, words) {
				said = words
			}
		})
	}
	always := func(words string) func(int, int) string { return func(int, int) string { return words } }

	ui.Small(func() {
		if s.Trigger.State == timeline.Fired {
			if caught := trace.At(s.Trigger.Caught); caught.Time > f.axis.Start && caught.Time <= f.axis.End() {
				pin(at(caught.Time), text.line.Left, ui.Bad, "Triggered by "+s.triggerEvent())
			}
		}
		// One search for each column at most, however many marks there are.
		markBefore := func(t time.Duration) (timeline.Mark, bool) {
			mark, found := trace.MarkBefore(t)
			return mark, found && mark.Time >= f.axis.Start
		}
		for next, found := markBefore(f.axis.End() + 1); found; {
			mark, previous := next, text.line.Left
			if next, found = markBefore(mark.Time - f.axis.Each); found {
				previous = at(next.Time)
			}
			pin(at(mark.Time), previous, ui.Edit, mark.Text)
		}
		// A guard has a lane to itself, so its name is true of the whole bar.
		if s.stepsUnknown { // no step accounts for any time, which is not a rule of the loop's
			l.Flags &^= timeline.Smoothed
		}
		strip(timeline.Smoothed, ui.Adjusted, -1)
		strip(timeline.Paused, ui.Muted, -1)
		strip(timeline.OwnRule|timeline.CutShort, ui.Dropped, -1)
		strip(timeline.Stalled, ui.Stall, -1)
		name(timeline.Paused, ui.Muted, always("paused"))
		name(timeline.Stalled, ui.Stall, always("stall"))
		for i, g := range guards {
			strip(timeline.ByGuard(i), ui.Guards[i], len(guards)-1-i)
			name(timeline.ByGuard(i), ui.Guards[i], always(g.Name))
		}
		name(timeline.OwnRule, ui.Dropped, always("dropped by the loop itself"))
		name(timeline.CutShort, ui.Dropped, always("steps given up"))
		name(timeline.Smoothed, ui.Adjusted, l.smoothing)
		if growing, _ := trace.Growing(); growing.Record != nil && growing.Real > readable {
			name(timeline.Growing, ui.Muted, always("frame in progress"))
		}
	})
}

// drawPins carries each mark's line down through a chart, and so past its title.
func (s *scope) drawPins(c chart) {
	for _, x := range s.pins {
		c.canvas.Fill(ui.Rect{Left: x, Top: c.Top, Right: x + 1, Bottom: c.Bottom}, ui.Edit.Faded(0.3))
	}
}

// smoothing says which way the loop's own rule bent time in some columns.
func (l *layer) smoothing(first, limit int) string {
	before, after := l.trace.At(l.All[first].First).LostBefore(), l.trace.At(l.All[limit-1].Last).Lost
	if after.Since(before).Adjusted < -time.Millisecond {
		return "running ahead of real time"
	}
	return "delta time smoothed"
}
