package overlay

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

var verdictColors = map[history.Verdict]ui.Color{
	history.KeepingUp:      ui.Good,
	history.CatchingUp:     ui.Accent,
	history.GuardHolding:   ui.Guard,
	history.BacklogGrowing: ui.AnimationError,
	history.Spiral:         ui.Bad,
}

func drawStatus(d history.Diagnosis, dropped time.Duration) {
	canvas, at := ui.WindowCanvas(), imgui.CursorScreenPos()
	space := imgui.ContentRegionAvail()
	color := verdictColors[d.Verdict]
	canvas.Fill(ui.Rect{Left: at.X, Top: at.Y, Right: at.X + ui.Em(0.3), Bottom: at.Y + ui.Em(1.2)}, color)
	ui.Bold(1.15, func() { canvas.Text(at.X+ui.Em(0.7), at.Y, 0, color, d.String()) })

	figures := [...]struct {
		value, name string
		color       ui.Color
	}{
		{ui.Figure(d.FPS), "fps", ui.Ink},
		{ui.Time(d.FrameTime), "a frame", ui.FrameTime},
		{ui.Figure(d.StepsPerSecond), "steps/s", ui.Steps},
		{ui.Time(dropped), "dropped", ui.Guard},
	}
	// Each figure has a slot of its own, so that none shifts as another changes.
	slot := min(ui.Em(8.2), space.X/float32(len(figures)))
	right, top := at.X+space.X-slot*float32(len(figures)-1), at.Y+ui.Em(0.15)
	if space.Y > ui.Em(2) {
		top += ui.Em(1.3)
	}
	for _, f := range figures {
		canvas.Text(right, top, 1, ui.Muted, f.name)
		canvas.Text(right-ui.Width(f.name)-ui.Em(0.3), top, 1, f.color, f.value)
		right += slot
	}
}
