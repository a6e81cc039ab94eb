// Package findings names the faults that players see and that no verdict
// covers, since verdicts are about load. Each is one row of the table in
// table.go, and reads the counts that a [Detector] keeps.
//
// A false finding is worse than none, so each needs its fault to show in
// ordinary frames, and keeps silent where the frames cannot tell.
package findings

import (
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

// Finding is one fault. Its JSON keys and its IDs are a promise.
type Finding struct {
	ID   string `json:"id"`
	Text string `json:"text"` // what was seen, with its figures, and the cause
	Fix  string `json:"fix"`

	Title string `json:"-"` // a few words, for a status line
}

// Loop is what is known of a loop beyond its frames. The zero Loop claims nothing.
type Loop struct {
	InterpOff bool // frames do not show it, so it takes a flag or a probe to tell
	LatchOff  bool
	Engine    *engine.Engine // for its own name for a fix, or nil

	// Resets says that it empties its accumulator after a step. On frames longer
	// than a step, that looks the same as having no accumulator.
	Resets bool

	StepsUnseen bool // the frames have only their times
	CostsUnseen bool // the steps were not timed
}

// Simulated returns what a rig's settings say of its loop.
func Simulated(s rig.Settings) Loop {
	clock, err := engine.NewStepper(s.Stepping())
	return Loop{
		InterpOff: s.Interp == world.None || err == nil && !clock.Interpolates(),
		LatchOff:  !s.Latch,
		Engine:    s.Engine(),
		Resets:    s.Preset == engine.Reset,
	}
}

// Attached returns what a game's probe, or its user, has said of its loop.
func Attached(about attach.About) Loop {
	preset, _ := engine.Find(about.Engine)
	return Loop{InterpOff: about.Interpolates == attach.No, Engine: preset.Engine, StepsUnseen: about.StepsUnseen}
}

// Less than this is too little to call any frame ordinary.
const (
	leastFrames = 8
	leastTime   = 500 * time.Millisecond
)

// Findings returns the faults in all the frames so far. It is never nil.
func (d *Detector) Findings(l Loop) []Finding {
	found, t := []Finding{}, d.tally()
	if l.StepsUnseen || t.ordinary < leastFrames || t.real < leastTime {
		return found
	}
	for _, row := range table {
		if text, fix := row.find(&t, l); text != "" {
			found = append(found, Finding{ID: row.id, Title: row.title, Text: text, Fix: fix})
		}
	}
	return found
}

// recentTime is long enough for a slow beat to show, and short enough that a
// fault that has passed is soon forgotten.
const recentTime = 5 * time.Second

// Recent returns the faults in a history's last few seconds, under its latest
// settings. It reads a bounded number of frames, so a window may call it as it draws.
func Recent(h *history.History, l Loop) []Finding {
	var d Detector
	if last := h.Len() - 1; last >= 0 {
		first := max(min(h.IndexAfter(h.At(last).Time-recentTime), h.Len()-2*leastFrames), h.Len()-2*blockFrames, 0)
		from := last
		for from > first && !h.At(from).Edited && h.At(from-1).Config == h.At(last).Config {
			from--
		}
		for i := from; i <= last; i++ {
			d.Add(h.At(i))
		}
	}
	return d.Findings(l)
}
