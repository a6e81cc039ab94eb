package sandbox

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/loop/history"
)

const mostMarks = 1000

// timeline is what the graphs show beside the frames.
type timeline struct {
	marks         []history.Mark
	droppedBefore time.Duration // the graphs were last cleared

	started  bool
	settings rig.Settings // as of the latest frame
	drag     drag
}

// drag is a run of edits that share the latest mark.
type drag struct {
	from rig.Settings
	at   time.Duration
	open bool
}

// Marks returns the labels, oldest first. They are valid until the next Update.
func (s *Sandbox) Marks() []history.Mark { return s.timeline.marks }

// Dropped returns the time dropped since the graphs were cleared.
func (s *Sandbox) Dropped() time.Duration {
	return s.History().Totals().Dropped - s.timeline.droppedBefore
}

func (s *Sandbox) clearGraphs() {
	s.History().Forget()
	s.restartTimeline()
}

func (s *Sandbox) restartTimeline() {
	s.timeline = timeline{}
	if s.History().Len() == 0 {
		s.timeline.droppedBefore = s.History().Totals().Dropped
	}
}

func (t *timeline) add(m history.Mark) {
	t.marks, t.drag.open = append(t.marks[max(len(t.marks)-mostMarks+1, 0):], m), false
}

// markChanges labels the latest frame with the settings that were new in it.
func (s *Sandbox) markChanges() {
	t, now := &s.timeline, s.History().Totals().Real
	before, after := t.settings, s.source.applied()
	first := !t.started
	if t.settings, t.started = after, true; first || before == after {
		return
	}

	sameName := func(a, b settings.Change) bool { return a.Name == b.Name }
	if d := t.drag; d.open && now-d.at <= dragGap && slices.EqualFunc(settings.Changed(d.from, after), settings.Changed(before, after), sameName) {
		before, t.marks = d.from, t.marks[:len(t.marks)-1]
	}
	if text := settings.Changed(before, after).String(); text != "" {
		t.add(history.Mark{Time: now, Text: text})
		t.drag = drag{from: before, at: now, open: true}
	}
}
