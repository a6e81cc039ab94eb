// Package account tells what became of one frame's time, in the order that the
// clock dealt with it, and why the frame took as long as it did.
package account

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
)

// Line is one entry of a frame's account.
type Line struct {
	Kind         Kind
	Name, Detail string
	Guard        string // the Key of the guard that it is about, if any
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

var guards = history.Guards()

// Lines returns a frame's account. Its last balance is what the frame left in
// the accumulator.
func Lines(r *history.Record) []Line {
	var lines []Line
	var balance time.Duration
	add := func(kind Kind, name, detail string, change time.Duration) {
		balance += change
		lines = append(lines, Line{Kind: kind, Name: name, Detail: detail, Change: change, Balance: balance})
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

	// guard adds the line of the guard that bounds a quantity.
	guard := func(bounds history.Quantity) {
		g := guards[slices.IndexFunc(guards, func(g history.Guard) bool { return g.Bounds == bounds })]
		kind, detail := describeGuard(g, r)
		add(kind, strings.ToUpper(g.Name[:1])+g.Name[1:], detail, -g.Dropped(r.Dropped))
		lines[len(lines)-1].Guard = g.Key
	}

	c, carried, rounding := r.Config, timeline.Carried(r), time.Duration(0)
	add(RealTime, "Real time", "since the last frame", r.Real)
	rare(Adjustment, "Pause", "sets it aside", r.Adjusted.Pause)
	setting(Adjustment, "Snap", orOff(number(c.Snap)+" Hz", c.Snap > 0), r.Adjusted.Snap)
	guard(history.FrameTime)
	setting(Adjustment, "Speed", orOff("×"+number(c.Speed), c.Speed > 0), r.Adjusted.Speed)
	rare(Guard, "Own rule", "drops time", r.Dropped.Other)
	if other := r.Adjusted.Other; other.Abs() >= timeline.Rounding {
		rare(Adjustment, "Own rule", describeOther(other), other)
	} else {
		rounding = other
	}
	add(Accumulator, "Carried in", "from the last frame", carried-rounding)
	guard(history.Accumulator)
	rare(Adjustment, "Single step", "is given its time", r.Adjusted.SingleStep)
	add(Steps, countSteps(r.Steps), describeSteps(r), -r.Simulated())
	guard(history.Steps)
	rare(Guard, "Cut short", "steps given up", r.Dropped.CutShort)
	add(Accumulator, "Left over", "for the next frame", 0)
	return lines
}

func describeGuard(g history.Guard, r *history.Record) (Kind, string) {
	limit, dropped := g.Limit(r.Config), g.Dropped(r.Dropped)
	value := g.Bounds.Format(limit)
	switch caps := g.Bounds == history.Steps; {
	case caps && (r.Capped || dropped > 0):
		return Guard, describeCap(r)
	case caps:
		return Idle, orOff(value+": holds nothing back", limit > 0)
	case dropped == 0:
		return Idle, orOff(value+": drops nothing", limit > 0)
	case limit == 0:
		return Guard, "drops time" // it was switched on during the frame
	}
	return Guard, value + ": drops the rest"
}

func describeOther(taken time.Duration) string {
	if taken > 0 {
		return "smooths time away"
	}
	return "adds time"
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
