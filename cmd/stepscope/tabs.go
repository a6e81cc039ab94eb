package main

import (
	"fmt"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/phrase"
	"github.com/stepscope/stepscope/overlay"
)

const (
	loopTab    = "Loop"
	sceneTab   = "Scene"
	framesTab  = "Frames"
	compareTab = "Compare"
	filesTab   = "Files"
)

// tab is a page of controls, and the graphs that go with it.
type tab struct {
	name    string
	tip     string
	graphs  overlay.Graphs
	columns func(*sandbox) [][]overlay.Row
}

func tabs() []tab {
	return []tab{
		{loopTab, "The clock, its guards and the injected load.", overlay.LoopGraphs, (*sandbox).loopColumns},
		{sceneTab, "The world, how it is drawn, and graphs of stutter.", overlay.StutterGraphs, (*sandbox).sceneColumns},
		{framesTab, "Vsync and the frame rate, or frames from a capture or a recording.", overlay.LoopGraphs, (*sandbox).framesColumns},
		{compareTab, "What other guards would have made of the frames in view.", overlay.CompareGraphs, (*sandbox).compareColumns},
		{filesTab, "Record, export, and save or load settings.", overlay.LoopGraphs, (*sandbox).filesColumns},
	}
}

// describe fills in the overlay's view for this frame.
func (s *sandbox) describe() {
	v := &s.view
	v.Dropped = s.rig.History.Totals().Dropped - s.droppedAtReset
	v.Split, v.Pacing = s.stopwatch.mean, s.describePacing()
	v.Curves = s.comparison.curves
	v.Hint = s.hintRows()

	v.Toolbar = v.Toolbar[:0]
	for _, t := range tabs() {
		b := button(tabID, t.name, t.name, t.tip)
		if b.Chosen = t.name == s.tab; b.Chosen {
			v.Graphs, v.Columns = t.graphs, t.columns(s)
		}
		v.Toolbar = append(v.Toolbar, b)
	}
	v.Toolbar = append(v.Toolbar, experimentMenu(), s.hotkeyButtons())
}

func (s *sandbox) openTab(name string) error {
	if s.tab = name; name == compareTab {
		return s.compare("")
	}
	return nil
}

func (s *sandbox) loopColumns() [][]overlay.Row {
	return [][]overlay.Row{
		s.controls("Clock", "preset", "hz", "step", "speed", "snap", "bodies"),
		s.controls("Guards", "max-frame", "max-steps", "max-accum", "overflow"),
		s.controls("Injected load", "step-cost", "draw-cost", "stall", "stall-every", "jitter", "throttle"),
	}
}

func (s *sandbox) sceneColumns() [][]overlay.Row {
	return [][]overlay.Row{
		s.controls("World", "scene", "timestep", "hz", "bodies", "seed", "workers"),
		s.controls("Drawing and input", "interp", "fps", "ghosts", "latch", "teleport-reset", "pixel-snap"),
		s.measurements(),
	}
}

func (s *sandbox) framesColumns() [][]overlay.Row {
	pacing := append(s.controls("Pacing", "vsync", "fps", "snap"),
		button(breakpointID, "", "Stop at a breakpoint for 60 s", "Makes the time jump by a minute, with no waiting."))
	return [][]overlay.Row{pacing, s.sourceRows()}
}

func (s *sandbox) measurements() []overlay.Row {
	presses := s.rig.Presses()
	rows := []overlay.Row{
		overlay.Heading("Measured"),
		overlay.Reading{
			Label: "Latency", Value: phrase.Time(s.meanLatency()),
			Tip: "How far the drawn state trails the clock, over the last second. Blending trails by exactly one step.",
		},
		overlay.Reading{
			Label: "Presses", Value: fmt.Sprintf("%d made, %d seen\n%d lost, %d doubled", presses.Made, presses.Seen, presses.Lost, presses.Doubled),
			Tip: "Presses of the arrows, A, D, W and Space, and how many times a step saw one.",
		},
	}
	const room = 4
	readings := s.rig.World().Readings()
	for _, r := range readings[:min(len(readings), room)] {
		rows = append(rows, overlay.Reading{Label: r.Name, Value: fmt.Sprintf("%.6g", r.Value)})
	}
	return rows
}

func (s *sandbox) meanLatency() (mean time.Duration) {
	h := s.rig.History
	first := h.IndexAfter(h.Totals().Real - time.Second)
	for i := first; i < h.Len(); i++ {
		mean += h.At(i).Latency / time.Duration(h.Len()-first)
	}
	return mean
}
