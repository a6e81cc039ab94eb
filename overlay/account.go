package overlay

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/overlay/internal/account"
	"github.com/stepscope/stepscope/overlay/internal/graphing"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

const (
	accountWidth = 30  // in font sizes
	airyWindow   = 650 // points high, with room to space its lines out
)

var lineColors = [...]ui.Color{
	account.Idle: ui.Muted, account.RealTime: ui.FrameTime, account.Adjustment: ui.Adjusted,
	account.Guard: ui.Dropped, account.Accumulator: ui.Accumulator, account.Steps: ui.Steps,
}

// drawAccount shows the selected frame's account on a card. It returns the height that it needs.
func (s *scope) drawAccount(v *View, p *panel, l layout) (height int) {
	switch {
	case s.Selected == timeline.None || l.scope.Empty():
		return 0
	case l.account.Empty():
		return 1 // the next layout makes room
	}
	const flags = imgui.WindowFlagsNoTitleBar | imgui.WindowFlagsNoResize | imgui.WindowFlagsNoMove |
		imgui.WindowFlagsAlwaysAutoResize | imgui.WindowFlagsNoSavedSettings | imgui.WindowFlagsNoFocusOnAppearing
	room := box(l.account)
	imgui.SetNextWindowPos(imgui.NewVec2(room.Left, room.Top))
	imgui.SetNextWindowSizeConstraints(imgui.NewVec2(room.Width(), float32(l.world.Dy())), imgui.NewVec2(room.Width(), room.Height()))
	imgui.PushStyleColorU32(imgui.ColWindowBg, ui.Popup.Packed())
	if imgui.BeginV("account", nil, flags) {
		s.fillAccount(v, p, s.Trace().At(s.Selected), l.size.Y > l.points(airyWindow))
	}
	height = int(imgui.CursorPosY() + imgui.CurrentStyle().WindowPadding().Y)
	imgui.End()
	imgui.PopStyleColor()
	return height
}

func (s *scope) fillAccount(v *View, p *panel, f timeline.Frame, airy bool) {
	left, width := imgui.CursorScreenPos().X, imgui.WindowWidth()-2*imgui.CurrentStyle().WindowPadding().X
	imgui.AlignTextToFramePadding()
	ui.Bold(1, func() { ui.Text(ui.Ink, ui.Fit(frameName(f), width-ui.Em(13))) })
	s.drawAccountButtons(v, p, left+width)
	ui.Wrapped(ui.Ink, account.Why(f), width)
	for _, text := range s.Trace().MarksIn(f.Start()+1, f.Time+1) {
		ui.Wrapped(ui.Edit, "Mark: "+text, width)
	}
	if v.StepsUnknown {
		return
	}

	canvas, top, pitch := ui.WindowCanvas(), imgui.CursorScreenPos().Y, ui.Em(1.07)
	if airy {
		pitch = ui.Em(1.3)
	}
	y, right := top, left+width
	row := func(color ui.Color, name, detail, change, balance string) {
		x := canvas.Text(left, y, 0, color, name)
		x = max(left+ui.Em(6.5), x+ui.Em(0.4))
		room := right - x - ui.Em(5.9) - ui.Width(change)
		if ui.Width(detail) > room { // keep the limit, since the change says what it did
			detail, _, _ = strings.Cut(detail, ":")
		}
		canvas.Text(x, y, 0, ui.Muted, ui.Fit(detail, room))
		canvas.Text(right-ui.Em(5.6), y, 1, color, change)
		canvas.Text(right, y, 1, ui.Ink, balance)
		y += pitch
	}
	lines := account.Lines(f.Record)
	for i, line := range lines {
		var change, balance string
		if line.Change != 0 && i > 0 {
			if change = exactly(line.Change); line.Change > 0 {
				change = "+" + change
			}
		}
		if line.Change != 0 || i == 0 || i == len(lines)-1 {
			balance = exactly(line.Balance) + " ms"
		}
		color := lineColors[line.Kind]
		if line.Kind == account.Guard {
			color = cmp.Or(guardColor(line.Guard), color)
		}
		row(color, line.Name, line.Detail, change, balance)
	}
	row(ui.Alpha, "Alpha", account.Alpha(f.Record), "", strconv.FormatFloat(f.Alpha, 'f', 2, 64))
	imgui.Dummy(imgui.NewVec2(width, y-top))
}

// exactly returns milliseconds to as many places on every line, so that they can be added up.
func exactly(d time.Duration) string {
	if d.Abs() >= 100*time.Second {
		return strconv.FormatFloat(graphing.Ms(d), 'f', 0, 64)
	}
	return strconv.FormatFloat(graphing.Ms(d), 'f', 2, 64)
}

var accountButtons = [...]struct {
	action Action
	Control
}{
	{PreviousEvent, Control{ID: "previous-event", Label: "«", Tip: "The previous event: a hitch, a stall, a guard or a mark."}},
	{PreviousFrame, Control{ID: "previous-frame", Label: "‹", Tip: "The previous frame."}},
	{NextFrame, Control{ID: "next-frame", Label: "›", Tip: "The next frame."}},
	{NextEvent, Control{ID: "next-event", Label: "»", Tip: "The next event: a hitch, a stall, a guard or a mark."}},
	{ToggleCloseUp, Control{ID: "close-up", Label: "Zoom", Tip: "Zooms in to this frame, or back out."}},
}

func (s *scope) drawAccountButtons(v *View, p *panel, right float32) {
	gap, dismiss := ui.Em(0.2), Button{Control: Control{ID: "close-account", Label: "×", Tip: "Closes the account."}}
	x := right - naturalWidth(dismiss)
	for _, b := range accountButtons {
		x -= naturalWidth(Button{Control: b.Control}) + gap
	}
	imgui.SameLineV(0, max(x-ui.ItemRect().Right, gap))
	for _, b := range accountButtons {
		s.actionButton(v, p, b.action, Button{Control: b.Control})
		imgui.SameLineV(0, gap)
	}
	if _, clicked := p.drawOwn(Line{dismiss}, ui.Em(2)); clicked {
		if s.Selected = timeline.None; s.graphs != CompareGraphs {
			s.GiveBack()
		}
	}
}
