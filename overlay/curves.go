package overlay

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/overlay/internal/plot"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// drawCurves overlays the accumulators of compared runs.
func (s *scope) drawCurves(curves []Curve, pointed int, area ui.Rect) {
	canvas, cell := ui.WindowCanvas(), fieldOf(area)
	x, top := cell.title(canvas, ui.Accumulator, "Accumulator")
	canvas.Text(x, top, 0, ui.Muted, "before stepping, in each compared run")

	color := func(i int) ui.Color {
		if pointed >= 0 && i != pointed {
			return ui.Muted.Faded(0.15)
		}
		return ui.Series[i%len(ui.Series)]
	}

	span, peak := time.Millisecond, 10*time.Millisecond
	x = cell.Right
	for i, curve := range curves {
		if x+ui.Em(0.8)+ui.Width(curve.Name) > cell.Right {
			x, top, cell.Top = cell.Left, top+ui.Em(1.2), cell.Top+ui.Em(1.2)
		}
		x = canvas.Key(x, top, color(i), curve.Name)
		if n := len(curve.Time); n > 0 {
			span, peak = max(span, curve.Time[n-1]), max(peak, slices.Max(curve.Level))
		}
	}
	if len(curves) == 0 {
		return
	}

	c := cell.chart(plot.Scale{Top: plot.RoundUp(ui.Ms(peak) * headroom), Knee: 10})
	c.drawTicks(canvas, ui.Millis)
	drawTimeAxis(canvas, cell, 0, span)
	axis := plot.NewAxis(span, span, cell.columns)
	for i, curve := range slices.Backward(curves) {
		s.curve.Reset(axis.Columns)
		var from time.Duration
		for frame, to := range curve.Time {
			first, limit := axis.Cover(from, to)
			s.curve.Add(first, limit, ui.Ms(curve.Level[frame]))
			from = to
		}
		for column, band := range s.curve {
			if !band.Empty() {
				s.curve[column].Low = band.High // whole bands would hide the curves behind them
			}
		}
		c.drawSeries(canvas, &s.bars, s.curve, color(i), joined)
	}
}
