package overlay

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/overlay/internal/graphing"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

const columnsPerBin = 3

// drawHistogram shows how the frame times in view are spread.
func (s *scope) drawHistogram(cell field) {
	canvas := ui.WindowCanvas()
	h := &s.spread
	first, limit := s.Trace().Between(s.End()-s.Span(), s.End())
	if h.Cover(s.Trace(), first, limit); h.Total == 0 {
		return
	}
	h.Arrange(max(cell.columns/columnsPerBin, 1))
	ui.Small(func() {
		text, tail := "Frame times: median "+ui.Millis(h.Median), ", p99 "+ui.Millis(h.P99)
		if room := cell.Width() + ui.Em(recentGutter); ui.Width(text+tail) <= room {
			text += tail
		} else if ui.Width(text) > room {
			text = "Frame times"
		}
		canvas.Text(cell.Right, cell.Top+ui.Em(0.7), 1, ui.Muted, text)
	})

	c := cell.chart(canvas, graphing.Scale{Mode: graphing.Logarithmic, Top: graphing.RoundUp(float64(slices.Max(h.Counts))), Knee: 4}, &s.scratch)
	c.drawTicks(ui.Figure, true, noRow)
	pointer := imgui.MousePos()
	for bin, count := range h.Counts {
		bar := c.column(bin*columnsPerBin, (bin+1)*columnsPerBin, c.Top, c.Bottom)
		if imgui.IsWindowHovered() && bar.Contains(pointer.X, pointer.Y) && imgui.BeginTooltip() {
			ui.Text(ui.Ink, fmt.Sprintf("%s to %s: %d of %d frames", ui.Millis(h.Edge(bin)), ui.Millis(h.Edge(bin+1)), count, h.Total))
			imgui.EndTooltip()
		}
		if count > 0 {
			bar.Top, bar.Right = c.y(float64(count)), bar.Right-1
			canvas.Fill(bar, ui.FrameTime)
		}
	}

	free := cell.Left - ui.Em(1)
	for ms := graphing.RoundUp(h.Least); ms < h.Most; ms = graphing.RoundUp(1.5 * ms) {
		x, text := c.Left+float32(h.Place(ms)*float64(len(h.Counts)*columnsPerBin))*c.columnWidth, ui.Millis(ms)
		if half := ui.Width(text) / 2; x-half > free && x+half < c.Right {
			canvas.Fill(ui.Rect{Left: x, Top: c.Bottom, Right: x + 1, Bottom: c.Bottom + ui.Em(0.25)}, ui.Muted)
			free = canvas.Text(x, c.Bottom+ui.Em(0.3), 0.5, ui.Muted, text) + ui.Em(0.6)
		}
	}
}
