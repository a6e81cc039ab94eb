package overlay

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/graphing"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// scope is the graphs, and the stretch of time that they share.
type scope struct {
	timeline.Scope
	input  timeline.Input // the latest
	graphs Graphs
	mode   graphing.Mode

	live       layer
	curves     []compared
	whole      timeline.Columns // for the overview
	spread     timeline.Spread
	selectedAt float32 // where the selected frame ends
	dragged    float32 // how far the pointer has panned since it was pressed

	scratch scratch
	labels  labels
}

// update takes in the view's new frames. The trigger needs it even while nothing is drawn.
func (s *scope) update(v *View) {
	marks := s.input.Marks[:0]
	for _, m := range v.Marks {
		marks = append(marks, timeline.Mark(m))
	}
	s.input = timeline.Input{History: v.History, Finished: v.Finished, Marks: marks, Underway: timeline.Underway(v.Underway)}
	s.Update(s.input)
	if trace := s.Trace(); trace != s.live.trace { // let go of the old frames, drawn or not
		s.live.trace, s.spread = trace, timeline.Spread{}
	}
	s.followCurves(v)
}

func (s *scope) inView(h *history.History) []history.Record {
	s.input.History, s.input.Underway = h, timeline.Underway{}
	s.Update(s.input)
	trace := s.Trace()
	first, limit := trace.Between(s.End()-s.Span(), s.End())
	records := make([]history.Record, 0, limit-first)
	for i := first; i < limit; i++ {
		records = append(records, *trace.At(i).Record)
	}
	return records
}

// draw fills the current window. The split goes aside, or if that is empty, under the graphs.
func (s *scope) draw(v *View, p *panel, aside image.Rectangle) {
	s.drawControls(v, p)

	at, space := imgui.CursorScreenPos(), imgui.ContentRegionAvail()
	area := ui.Rect{Left: at.X, Top: at.Y, Right: at.X + space.X, Bottom: at.Y + space.Y}
	switch height := ui.Em(splitHeight); {
	case v.Finished: // nothing is being spent
	case !aside.Empty():
		drawSplit(ui.BackCanvas(), v, box(aside.Inset(int(ui.Em(0.7)))))
	case space.Y > 4*height:
		area.Bottom -= height
		drawSplit(ui.WindowCanvas(), v, ui.Rect{Left: area.Left, Top: area.Bottom, Right: area.Right, Bottom: area.Bottom + height})
	}
	if area.Width() < ui.Em(6) || area.Height() < ui.Em(8) {
		return
	}

	s.drawOverview(p, fieldOf(area))
	area.Top += ui.Em(overviewHeight + 0.2 + marksHeight)
	lower := area
	if v.Graphs == StutterGraphs {
		area.Bottom -= float32(int(area.Height() / 4))
		lower.Top = area.Bottom
	}
	s.drawGraphs(v, p, fieldOf(area))
	if v.Graphs == StutterGraphs {
		s.drawHistogram(lower)
	}
}

// drawGraphs stacks graphs over one time axis.
func (s *scope) drawGraphs(v *View, p *panel, f field) {
	f.axis = s.Axis(f.columns)
	s.live.gather(s.Trace(), f.axis)
	s.gatherCurves(v.Curves, p.pointedRow, f.axis)

	canvas, trace := ui.WindowCanvas(), s.Trace()
	s.drawAxesButton(p, canvas, f)
	hovered := s.followPointer(p, f)
	shown, _ := s.live.latest()
	if growing, found := trace.Growing(); found && !s.Held() {
		shown = growing
	}
	for _, index := range [...]int{s.Selected, hovered} {
		if index != timeline.None {
			shown = trace.At(index)
			s.highlight(canvas, f, index)
		}
	}
	f.drawTimeAxis(canvas, !s.Held())
	s.drawMarks(canvas, f)

	graphs, known := graphSets[v.Graphs]
	if !known {
		graphs = graphSets[LoopGraphs]
	}
	var total, above float32
	for _, g := range graphs {
		total += g.height
	}
	title, cell := ui.Em(titleHeight), f
	cell.Bottom = f.Top
	for i, g := range graphs {
		above += g.height
		titles := title * float32(len(graphs))
		cell.Top, cell.Bottom = cell.Bottom, f.Top+title*float32(i+1)+float32(int((f.Height()-titles)*above/total))
		s.drawGraph(g, cell, shown, p.pointedRow)
	}
	if hovered != timeline.None {
		s.describeFrame(hovered)
	}
}

func (s *scope) drawGraph(g *graph, cell field, shown timeline.Frame, pointedRow int) {
	canvas := ui.WindowCanvas()
	if s.graphs == CompareGraphs {
		s.drawCompared(canvas, g, cell, pointedRow)
		return
	}
	c := cell.chart(canvas, g.scale(s.mode, &s.live, g.values(&s.live)), &s.scratch)
	g.drawTitle(canvas, cell, &s.live, shown)
	g.drawAxis(c, &s.live)
	g.draw(c, &s.live)
	g.drawLimits(c, &s.live)
}

// highlight shades a frame's time behind all the graphs.
func (s *scope) highlight(canvas ui.Canvas, f field, index int) {
	frame := s.Trace().At(index)
	box := f.stretch(frame.Start(), frame.Time)
	if index == s.Selected {
		s.selectedAt = box.Right
	}
	switch {
	case frame.Time <= f.axis.Start || frame.Start() >= f.axis.End():
	case box.Width() < 2*f.columnWidth:
		canvas.Fill(box, ui.Ink.Faded(0.5))
	default:
		canvas.Fill(box, ui.Ink.Faded(0.09))
	}
}
