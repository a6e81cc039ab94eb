package overlay

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/graphing"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// In font sizes.
const (
	narrowestVerdict = 14
	sideGutter       = 6.4 // holds each graph's name as well as its scale
	sideGap          = 0.7 // between graphs
	sideTabHeight    = 1.5
	roomySide        = 38 // wide enough for the second time base
)

const (
	sideRecentFrames = 8
	sideRecentShare  = 0.28
)

// pair is the graphs of two loops, which share every axis.
type pair [2]*scope

func newPair() pair { return pair{newScope(), newScope()} }

func (ss pair) update(v *View) {
	for i, side := range v.Sides {
		ss[i].update(&View{History: side.History, Underway: side.Underway})
	}
}

// do carries out the actions that mean the same on both sides.
func (ss pair) do(action Action) {
	switch action {
	case ToggleFreeze, ToggleCloseUp, ShowAll, ZoomIn, ZoomOut:
		ss[0].do(action)
		ss[1].Match(&ss[0].Scope)
	default:
	}
}

// draw fills the current window, which lies over both worlds.
func (ss pair) draw(v *View, p *panel, l layout, mode graphing.Mode) {
	var areas [2]ui.Rect
	for i, side := range v.Sides {
		imgui.PushIDInt(int32(i))
		area, world := box(l.sides[i]), box(l.sideWorlds[i])
		if !l.panel.Empty() {
			area.Bottom -= ui.Em(sideTabHeight)
			side.drawTab(p, ui.Rect{Left: area.Left, Top: area.Bottom, Right: area.Right, Bottom: area.Bottom + ui.Em(sideTabHeight)})
		}
		if area.Right -= ui.Em(0.8); ss[i].Held() && !l.panel.Empty() {
			ui.WindowCanvas().Text(area.Right, area.Bottom+ui.Em(0.2), 1, ui.Accent, "Frozen")
		}
		side.drawHead(p, world, area.Right, max(v.Sides[0].Behind, v.Sides[1].Behind))
		area.Top = world.Bottom + ui.Em(0.3+marksHeight)
		areas[i] = area
		imgui.PopID()
	}
	if areas[0].Width() > ui.Em(12) && areas[0].Height() > ui.Em(4) {
		ss.drawGraphs(v, p, areas, mode)
	}
}

// drawTab joins the side that is being edited to the controls under it.
func (s Side) drawTab(p *panel, area ui.Rect) {
	canvas := ui.WindowCanvas()
	canvas.Fill(ui.Rect{Left: area.Left, Top: area.Bottom - 2, Right: area.Right, Bottom: area.Bottom}, ui.Chosen)
	area.Left, area.Right, area.Bottom = area.Left+ui.Em(0.7), area.Right-ui.Em(0.7), area.Bottom-2
	if p.hotspot(s.ID+" tab", area) {
		p.send(s.ID, "")
	}
	face, ink, text := ui.Strip, ui.Muted, "Click to edit: "
	if s.Edited {
		face, ink, text = ui.Chosen, ui.Ink, "The controls edit: "
	} else if imgui.IsItemHovered() {
		face, ink = ui.Raised, ui.Ink
	}
	text = ui.Fit(text+s.Label, area.Width()-ui.Em(1.6))
	area.Right = area.Left + ui.Width(text) + ui.Em(1.6)
	canvas.Fill(area, face)
	canvas.Text(area.Left+ui.Em(0.8), area.Top+ui.Em(0.2), 0, ink, text)
}

