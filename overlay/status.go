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

var statusColors = [...]ui.Color{Quiet: ui.Muted, Plain: ui.Ink, Good: ui.Good, Bad: ui.Injected}

// drawStatus shows the source, the frame in progress, the diagnosis and the main figures.
func drawStatus(v *View) {
	d, at, space := v.History.Diagnose(), imgui.CursorScreenPos(), imgui.ContentRegionAvail()
	if t := v.History.Totals(); v.Finished && t.Real > 0 { // the figures of the whole run, and not of its last second
		d.FPS, d.StepsPerSecond = float64(t.Frames)/t.Real.Seconds(), float64(t.Steps)/t.Real.Seconds()
		d.FrameTime = t.Real / time.Duration(t.Frames)
	}
	line := ui.Rect{Left: at.X, Top: at.Y, Right: at.X + space.X, Bottom: at.Y + ui.Em(1.2)}
	if space.Y > ui.Em(2) {
		drawFigures(d, v.Dropped, line, ui.Em(1.45))
	} else {
		line.Right = drawFigures(d, v.Dropped, line, ui.Em(0.15)) - ui.Em(1)
	}
	line.Left = drawSource(v.Source, line)

	color, sentence, also := verdictColors[d.Verdict], d.String(), ""
	switch {
	case v.Status.Text == "":
	case d.Verdict == history.KeepingUp || v.History.Len() == 0: // which is not true of this frame
		color, sentence = statusColors[int(v.Status.Tone)%len(statusColors)], v.Status.Text
	default:
		also = "  ·  " + v.Status.Text
	}
	canvas := ui.WindowCanvas()
	canvas.Fill(ui.Rect{Left: line.Left, Top: line.Top, Right: line.Left + ui.Em(0.3), Bottom: line.Bottom}, color)
	line.Left += ui.Em(0.7)

	// A long sentence gets smaller before it is cut.
	var size float32 = 1.15
	ui.Bold(size, func() {
		if ui.Width(sentence+also) > line.Width() {
			size = 0.93
		}
	})
	ui.Bold(size, func() {
		also = ui.Fit(also, line.Width()*2/3)
		canvas.Text(line.Left, (line.Top+line.Bottom-ui.Em(1))/2, 0, color, ui.Fit(sentence, line.Width()-ui.Width(also))+also)
	})
}

// drawSource returns where the rest of the line starts.
func drawSource(name string, line ui.Rect) float32 {
	if name == "" {
		return line.Left
	}
	name = ui.Fit(name, min(ui.Em(13), line.Width()/4))
	line.Right = line.Left + ui.Width(name) + ui.Em(0.9)
	canvas := ui.WindowCanvas()
	canvas.Fill(line, ui.Raised)
	canvas.Text(line.Left+ui.Em(0.45), line.Top+ui.Em(0.1), 0, ui.Ink, name)
	return line.Right + ui.Em(0.6)
}

// drawFigures draws at the right of the line, so far down, and returns their left edge.
func drawFigures(d history.Diagnosis, dropped time.Duration, line ui.Rect, down float32) float32 {
	figures := [...]struct {
		value, name string
		color       ui.Color
	}{
		{ui.Time(dropped), "dropped", ui.Guard},
		{ui.Figure(d.StepsPerSecond), "steps/s", ui.Steps},
		{ui.Time(d.FrameTime), "a frame", ui.FrameTime},
		{ui.Figure(d.FPS), "fps", ui.Ink},
	}
	canvas, right, top := ui.WindowCanvas(), line.Right, line.Top+down
	for i, f := range figures {
		right -= ui.Width(f.name)
		canvas.Text(right, top, 0, ui.Muted, f.name)
		canvas.Text(right-ui.Em(0.3), top, 1, f.color, f.value)

		// Each figure has room for its widest value, so that none shifts as another changes.
		right -= ui.Em([...]float32{4.6, 3.4}[i%2])
	}
	return right
}
