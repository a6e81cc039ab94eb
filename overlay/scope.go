package overlay

import (
	"math"
	"sort"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/plot"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

const (
	shortestSpan = 2 * time.Second
	defaultSpan  = 10 * time.Second
	longestSpan  = 60 * time.Second
)

// scope is the column of graphs, and the stretch of time that they share.
type scope struct {
	span     time.Duration
	frozen   bool
	snapshot snapshot      // the frames at the moment of freezing
	back     time.Duration // how far the frozen view is dragged into the past

	columns   columns
	bars      bars
	histogram plot.Histogram
	times     []float64
	curve     plot.Series
}

// frames is live history or a snapshot of it.
type frames interface {
	Len() int
	At(i int) *history.Record
}

type snapshot []history.Record

func (s snapshot) Len() int                 { return len(s) }
func (s snapshot) At(i int) *history.Record { return &s[i] }

// view is the frames [first, limit) that lie in the span before end.
type view struct {
	frames
	first, limit int
	end          time.Duration
}

func (s *scope) view(live *history.History) view {
	v := view{frames: live}
	if s.frozen {
		v.frames = s.snapshot
	}
	if v.Len() == 0 {
		return v
	}
	v.end = v.At(v.Len()-1).Time - s.back
	v.first = sort.Search(v.Len(), func(i int) bool { return v.At(i).Time > v.end-s.span })
	v.limit = max(v.first, sort.Search(v.Len(), func(i int) bool { return v.At(i).Time-v.At(i).Real >= v.end }))
	return v
}

func (s *scope) inView(live *history.History) []history.Record {
	v := s.view(live)
	records := make([]history.Record, 0, v.limit-v.first)
	for i := v.first; i < v.limit; i++ {
		records = append(records, *v.At(i))
	}
	return records
}

func (s *scope) freeze(frozen bool, live *history.History) {
	s.frozen, s.back, s.snapshot = frozen, 0, nil
	if frozen {
		s.snapshot = live.AppendFrom(nil, live.IndexAfter(live.Totals().Real-longestSpan))
	}
}

// draw picks out one of the view's curves, unless pointed is negative.
func (s *scope) draw(v *View, pointed int) {
	s.drawControls(v.History)

	at, space := imgui.CursorScreenPos(), imgui.ContentRegionAvail()
	area := ui.Rect{Left: at.X, Top: at.Y, Right: at.X + space.X, Bottom: at.Y + space.Y}
	if footer := ui.Em(splitHeight); space.Y > 4*footer {
		area.Bottom -= footer
		drawSplit(v, ui.Rect{Left: area.Left, Top: area.Bottom, Right: area.Right, Bottom: area.Bottom + footer})
	}
	if area.Width() < ui.Em(6) || area.Height() < ui.Em(6) {
		return
	}

	switch v.Graphs {
	case StutterGraphs:
		lower := area
		area.Bottom -= float32(int(area.Height() / 4))
		lower.Top = area.Bottom
		s.drawGraphs(v.History, area, stutterGraphs)
		s.drawHistogram(s.view(v.History), lower)
	case CompareGraphs:
		upper := area
		area.Top += float32(int(area.Height() * 0.65))
		upper.Bottom = area.Top
		s.drawCurves(v.Curves, pointed, upper)
		s.drawGraphs(v.History, area, liveGraphs)
	default:
		s.drawGraphs(v.History, area, loopGraphs)
	}
}

func (s *scope) drawControls(live *history.History) {
	right := imgui.CursorScreenPos().X + imgui.ContentRegionAvail().X
	if frozen := s.frozen; imgui.Checkbox("Freeze", &frozen) {
		s.freeze(frozen, live)
	}
	ui.Tip("Holds the graphs still while the loop runs on. Drag them to look further back.")

	imgui.SameLineV(0, ui.Em(0.8))
	imgui.SetNextItemWidth(ui.Em(7))
	seconds := float32(s.span.Seconds())
	const flags = imgui.SliderFlagsLogarithmic | imgui.SliderFlagsAlwaysClamp
	if imgui.SliderFloatV("##span", &seconds, float32(shortestSpan.Seconds()), float32(longestSpan.Seconds()), "last %.0f s", flags) {
		s.zoom(float64(seconds))
	}
	ui.Tip("How much time the graphs show. The mouse wheel over them changes it too.")

	if row := ui.ItemRect(); right-row.Right > ui.Em(16) {
		canvas, top := ui.WindowCanvas(), row.Top+imgui.CurrentStyle().FramePadding().Y
		x := canvas.Key(right-ui.Em(15), top, ui.Guard, "guard acted")
		x = canvas.Key(x, top, ui.Injected, "stall")
		canvas.Key(x, top, ui.Edit, "edit")
	}
}

func (s *scope) zoom(seconds float64) {
	if !math.IsNaN(seconds) {
		s.span = time.Duration(min(max(seconds, shortestSpan.Seconds()), longestSpan.Seconds()) * float64(time.Second))
		s.pan(0)
	}
}

func (s *scope) pan(by time.Duration) {
	var most time.Duration
	if n := len(s.snapshot); s.frozen && n > 0 {
		most = max(s.snapshot[n-1].Time-s.snapshot[0].Time+s.snapshot[0].Real-s.span, 0)
	}
	s.back = min(max(s.back+by, 0), most)
}

// drawGraphs stacks graphs over one time axis.
func (s *scope) drawGraphs(live *history.History, area ui.Rect, graphs []graph) {
	v := s.view(live)
	field := fieldOf(area)
	field.Top += ui.Em(markHeight)
	s.columns.gather(v, plot.NewAxis(v.end, s.span, field.columns), graphs)

	shown := v.limit - 1
	column, hovered := s.interact(live, field)
	if hovered && s.columns.worst[column] >= 0 {
		shown = s.columns.worst[column]
	} else {
		hovered = false
	}
	record := &history.Record{}
	if shown >= v.first {
		record = v.At(shown)
	}

	canvas := ui.WindowCanvas()
	drawTimeAxis(canvas, field, -s.back-s.span, s.span)
	s.columns.drawMarks(canvas, field)
	each := float32(int(field.Height() / float32(len(graphs))))
	for i, g := range graphs {
		cell := field
		cell.Bottom = field.Bottom - each*float32(len(graphs)-1-i)
		cell.Top = cell.Bottom - each
		g.draw(canvas, &s.bars, cell, s.columns.series[i], record, s.columns.shortest)
	}
	if hovered {
		canvas.Fill(field.column(column, column+1, field.Top, field.Bottom), ui.Ink.Faded(0.45))
		describeFrame(record)
	}
}

// interact zooms and pans, and returns the column under the pointer.
func (s *scope) interact(live *history.History, f field) (column int, hovered bool) {
	imgui.SetCursorScreenPos(imgui.NewVec2(f.Left, f.Top))
	imgui.InvisibleButton("graphs", imgui.NewVec2(max(f.Width(), 1), max(f.Height(), 1)))
	io := imgui.CurrentIO()
	if imgui.IsItemActive() && imgui.IsMouseDragging(imgui.MouseButtonLeft) {
		if !s.frozen {
			s.freeze(true, live)
		}
		s.pan(time.Duration(float64(io.MouseDelta().X/f.Width()) * float64(s.span)))
		return 0, false
	}
	if !imgui.IsItemHovered() {
		return 0, false
	}
	if wheel := io.MouseWheel(); wheel != 0 {
		s.zoom(math.Round(s.span.Seconds()*math.Pow(0.8, float64(wheel)) - float64(wheel)/2))
	}
	return min(max(int((imgui.MousePos().X-f.Left)/f.columnWidth), 0), f.columns-1), true
}