// drawHead writes beside the world: whose it is, its verdict, and how far behind it is.
func (s Side) drawHead(p *panel, world ui.Rect, right float32, mostBehind time.Duration) {
	canvas := ui.WindowCanvas()
	if p.hotspot(s.ID, ui.Rect{Left: world.Left, Top: world.Top, Right: right, Bottom: world.Bottom}) {
		p.send(s.ID, "")
	}
	ui.Tip(s.Tip)
	if s.Edited {
		canvas.Outline(world.Inset(-1), ui.Accent)
		canvas.Outline(world.Inset(-2), ui.Accent)
	}

	r := recentRates(s.History)
	text := ui.Rect{Left: world.Right + ui.Em(0.8), Top: world.Top, Right: right, Bottom: world.Bottom - ui.Em(markerHeight)}
	drawMarker(canvas, ui.Rect{Left: text.Left, Top: text.Bottom, Right: right, Bottom: world.Bottom}, s.Behind, mostBehind, s.ordinaryLag(r))

	var size float32 = 0.93
	if text.Height() > ui.Em(9) {
		size = 1.15
	}
	verdict := s.verdict()
	ui.Bold(size*1.1, func() { text.Top = canvas.Paragraph(text, ui.Ink, ui.Fit(s.Label, text.Width())) + ui.Em(0.25) })
	ui.Bold(size, func() { text.Top = canvas.Paragraph(text, verdict.color, verdict.sentence) + ui.Em(0.2) })

	// The figures keep to the foot, so that they hold still as the verdict changes.
	figures := r.perSecond(r.frames) + " fps, " + r.perSecond(r.steps) + " steps/s"
	if span := r.describeSpan() + ": "; text.Width() > ui.Em(16.5) {
		figures = span + figures
	}
	text.Top = canvas.Paragraph(text, verdict.color, verdict.also)
	if top := text.Bottom - ui.Em(2.6); top >= text.Top {
		canvas.Text(text.Left, top, 0, ui.Muted, figures+"\n"+ui.Time(s.Dropped)+" dropped in all")
	} else if top := text.Bottom - ui.Em(1); top >= text.Top {
		canvas.Text(text.Left, top, 0, ui.Muted, ui.Fit(figures, text.Width()))
	}
}

// ordinaryLag is how old the world on screen may be in a loop that has lost no time:
// one frame to draw it, one to show it, and the part of a step that was left over.
func (s Side) ordinaryLag(r rates) time.Duration {
	if r.frames == 0 || s.History.Diagnose().Verdict != history.KeepingUp {
		return inTime
	}
	return max(2*r.span/time.Duration(r.frames)+s.History.At(s.History.Len()-1).Step, inTime)
}

func (ss pair) drawGraphs(v *View, p *panel, areas [2]ui.Rect, mode graphing.Mode) {
	graphs := mainGraphs
	if v.Graphs == StutterGraphs {
		graphs = append(slices.Clip(graphs), &animationErrorGraph)
	}
	canvas, roomy := ui.WindowCanvas(), areas[0].Width() > ui.Em(roomySide)
	var fields, recent [2]field
	for i, s := range ss {
		if roomy {
			recent[i] = s.sweep(cutRecent(&areas[i], sideRecentShare), sideRecentFrames)
			ui.Small(func() {
				canvas.Text(recent[i].Right, recent[i].Top-ui.Em(marksHeight+0.1), 1, ui.Muted, fmt.Sprintf("the last %d frames", sideRecentFrames))
			})
			recent[i].drawSpan(canvas)
		}
		f := fieldWith(areas[i], sideGutter)
		f.axis = graphing.NewAxis(max(ss[0].End(), ss[1].End()), ss[0].Span(), f.columns)
		s.live.gather(s.Trace(), f.axis)
		f.drawTimeAxis(canvas, !s.Held())
		s.drawMarks(canvas, f)
		ss.followPointer(p, i, f)
		fields[i] = f
	}

	for i, s := range ss {
		for row, cell := range fields[i].stack(graphs, ui.Em(sideGap)) {
			g := graphs[row]
			c := cell.chartUnder(ui.Em(sideGap), canvas, g.sharedScale(mode, &ss[0].live, &ss[1].live), &s.scratch)
			s.drawPins(c)
			g.drawCompact(c, &s.live, true)
			if roomy {
				c.field = recent[i]
				c.Top, c.Bottom, c.scale = cell.Top+ui.Em(sideGap), cell.Bottom, g.sharedScale(mode, &ss[0].recent, &ss[1].recent)
				g.drawCompact(c, &s.recent, false)
			}
		}
	}
}

// followPointer describes the frame under the pointer, and zooms both sides by the wheel.
func (ss pair) followPointer(p *panel, side int, f field) {
	if p.hotspot("graphs "+strconv.Itoa(side+1), f.Rect); !imgui.IsItemHovered() {
		return
	}
	s, io := ss[side], imgui.CurrentIO()
	if index, found := s.live.Pick(s.Trace(), float64((io.MousePos().X-f.Left)/f.columnWidth)); found {
		s.describeFrame(index, "The wheel zooms.")
	}
	if wheel := io.MouseWheel(); wheel > 0 {
		ss.do(ZoomIn)
	} else if wheel < 0 {
		ss.do(ZoomOut)
	}
}
