package overlay

import (
	"math"
	"time"

	"github.com/stepscope/stepscope/overlay/internal/plot"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// In font sizes.
const (
	gutterWidth = 3.8
	titleHeight = 2.0
	axisHeight  = 1.4
)

// field is where graphs are plotted, cut into whole columns.
type field struct {
	ui.Rect
	columns     int
	columnWidth float32
}

// fieldOf leaves room in an area for the labels of both axes.
func fieldOf(area ui.Rect) field {
	f := field{Rect: area, columnWidth: max(ui.Em(0.14), 1)}
	f.columns = max(int((area.Width()-ui.Em(gutterWidth))/f.columnWidth), 1)
	f.Left = f.Right - float32(f.columns)*f.columnWidth
	f.Bottom -= ui.Em(axisHeight)
	return f
}

func (f field) column(first, limit int, top, bottom float32) ui.Rect {
	return ui.Rect{Left: f.Left + float32(first)*f.columnWidth, Top: top, Right: f.Left + float32(limit)*f.columnWidth, Bottom: bottom}
}

// title names the field, and returns where more can follow on that line.
func (f field) title(canvas ui.Canvas, color ui.Color, text string) (x, top float32) {
	top = f.Top + ui.Em(0.5)
	ui.Bold(1, func() { x = canvas.Text(f.Left, top, 0, color, text) })
	return x + ui.Em(0.7), top
}

// drawTimeAxis labels a span of time that starts at from.
func drawTimeAxis(canvas ui.Canvas, f field, from, span time.Duration) {
	every := plot.RoundUp(span.Seconds() * float64(ui.Em(4)/f.Width()))
	for n := math.Ceil(from.Seconds()/every - 1e-9); n*every <= (from+span).Seconds()+1e-9; n++ {
		x := min(float32(int(f.Left+f.Width()*float32((n*every-from.Seconds())/span.Seconds()))), f.Right-1)
		text := ui.Figure(n*every) + " s"
		if n == 0 && from < 0 {
			text = "now"
		}
		canvas.Fill(ui.Rect{Left: x, Top: f.Bottom, Right: x + 1, Bottom: f.Bottom + ui.Em(0.25)}, ui.Muted)
		canvas.Text(min(x, f.Right-ui.Width(text)/2), f.Bottom+ui.Em(0.3), 0.5, ui.Muted, text)
	}
}

// chart is a field with a vertical scale.
type chart struct {
	field
	scale plot.Scale
}

// chart returns the part of the field under its title.
func (f field) chart(scale plot.Scale) chart {
	f.Top = min(f.Top+ui.Em(titleHeight), f.Bottom-1)
	return chart{f, scale}
}

func (c chart) y(value float64) float32 {
	return float32(math.Round(float64(c.Bottom) - 1 - c.scale.Height(value)*float64(c.Height()-1)))
}

func (c chart) drawTicks(canvas ui.Canvas, format func(float64) string) {
	var buffer [16]float64
	for _, value := range c.scale.AppendTicks(buffer[:0], float64(ui.Em(1.15)/c.Height())) {
		y, text := c.y(value), "0"
		if value != 0 {
			text = format(value)
		}
		canvas.Fill(c.column(0, c.columns, y, y+1), ui.Rule)
		canvas.Text(c.Left-ui.Em(0.4), y-ui.Em(0.5), 1, ui.Muted, text)
	}
}

// bars is room for one series in pixels, kept from frame to frame.
type bars struct{ line, fill []plot.Bar }

// drawSeries draws each column from its least value to its greatest.
func (c chart) drawSeries(canvas ui.Canvas, b *bars, series plot.Series, color ui.Color, s style) {
	thickness := max(ui.Em(0.14), 1)
	if s == limitLine {
		thickness = max(ui.Em(0.07), 1)
	}
	b.line, b.fill = resize(b.line, len(series)), resize(b.fill, len(series))
	clear(b.line)
	clear(b.fill)

	zero := c.y(0)
	var high, low float32
	for i, band := range series {
		if band.Empty() {
			continue
		}
		lastHigh, lastLow := high, low
		follows := i > 0 && !series[i-1].Empty()
		if !follows || band != series[i-1] {
			high, low = c.y(band.High), c.y(band.Low)
		}
		top, bottom := high, low
		if follows && s != dots {
			top, bottom = min(high, lastLow), max(low, lastHigh)
		}
		b.line[i] = plot.Bar{Top: top + 1 - thickness, Bottom: bottom + 1}
		if s == area {
			b.fill[i] = plot.Bar{Top: min(low, zero) + 1, Bottom: max(high, zero)}
		}
	}
	c.drawBars(canvas, b.fill, color.Faded(0.22))
	c.drawBars(canvas, b.line, color)
}

func (c chart) drawBars(canvas ui.Canvas, bars []plot.Bar, color ui.Color) {
	plot.Tile(bars, func(first, limit int, rows plot.Bar) {
		canvas.Fill(c.column(first, limit, rows.Top, rows.Bottom), color)
	})
}
