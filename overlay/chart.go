package overlay

import (
	"math"
	"strconv"
	"time"

	"github.com/stepscope/stepscope/overlay/internal/graphing"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// In font sizes.
const (
	gutterWidth = 3.8
	titleHeight = 1.85
	axisHeight  = 1.4
)

// field is where graphs are plotted, cut into whole columns.
type field struct {
	ui.Rect
	columns     int
	columnWidth float32
	axis        graphing.Axis
}

// fieldOf leaves room in an area for the labels of both axes.
func fieldOf(area ui.Rect) field { return fieldWith(area, gutterWidth) }

func fieldWith(area ui.Rect, gutter float32) field {
	f := field{Rect: area, columnWidth: max(ui.Em(0.14), 1)}
	f.columns = max(int((area.Width()-ui.Em(gutter))/f.columnWidth), 1)
	f.Left = f.Right - float32(f.columns)*f.columnWidth
	f.Bottom -= ui.Em(axisHeight)
	return f
}

// stack shares the field out among graphs, each with so much room over it.
func (f field) stack(graphs []*graph, over float32) []field {
	var total, above float32
	for _, g := range graphs {
		total += g.height
	}
	cells, cell, plots := make([]field, len(graphs)), f, f.Height()-over*float32(len(graphs))
	cell.Bottom = f.Top
	for i, g := range graphs {
		above += g.height
		cell.Top, cell.Bottom = cell.Bottom, f.Top+over*float32(i+1)+float32(int(plots*above/total))
		cells[i] = cell
	}
	return cells
}

func (f field) column(first, limit int, top, bottom float32) ui.Rect {
	return ui.Rect{Left: f.Left + float32(first)*f.columnWidth, Top: top, Right: f.Left + float32(limit)*f.columnWidth, Bottom: bottom}
}

// place returns where a moment lies, which may be far outside the field.
func (f field) place(moment time.Duration) float64 {
	return float64(f.Left) + f.axis.Place(moment)*float64(f.columnWidth)
}

// pixel returns the whole pixel in the field that is nearest to a place.
func (f field) pixel(place float64) float32 {
	return float32(math.Round(min(max(place, float64(f.Left)), float64(f.Right))))
}

// stretch returns the box of a stretch of time, a pixel wide at least.
func (f field) stretch(from, to time.Duration) ui.Rect {
	left := min(f.pixel(f.place(from)), f.Right-1)
	return ui.Rect{Left: left, Top: f.Top, Right: max(f.pixel(f.place(to)), left+1), Bottom: f.Bottom}
}

// title names the field, and returns where more can follow on that line.
func (f field) title(canvas ui.Canvas, color ui.Color, text string) (x, top float32) {
	top = f.Top + ui.Em(0.4)
	ui.Bold(1, func() { x = canvas.Text(f.Left, top, 0, color, ui.Fit(text, f.Width()*2/3)) })
	return x + ui.Em(0.6), top
}

// drawKeys goes on along the title's line with as many keys as there is room for.
func (f field) drawKeys(canvas ui.Canvas, x float32, l *layer, keys func(*layer, func(ui.Color, string))) {
	top := f.Top + ui.Em(0.5)
	ui.Small(func() {
		keys(l, func(swatch ui.Color, text string) {
			switch {
			case x+ui.Em(0.8)+ui.Width(text) > f.Right+ui.Em(0.5):
			case swatch == 0:
				x = canvas.Text(x, top, 0, ui.Muted, text)
			default:
				x = canvas.Key(x, top, swatch, text)
			}
		})
	})
}

// drawTimeAxis labels a live view back from now, and a held one by the history's time.
func (f field) drawTimeAxis(canvas ui.Canvas, live bool) {
	from, to := f.axis.Start.Seconds(), f.axis.End().Seconds()
	if live {
		from, to = from-to, 0
	}
	every := graphing.RoundUp((to - from) * float64(ui.Em(4.5)/f.Width()))
	decimals := max(-int(math.Floor(math.Log10(every)+1e-9)), 0)
	free := f.Left - ui.Em(2)
	for n := math.Ceil(from/every - 1e-9); n*every <= to+1e-9; n++ {
		x := min(float32(int(f.Left+f.Width()*float32((n*every-from)/(to-from)))), f.Right-1)
		text := strconv.FormatFloat(n*every, 'f', decimals, 64) + " s"
		switch {
		case live && n == 0:
			text = "now"
		case live:
			text = ui.Millis(1000 * n * every)
		case n == 0:
			text = "0 s"
		case n < 0:
			continue
		}
		half := ui.Width(text) / 2
		canvas.Fill(ui.Rect{Left: x, Top: f.Bottom, Right: x + 1, Bottom: f.Bottom + ui.Em(0.25)}, ui.Muted)
		if x = min(x, f.Right-half); x-half >= free {
			free = canvas.Text(x, f.Bottom+ui.Em(0.3), 0.5, ui.Muted, text) + ui.Em(0.4)
		}
	}
}

// chart is a field with a vertical scale.
type chart struct {
	field
	scale  graphing.Scale
	canvas ui.Canvas
	em     float32
	*scratch
}

// scratch is room to work in, kept from frame to frame.
type scratch struct {
	bars         []graphing.Bar
	first, other graphing.Series
	envelope     graphing.Series
	bends        []float64
}

// chart returns the part of the field under its title.
func (f field) chart(canvas ui.Canvas, scale graphing.Scale, room *scratch) chart {
	return f.chartUnder(ui.Em(titleHeight), canvas, scale, room)
}

func (f field) chartUnder(over float32, canvas ui.Canvas, scale graphing.Scale, room *scratch) chart {
	f.Top = min(f.Top+over, f.Bottom-1)
	return chart{f, scale, canvas, ui.Em(1), room}
}

// y returns the row of pixels that a value lies in.
func (c chart) y(value float64) float32 {
	return float32(math.Round(float64(c.Bottom) - 1 - c.scale.Height(value)*float64(c.Height()-1)))
}

// stroke is the thickness of a graph's line.
func (c chart) stroke() float32 { return c.columnWidth }

// noRow is far above any chart.
const noRow = -1000

// drawTicks leaves out the label that would run into one at the row taken.
func (c chart) drawTicks(format func(float64) string, whole bool, taken float32) {
	var buffer [16]float64
	ui.Small(func() {
		em := ui.Em(1)
		for _, value := range c.scale.AppendTicks(buffer[:0], float64(1.1*em/c.Height())) {
			if whole && value != math.Round(value) {
				continue
			}
			y, text := c.y(value), "0"
			if value != 0 {
				text = format(value)
			}
			c.canvas.Fill(c.column(0, c.columns, y, y+1), ui.Rule)
			if max(y-taken, taken-y) > 0.9*em {
				c.canvas.Text(c.Left-0.4*em, y-em/2, 1, ui.Muted, text)
			}
		}
	})
}

// fillColumns draws a bar in each column of a series that has a value.
func (c chart) fillColumns(series graphing.Series, color ui.Color, bar func(column int) graphing.Bar) {
	c.bars = c.bars[:0]
	for i, band := range series {
		if c.bars = append(c.bars, graphing.Bar{}); !band.Empty() {
			c.bars[i] = bar(i)
		}
	}
	graphing.Steady(c.bars)
	graphing.Tile(c.bars, func(first, limit int, rows graphing.Bar) {
		c.canvas.Fill(c.column(first, limit, rows.Top, rows.Bottom), color)
	})
}

// between returns the rows from one value to another.
func (c chart) between(a, b float32) graphing.Bar {
	if a == b {
		return graphing.Bar{}
	}
	return graphing.Bar{Top: c.y(float64(max(a, b))), Bottom: c.y(float64(min(a, b)))}
}

// drawLine joins up the greatest values of a series' columns.
func (c chart) drawLine(series graphing.Series, color ui.Color) {
	var last float32
	c.fillColumns(series, color, func(i int) graphing.Bar {
		y := c.y(float64(series[i].High))
		if i == 0 || series[i-1].Empty() {
			last = y
		}
		bar := graphing.Bar{Top: min(y, last) + 1 - c.stroke(), Bottom: max(y, last) + 1}
		last = y
		return bar
	})
}

// drawBand draws a line along a series' greatest values, and shades each column
// down to its least, unless that is only jitter: fill is dear in software GL.
func (c chart) drawBand(series graphing.Series, color ui.Color) {
	c.fillColumns(series, color.Faded(0.35), func(i int) graphing.Bar {
		if bar := c.between(series[i].Low, series[i].High); bar.Bottom-bar.Top > 2*c.stroke() {
			return bar
		}
		return graphing.Bar{}
	})
	c.drawLine(series, color)
}

// asBand makes a band of a series wherever it keeps swinging by a good part of a unit.
func (c chart) asBand(series graphing.Series, unit float64) graphing.Series {
	c.envelope = series.Envelope(float32(0.3*unit), c.envelope)
	return series
}

// follow calls draw for each straight piece of an edge on this scale, within the chart.
func (c chart) follow(e graphing.Edge, draw func(from, to ui.Point)) {
	if e = e.Within(float64(c.Left), float64(c.Right)); e.Empty() {
		return
	}
	from := ui.Point{X: float32(e.Left), Y: c.y(e.From)}
	c.bends = c.scale.AppendBends(c.bends[:0], e.From, e.To)
	for _, value := range c.bends {
		to := ui.Point{X: float32(e.Where(value)), Y: c.y(value)}
		draw(from, to)
		from = to
	}
}
