package overlay

import (
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/overlay/internal/graphing"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

const overviewHeight = 1.0 // in font sizes

// drawOverview shows the whole history's frame times at the top of a field, with
// a box round the part in view.
func (s *scope) drawOverview(p *panel, f field) {
	canvas, trace := ui.WindowCanvas(), s.Trace()
	from, to := trace.Extent()
	f.Bottom = f.Top + ui.Em(overviewHeight)
	from, to = min(from, s.End()-s.Span()), max(to, s.End())
	f.columns, f.columnWidth = max(f.columns/2, 1), f.Width()/float32(max(f.columns/2, 1))
	f.axis = graphing.Axis{Start: from, Each: (to-from)/time.Duration(f.columns) + 1, Columns: f.columns}
	s.whole.Gather(trace, f.axis)

	p.hotspot("overview", f.Rect)
	if imgui.IsItemActive() && imgui.IsMousePosValid() {
		s.Show(f.axis.Moment(float64((imgui.MousePos().X-f.Left)/f.columnWidth))+s.Span()/2, s.Span())
	}
	ui.Tip("The whole history, with the part in view. Click or drag to move there.")

	s.scratch.first = timeline.Series(s.scratch.first, s.whole.All, timeline.FrameTime)
	lengths := s.scratch.first
	longest := max(float64(lengths.Range().High), graphing.Ms(100*time.Millisecond))
	c := chart{field: f, canvas: canvas, scratch: &s.scratch}
	for _, guarded := range [...]bool{false, true} {
		color := ui.Lit
		if guarded {
			color = ui.Dropped.Faded(0.8)
		}
		c.fillColumns(lengths, color, func(i int) graphing.Bar {
			if guarded != (s.whole.All[i].Flags&timeline.Guarded != 0) {
				return graphing.Bar{}
			}
			height := math.Sqrt(float64(lengths[i].High)/longest) * float64(f.Height()-2) // so that short frames show too
			return graphing.Bar{Top: f.Bottom - 1 - float32(max(int(height), 1)), Bottom: f.Bottom - 1}
		})
	}

	box := f.stretch(s.End()-s.Span(), s.End())
	box.Left = min(box.Left, f.Right-3)
	box.Right = max(box.Right, box.Left+3)
	canvas.Outline(box, ui.Muted)
	ui.Small(func() { canvas.Text(f.Left-ui.Em(0.5), f.Top, 1, ui.Muted, "history") })
}
