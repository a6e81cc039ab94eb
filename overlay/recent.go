package overlay

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// The second time base: a few frames, large enough to show each step.
const (
	recentFrames = 12
	recentShare  = 0.38 // of the graphs' width
	recentGutter = 3.6  // in font sizes
)

// cutRecent takes the second time base's room off the right of the graphs' own.
func cutRecent(area *ui.Rect, share float32) ui.Rect {
	recent := *area
	area.Right -= float32(int(share * area.Width()))
	recent.Left = area.Right
	return recent
}

// sweep gathers the frames of the second time base, and returns their field.
func (s *scope) sweep(area ui.Rect, frames int) field {
	f := fieldWith(area, recentGutter)
	f.axis = s.Sweep(frames, f.columns)
	s.recent.Magnified = true
	s.recent.gather(s.Trace(), f.axis)
	return f
}

// drawRecent draws the same graphs as lie beside it, each on a scale of its own.
// It is a window so that its pixels can be kept from one sweep to the next.
func (s *scope) drawRecent(p *panel, area ui.Rect, graphs []*graph, histogram bool) {
	f := s.sweep(area, recentFrames)
	cells := f.stack(graphs, ui.Em(titleHeight))
	area.Top -= ui.Em(marksHeight)
	if last := len(cells) - 1; histogram { // in the place of the last graph
		s.drawHistogram(cells[last])
		area.Bottom, cells = cells[last].Top+ui.Em(titleHeight)/3, cells[:last]
	}

	p.keptWindow("recent", area, imgui.WindowFlagsNoInputs|noScroll, func() {
		canvas := ui.WindowCanvas()
		s.drawRecentTitle(canvas, f)
		for i, cell := range cells {
			g := graphs[i]
			s.highlight(canvas, cell, s.Selected)
			if g.recentKeys != nil && !s.stepsUnknown {
				cell.drawKeys(canvas, area.Left+ui.Em(1), &s.recent, g.recentKeys)
			}
			g.drawPlot(cell.chart(canvas, g.scale(s.mode, &s.recent, g.values(&s.recent)), &s.scratch), &s.recent, false)
		}
		if !histogram {
			f.drawSpan(canvas)
		}
	})
}

func (s *scope) drawRecentTitle(canvas ui.Canvas, f field) {
	title := fmt.Sprintf("The last %d frames", recentFrames)
	if s.Held() {
		title = fmt.Sprintf("Frames %d to %d", s.recent.number(s.recent.First), s.recent.number(s.recent.Limit-1))
	}
	if s.recent.First < s.recent.Limit {
		canvas.Text(f.Right, f.Top-ui.Em(marksHeight-0.2), 1, ui.Ink, title)
	}
}

// drawSpan says how much time a field holds, in the place of a time axis.
func (f field) drawSpan(canvas ui.Canvas) {
	ui.Small(func() {
		text, y := ui.Time(f.axis.End()-f.axis.Start), f.Bottom+ui.Em(0.9)
		middle, half := (f.Left+f.Right)/2, ui.Width(text)/2+ui.Em(0.4)
		canvas.Text(middle, y-ui.Em(0.5), 0.5, ui.Muted, text)
		for _, part := range [...][2]float32{{f.Left, middle - half}, {middle + half, f.Right}} {
			canvas.Fill(ui.Rect{Left: f.pixel(float64(part[0])), Top: y, Right: f.pixel(float64(part[1])), Bottom: y + 1}, ui.Lit)
		}
	})
}
