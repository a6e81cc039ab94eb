package overlay

import (
	"slices"
	"strconv"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// describeFrame is the tooltip with one frame's numbers.
func describeFrame(r *history.Record) {
	if !imgui.BeginTooltip() {
		return
	}
	line := func(color ui.Color, name, value string) {
		ui.Text(ui.Muted, name)
		imgui.SameLineV(ui.Em(11.5), 0)
		ui.Text(color, value)
	}
	ui.Text(ui.Ink, "Frame "+strconv.FormatInt(r.Number, 10)+", at "+ui.Time(r.Time))
	line(ui.FrameTime, "frame time", ui.Time(r.Real))
	line(ui.Accumulator, "accumulator", ui.Time(r.Filled)+", then "+ui.Time(r.Accumulator))
	line(ui.Steps, "steps", strconv.Itoa(r.Steps)+", costing "+ui.Time(r.StepCost))
	line(ui.Alpha, "alpha", ui.Figure(r.Alpha))
	line(ui.AnimationError, "animation error", ui.Time(r.AnimationError))
	if r.Backlog > 0 {
		line(ui.Guard, "steps still owed", strconv.Itoa(r.Backlog))
	}
	type amount struct {
		color ui.Color
		name  string
		time  time.Duration
	}
	for _, a := range slices.DeleteFunc([]amount{
		{ui.Guard, "MAX_FRAME dropped", r.Dropped.MaxFrame},
		{ui.Guard, "MAX_ACCUM dropped", r.Dropped.MaxAccum},
		{ui.Guard, "step cap dropped", r.Dropped.MaxSteps},
		{ui.Guard, "rescue dropped", r.Dropped.CutShort},
		{ui.Ink, "snap, speed or pause", r.Adjusted.Total()},
		{ui.Injected, "then stalled for", r.Stall},
	}, func(a amount) bool { return a.time == 0 }) {
		line(a.color, a.name, ui.Time(a.time))
	}
	if r.Edited {
		ui.Text(ui.Edit, "A setting changed here.")
	}
	imgui.EndTooltip()
}
