// Package account tells what became of one frame's time, in the order that the
// clock dealt with it, and why the frame took as long as it did.
package account

import (
	"strconv"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
)

// Line is one entry of a frame's account.
type Line struct {
	Kind         Kind
	Name, Detail string
	Change       time.Duration
	Balance      time.Duration // after it
}

// Kind is what a line is about.
type Kind uint8

// The kinds.
const (
	Idle Kind = iota // a setting that did nothing to this frame
	RealTime
	Adjustment
	Guard
	Accumulator
	Steps
)

const off = "off"

// Lines returns a frame's account. Its last balance is what the frame left in
// the accumulator.
func Lines(r *history.Record) []Line {
	var lines []Line
	var balance time.Duration
	add := func(kind Kind, name, detail string, change time.Duration) {
		balance += change
		lines = append(lines, Line{kind, name, detail, change, balance})
	}
	// Every setting has its line, so that one which did nothing is seen to.
	setting := func(kind Kind, name, detail string, taken time.Duration) {
		if taken == 0 {
			kind = Idle
		}
		add(kind, name, detail, -taken)
	}
	rare := func(kind Kind, name, detail string, taken time.Duration) {
		if taken != 0 {
			add(kind, name, detail, -taken)
		}
	}

	c, carried, rounding := r.Config, timeline.Carried(r), time.Duration(0)
	add(RealTime, "Real time", "since the last frame", r.Real)
	rare(Adjustment, "Pause", "sets it aside", r.Adjusted.Pause)
	setting(Adjustment, "Snap", orOff(number(c.Snap)+" Hz", c.Snap > 0), r.Adjusted.Snap)
	setting(Guard, "MAX_FRAME", describeLimit(c.MaxFrame, r.Dropped.MaxFrame), r.Dropped.MaxFrame)
	setting(Adjustment, "Speed", orOff("×"+number(c.Speed), c.Speed > 0), r.Adjusted.Speed)
	rare(Guard, "Own rule", "drops time", r.Dropped.Other)
	if other := r.Adjusted.Other; other.Abs() >= timeline.Rounding {
		rare(Adjustment, "Own rule", describeOther(other), other)
	} else {
		rounding = other
	}
	add(Accumulator, "Carried in", "from the last frame", carried-rounding)
	setting(Guard, "MAX_ACCUM", describeLimit(c.AccumLimit(), r.Dropped.MaxAccum), r.Dropped.MaxAccum)
	rare(Adjustment, "Single step", "is given its time", r.Adjusted.SingleStep)
	add(Steps, countSteps(r.Steps), describeSteps(r), -r.Simulated())
	if r.Capped || r.Dropped.MaxSteps > 0 {
		add(Guard, "Step cap", describeCap(r), -r.Dropped.MaxSteps)
	} else {
		add(Idle, "Step cap", orOff(strconv.Itoa(c.MaxSteps)+": holds nothing back", c.MaxSteps > 0), 0)
	}
	rare(Guard, "Cut short", "steps given up", r.Dropped.CutShort)
	add(Accumulator, "Left over", "for the next frame", 0)
	return lines
}

func describeLimit(limit, dropped time.Duration) string {
	switch {
	case limit == 0 && dropped == 0:
		return off
	case limit == 0:
		return "drops time" // it was switched on during the frame
	case dropped == 0:
		return history.FormatTime(limit) + ": drops nothing"
	}
	return history.FormatTime(limit) + ": drops the rest"
}

func describeOther(taken time.Duration) string {
	if taken > 0 {
		return "smooths time away"
	}
	return "borrows or invents time"
}

func describeSteps(r *history.Record) string {
	if r.Steps == 0 {
		return "one needs " + history.FormatTime(r.Step)
	}
	return "of " + history.FormatTime(r.Step)
}

func describeCap(r *history.Record) string {
	text := "holds back " + countSteps(r.Backlog)
	if r.Dropped.MaxSteps > 0 && r.Step > 0 {
		text = "drops " + countSteps(int((r.Dropped.MaxSteps+r.Step/2)/r.Step))
	}
	if r.Config.MaxSteps > 0 {
		text = strconv.Itoa(r.Config.MaxSteps) + ": " + text
	}
	return text
}

// Alpha says where a frame's alpha came from.
func Alpha(r *history.Record) string {
	share := float64(r.Accumulator) / float64(max(r.Step, 1))
	switch {
	case timeline.Variable(r):
		return "a variable step: no blend"
	case share > 1 && r.Alpha == 1:
		return "left over ÷ step, at most 1"
	case r.Alpha-share < 0.005 && share-r.Alpha < 0.005:
		return "left over ÷ step"
	case r.Alpha == 1:
		return "the latest state: no blend"
	}
	return "as the loop drew it"
}

// Culprit says what dropped the most time in a guarded frame, or else held its steps back.
func Culprit(d loop.Dropped) string {
	text, most := "step cap acted", d.MaxSteps
	for _, cause := range [...]struct {
		text    string
		dropped time.Duration
	}{
		{"MAX_FRAME acted", d.MaxFrame},
		{"MAX_ACCUM acted", d.MaxAccum},
		{"steps given up", d.CutShort},
		{"own rule dropped time", d.Other},
	} {
		if cause.dropped > most {
			text, most = cause.text, cause.dropped
		}
	}
	return text
}

func orOff(text string, on bool) string {
	if !on {
		return off
	}
	return text
}

func number(n float64) string { return strconv.FormatFloat(n, 'g', 5, 64) }

func countSteps(n int) string {
	if n == 1 {
		return "1 step"
	}
	return strconv.Itoa(n) + " steps"
}
