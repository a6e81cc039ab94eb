package overlay

import (
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/overlay/internal/account"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

func frameName(f timeline.Frame) string {
	return "Frame " + strconv.FormatInt(f.Number, 10) + ", at " + strconv.FormatFloat(f.Time.Seconds(), 'f', 3, 64) + " s"
}

// describeFrame is the tooltip with one frame's main numbers.
func (s *scope) describeFrame(index int, help string) {
	if !imgui.BeginTooltip() {
		return
	}
	defer imgui.EndTooltip()
	f, width := s.Trace().At(index), ui.Em(19)
	line := func(color ui.Color, name, value string) {
		ui.Text(ui.Muted, name)
		imgui.SameLineV(ui.Em(10), 0)
		ui.Text(color, value)
	}
	if f.Flags&timeline.Growing != 0 {
		ui.Text(ui.Ink, "The frame in progress: "+ui.Time(f.Real)+" so far")
		return
	}

	ui.Text(ui.Ink, frameName(f))
	line(ui.FrameTime, "frame time", ui.Time(f.Real))
	if !s.stepsUnknown {
		line(ui.Accumulator, "accumulator", ui.Time(f.Filled)+", then "+ui.Time(f.Accumulator))
		line(ui.Steps, "steps", strconv.Itoa(f.Steps)+", costing "+ui.Time(f.StepCost))
		line(ui.Alpha, "alpha", ui.Figure(f.Alpha))
	}
	if s.graphs == StutterGraphs && !s.animationUnknown {
		line(ui.AnimationError, "animation error", ui.Time(f.AnimationError))
	}
	if f.Flags&timeline.Dropped != 0 {
		line(ui.Dropped, "dropped", ui.Time(f.Dropped.Total()))
	}
	switch other := f.Adjusted.Other; {
	case s.stepsUnknown: // all its time is booked there
	case other >= timeline.Rounding:
		line(ui.Adjusted, "smoothed away", ui.Time(other))
	case other <= -timeline.Rounding:
		line(ui.Adjusted, "borrowed, invented", ui.Time(-other))
	}
	if account.Long(f) {
		ui.Wrapped(ui.Ink, account.Why(f), width)
	}
	near := s.live.Axis.Each
	for _, text := range s.Trace().MarksIn(f.Start()-near, f.Time+near) {
		ui.Wrapped(ui.Edit, "Mark: "+text, width)
	}
	ui.Small(func() { ui.Text(ui.Muted, help) })
}
