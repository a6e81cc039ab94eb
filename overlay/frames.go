package overlay

import (
	"math"
	"time"

	"github.com/stepscope/stepscope/overlay/internal/account"
	"github.com/stepscope/stepscope/overlay/internal/graphing"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// Each graph draws the narrow frames by column, and then the wide ones one by one.

// In font sizes.
const (
	stepWidth    = 0.55 // of a step's block in the sawtooth
	lowestBlock  = 0.25 // lower ones run together
	largestAlpha = 0.25 // the radius of its dot
)

func drawAccumulator(c chart, l *layer) {
	c.first = c.asBand(timeline.Series(c.first, l.Narrow, timeline.Filled), l.step())
	c.other = c.asBand(timeline.Series(c.other, l.Narrow, timeline.Left), l.step())
	for i := range c.first {
		c.first[i].Low = c.other[i].Low // the sawtooth runs between the two
	}
	filled, uncut := c.first, timeline.Series(c.other, l.Narrow, timeline.Uncut)
	for _, color := range append(ui.Guards[:], ui.Dropped) {
		if l.Flags&timeline.Dropped == 0 {
			break
		}
		c.fillColumns(uncut, color.Faded(0.8), func(i int) graphing.Bar {
			if uncut[i].High <= filled[i].High || cutColor(l.trace.At(l.Narrow[i].Longest).Dropped) != color {
				return graphing.Bar{}
			}
			return c.between(filled[i].High, uncut[i].High)
		})
	}
	c.drawBand(filled, ui.Accumulator)

	for _, i := range l.Wide {
		drawTooth(c, l.trace.At(i), l.CloseUp)
	}
}

func drawTooth(c chart, f timeline.Frame, closeUp bool) {
	tooth := timeline.ToothOf(f.Record)
	outline := tooth.Outline(c.place(f.Start()), c.place(f.Time), float64(stepWidth*c.em))
	zero, full := c.y(0), graphing.Ms(tooth.Filled)
	shade := func(from, to ui.Point) { c.canvas.Under(from, to, zero, ui.Accumulator.Faded(0.35)) }
	rise := func(from, to ui.Point) {
		shade(from, to)
		c.canvas.Line(from, to, 0.75*c.stroke(), ui.Accumulator)
	}

	c.follow(outline.Fill, rise)
	c.follow(graphing.Edge{Left: outline.Cut.Left, Right: outline.Cut.Right, From: full, To: full}, rise)
	c.follow(outline.Cut, func(from, to ui.Point) { c.canvas.Under(from, to, c.y(full), cutColor(f.Dropped).Faded(0.8)) })
	drawDrain(c, tooth, outline.Drain)

	if right := c.place(f.Time); right <= float64(c.Right) && f.Flags&timeline.Growing == 0 {
		drawToothEnd(c, tooth, unrunColor(f.Dropped), c.pixel(right), closeUp && c.cell(f).Width() >= c.em/2)
	}
	labelCut(c, tooth, cutColor(f.Dropped), outline.Cut.Within(float64(c.Left), float64(c.Right)))
}

// drawToothEnd draws the steps that were dropped unrun. Given room, it also marks
// off the frame, and what it left over with the dot that alpha has.
func drawToothEnd(c chart, tooth timeline.Tooth, unrun ui.Color, x float32, roomy bool) {
	left := c.y(graphing.Ms(tooth.Left))
	if tooth.Stepped > tooth.Left {
		c.canvas.Fill(ui.Rect{Left: max(x-2*c.stroke(), c.Left), Top: c.y(graphing.Ms(tooth.Stepped)), Right: x, Bottom: left}, unrun)
	}
	if roomy {
		c.canvas.Fill(ui.Rect{Left: x - 1, Top: left, Right: x, Bottom: c.y(0)}, ui.Backing)
		c.canvas.Dot(ui.Point{X: x, Y: left}, 0.2*c.em, ui.Alpha)
	}
}

// labelCut says how much a guard cut off, over the slope, if that is large enough.
func labelCut(c chart, tooth timeline.Tooth, color ui.Color, cut graphing.Edge) {
	top, bottom := c.y(cut.To), c.y(graphing.Ms(tooth.Filled))
	if cut.Right-cut.Left < float64(2*c.em) || bottom-top < 1.2*c.em {
		return
	}
	ui.Small(func() {
		text := "dropped " + ui.Time(tooth.Uncut-tooth.Filled)
		if x := float32(cut.Right - (cut.Right-cut.Left)*float64(c.em/(bottom-top))); x-ui.Width(text) > c.Left {
			c.canvas.Text(x, top, 1, color, text)
		}
	})
}

// drawDrain draws the steps as a stair of blocks, each one step high. Where
// there are more steps than pixels, a block stands for several.
func drawDrain(c chart, tooth timeline.Tooth, drain graphing.Edge) {
	if tooth.Steps == 0 || drain.Empty() {
		return
	}
	blocks := min(tooth.Steps, int(min(drain.Right-drain.Left, float64(c.Width())))+1)
	each, zero := (drain.Right-drain.Left)/float64(blocks), c.y(0)
	for i := range blocks {
		from, to := drain.Left+float64(i)*each, drain.Left+float64(i+1)*each
		if to <= float64(c.Left) || from >= float64(c.Right) {
			continue
		}
		block := ui.Rect{Left: c.pixel(from), Top: c.y(drain.At(from)), Right: c.pixel(to), Bottom: c.y(drain.At(to))}
		c.canvas.Fill(ui.Rect{Left: block.Left, Top: block.Bottom, Right: block.Right, Bottom: zero}, ui.Accumulator.Faded(0.35))
		block.Left, block.Bottom = max(min(block.Left, block.Right-c.stroke()), c.Left), max(block.Bottom, block.Top+1)
		c.canvas.Fill(block, ui.Steps)
	}
}

// cell returns the box of a wide frame, with a gap to tell it from the next.
func (c chart) cell(f timeline.Frame) ui.Rect {
	r := c.stretch(f.Start(), f.Time)
	if r.Width() > 2 && r.Right < c.Right {
		r.Right--
	}
	return r
}

// stack is a wide frame's block, filled from the bottom up. Its parts keep their
// true shares of it, whatever the scale.
type stack struct {
	chart
	cell        ui.Rect
	total, used float64
}

func (c chart) stack(f timeline.Frame, total float64) stack {
	cell := c.cell(f)
	cell.Top, cell.Bottom = c.y(total), c.y(0)
	return stack{chart: c, cell: cell, total: total}
}

// add fills a part, cut into so many equal blocks if they could be told apart.
func (s *stack) add(amount float64, blocks int, color ui.Color) {
	if amount <= 0 {
		return
	}
	row := func(value float64) float32 {
		return s.cell.Bottom - float32(math.Round(value/s.total*float64(s.cell.Height())))
	}
	if (row(s.used)-row(s.used+amount))/float32(blocks) < lowestBlock*s.em || s.cell.Width() < 2*s.stroke() {
		blocks = 1
	}
	for i := range blocks {
		block := s.cell
		block.Bottom = row(s.used)
		s.used += amount / float64(blocks)
		if block.Top = row(s.used); i > 0 {
			block.Bottom--
		}
		s.canvas.Fill(block, color)
	}
}

// finish draws the top edge, which shows even where the block has no height.
func (s *stack) finish(color ui.Color) {
	s.canvas.Fill(ui.Rect{Left: s.cell.Left, Top: s.cell.Top + 1 - s.stroke(), Right: s.cell.Right, Bottom: s.cell.Top + 1}, color)
}

func drawSteps(c chart, l *layer) {
	c.first = timeline.Series(c.first, l.Narrow, timeline.Steps)
	c.drawBand(c.asBand(c.first, 1), ui.Steps)

	for _, i := range l.Wide {
		f, pending := l.trace.At(i), l.trace.Pending(i)
		if f.Flags&timeline.Growing == 0 {
			block := c.stack(f, float64(f.Steps))
			block.add(float64(f.Steps-pending), f.Steps-pending, ui.Steps.Faded(0.7))
			block.add(float64(pending), pending, ui.Steps.Faded(0.2))
			block.finish(ui.Steps)
		}
	}
}

func drawAlpha(c chart, l *layer) {
	c.first = timeline.Series(c.first, l.Narrow, timeline.Alpha)
	band := c.asBand(c.first, 1)
	for _, thin := range [...]bool{false, true} { // a thin band is a line, and as bright as one
		color := ui.Alpha.Faded(0.45)
		if thin {
			color = ui.Alpha
		}
		c.fillColumns(band, color, func(i int) graphing.Bar {
			if thin != (band[i].High-band[i].Low < 0.25) {
				return graphing.Bar{}
			}
			return graphing.Bar{Top: c.y(float64(band[i].High)) + 1 - c.stroke(), Bottom: c.y(float64(band[i].Low)) + 1}
		})
	}

	for _, i := range l.Wide {
		if f := l.trace.At(i); f.Flags&timeline.Growing == 0 {
			cell := c.cell(f)
			radius := max(min(cell.Width()/3, largestAlpha*c.em), 0.75*c.stroke())
			c.canvas.Dot(ui.Point{X: (cell.Left + cell.Right) / 2, Y: c.y(f.Alpha)}, radius, ui.Alpha)
		}
	}
}

// drawFrameTime splits a wide frame by what took its time.
func drawFrameTime(c chart, l *layer) {
	c.first = timeline.Series(c.first, l.Narrow, timeline.FrameTime)
	c.drawBand(c.first, ui.FrameTime)

	for _, i := range l.Wide {
		f := l.trace.At(i)
		block, spent := c.stack(f, graphing.Ms(f.Real)), account.SpentIn(f)
		if spent.Steps > 0 {
			block.add(graphing.Ms(spent.Steps), max(f.Previous.Steps-l.trace.Pending(i-1), 1), ui.Steps.Faded(0.55))
		}
		block.add(graphing.Ms(spent.Stall), 1, ui.Stall.Faded(0.7))
		block.add(graphing.Ms(spent.Rest), 1, ui.FrameTime.Faded(0.45))
		block.finish(ui.FrameTime)
	}
}

func frameTimeKeys(l *layer, add func(ui.Color, string)) {
	var all account.Spent
	for _, i := range l.Wide {
		spent := account.SpentIn(l.trace.At(i))
		all.Steps, all.Stall, all.Rest = all.Steps+spent.Steps, all.Stall+spent.Stall, all.Rest+spent.Rest
	}
	visible := func(part time.Duration) bool { return part > (all.Steps+all.Stall+all.Rest)/50 }
	if visible(all.Steps) {
		add(ui.Steps.Faded(0.7), "stepping")
	}
	if visible(all.Stall) {
		add(ui.Stall, "stalled")
	}
	if visible(all.Rest) {
		add(ui.FrameTime.Faded(0.6), "drawing, waiting")
	}
}

// drawLag stacks what the game owes on what it will never make up.
func drawLag(c chart, l *layer) {
	adjusted, dropped, total := l.lag.Adjusted, l.lag.Dropped, l.lag.Total
	c.fillColumns(total, ui.Adjusted.Faded(0.6), func(i int) graphing.Bar { return c.between(0, adjusted[i].High) })
	c.fillColumns(total, ui.Dropped.Faded(0.7), func(i int) graphing.Bar { return c.between(adjusted[i].High, dropped[i].High) })
	c.first = append(c.first[:0], total...)
	if !l.CloseUp {
		c.asBand(c.first, l.step())
	}
	c.fillColumns(total, ui.Accumulator.Faded(0.7), func(i int) graphing.Bar {
		bar := graphing.Bar{Top: c.y(float64(c.first[i].High)), Bottom: c.y(float64(dropped[i].High))}
		bar.Top = min(bar.Top, bar.Bottom-1)
		return bar
	})
}

func lagKeys(l *layer, add func(ui.Color, string)) {
	add(ui.Accumulator, "owed")
	if l.Flags&timeline.Dropped != 0 {
		add(ui.Dropped, "dropped")
	}
	switch adjusted := l.lag.Adjusted.Range(); {
	case adjusted.Empty() || max(adjusted.High, -adjusted.Low) < 1:
	case l.Flags&timeline.Smoothed == 0:
		add(ui.Adjusted, "snapped")
	case adjusted.High < -adjusted.Low:
		add(ui.Adjusted, "invented")
	default:
		add(ui.Adjusted, "smoothed")
	}
}
