package overlay

import (
	"strconv"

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

	stepsUnknown, animationUnknown bool

	live, recent layer // on each time base
	curves       []compared
	whole        timeline.Columns // for the overview
	spread       timeline.Spread
	pins         []float32 // where the marks in view lie
	watch        string    // the name of the first value to graph
	dragged      float32   // how far the pointer has panned since it was pressed

	scratch scratch
	labels  labels
}

func newScope() *scope { return &scope{Scope: timeline.NewScope()} }

// update takes in the view's new frames. The trigger needs it even while nothing is drawn.
func (s *scope) update(v *View) {
	s.input = timeline.Input{History: v.History, Finished: v.Finished, Marks: v.Marks, Underway: timeline.Underway(v.Underway)}
	s.Update(s.input)
	if trace := s.Trace(); trace != s.live.trace { // let go of the old frames, drawn or not
		s.live.trace, s.recent.trace, s.spread = trace, trace, timeline.Spread{}
	}
	s.stepsUnknown, s.animationUnknown = v.StepsUnknown, v.StepsUnknown || v.AnimationUnknown
	s.followCurves(v)
}

func (s *scope) inView(h *history.History, most int) []history.Record {
	s.input.History, s.input.Underway = h, timeline.Underway{}
	s.Update(s.input)
	trace := s.Trace()
	first, limit := trace.Between(s.End()-s.Span(), s.End())
	first = max(first, limit-max(most, 0))
	records := make([]history.Record, 0, limit-first)
	for i := first; i < limit; i++ {
		records = append(records, *trace.At(i).Record)
	}
	return records
}

// In font sizes.
const (
	lowestGraph  = 4.2 // with its title; watched values take only the room that leaves the others this
	twoTimeBases = 23  // the least width that holds both
	footLine     = 1.7
)

// draw fills the current window, which is large if it is all that there is.
func (s *scope) draw(v *View, p *panel, large bool) {
	graphs := graphsOf(v, large)
	var watches []Watch
	if v.Graphs != CompareGraphs {
		const chrome = 2 + marksHeight + axisHeight + footLine
		watches = s.watchesShown(v.Watches, (int((imgui.WindowHeight()/ui.Em(1)-chrome)/lowestGraph)-len(graphs))/2)
	}
	s.drawControls(v, p, len(watches) > 0 && len(watches) < len(v.Watches))
	histogram := len(watches) == 0 && len(graphs) > len(mainGraphs)+1
	for _, w := range watches {
		graphs = append(graphs, w.graphs()...)
	}

	at, space := imgui.CursorScreenPos(), imgui.ContentRegionAvail()
	area := ui.Rect{Left: at.X, Top: at.Y, Right: at.X + space.X, Bottom: at.Y + space.Y}
	if area.Width() < ui.Em(12) || area.Height() < ui.Em(8) {
		return
	}
	s.drawFoot(v, p, &area, v.Graphs == TimingGraphs || large)
	if v.Graphs == CompareGraphs {
		area.Top = s.drawLegend(v.Curves, area)
	}
	area.Top += ui.Em(marksHeight)
	if v.Graphs == CompareGraphs || area.Width() < ui.Em(twoTimeBases) {
		s.sweep(area, recentFrames) // the titles still read its last frame
	} else {
		s.drawRecent(p, cutRecent(&area, recentShare), graphs, histogram)
	}
	s.drawGraphs(v, p, fieldOf(area), graphs)
}

// drawFoot takes room under the graphs for what the loop's time goes on. While
// the view is held, the way about the history takes the last line.
func (s *scope) drawFoot(v *View, p *panel, area *ui.Rect, withSplit bool) {
	foot := *area
	area.Bottom -= ui.Em(footLine)
	foot.Top = area.Bottom + ui.Em(0.5)
	switch {
	case s.Held():
		s.drawOverview(p, fieldOf(foot))
	case !v.StepsUnknown:
		drawBudget(ui.WindowCanvas(), v.History, foot)
	}
	// With no world the split is the window's own, and would be taken for the loop's.
	if height := ui.Em(splitHeight); withSplit && !v.NoWorld && area.Height() > 7*height {
		foot.Top, foot.Bottom = area.Bottom-height, area.Bottom
		area.Bottom = foot.Top
		drawSplit(ui.WindowCanvas(), v, foot)
	}
}

// drawGraphs stacks graphs over one time axis.
func (s *scope) drawGraphs(v *View, p *panel, f field, graphs []*graph) {
	f.axis = s.Axis(f.columns)
	s.live.gather(s.Trace(), f.axis)
	s.gatherCurves(v.Curves, p.pointedRow, f.axis)

	canvas := ui.WindowCanvas()
	hovered := s.followPointer(p, f)
	shown, whose := s.titleFrame(hovered)
	f.drawTimeAxis(canvas, !s.Held())
	s.drawMarks(canvas, f)

	for i, cell := range f.stack(graphs, ui.Em(titleHeight)) {
		g := graphs[i]
		s.highlight(canvas, cell, s.Selected)
		s.highlight(canvas, cell, hovered)
		if s.graphs == CompareGraphs {
			s.drawCompared(canvas, g, cell, p.pointedRow)
			continue
		}
		c := cell.chart(canvas, g.scale(s.mode, &s.live, g.values(&s.live)), &s.scratch)
		g.drawTitle(canvas, cell, &s.live, shown, whose)
		s.drawPins(c)
		g.drawPlot(c, &s.live, true)
	}
	if hovered != timeline.None && hovered != s.Selected {
		s.describeFrame(hovered, "Click for its account. Wheel zooms, drag pans.")
	}
}

// titleFrame returns the frame whose values head the graphs, and words for it.
// Live, that is the last of a sweep, so that they hold still for long enough to read.
func (s *scope) titleFrame(hovered int) (f timeline.Frame, whose string) {
	index := s.Selected
	if hovered != timeline.None {
		index = hovered
	}
	switch {
	case index != timeline.None:
		f = s.Trace().At(index)
	case s.graphs == CompareGraphs || s.Trace().Empty():
		return f, ""
	case !s.Held():
		f, _ = s.recent.latest()
		return f, "last frame"
	default:
		f, _ = s.live.latest()
	}
	if f.Flags&timeline.Growing != 0 {
		return f, "so far"
	}
	return f, "frame " + strconv.FormatInt(f.Number, 10)
}

// highlight shades a frame's time behind a graph, and not its title.
func (s *scope) highlight(canvas ui.Canvas, f field, index int) {
	if index == timeline.None {
		return
	}
	f.Top += ui.Em(titleHeight)
	frame := s.Trace().At(index)
	box := f.stretch(frame.Start(), frame.Time)
	switch {
	case frame.Time <= f.axis.Start || frame.Start() >= f.axis.End():
	case box.Width() < 2*f.columnWidth:
		canvas.Fill(box, ui.Ink.Faded(0.5))
	default:
		canvas.Fill(box, ui.Ink.Faded(0.09))
	}
}
