package overlay

import (
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/overlay/internal/graphing"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// The trigger's lengths.
const (
	shortestTrigger = 100 * time.Microsecond
	longestTrigger  = time.Hour
)

// drawOwn draws a row of the graphs' own, and returns its edit, which is not the caller's.
func (p *panel) drawOwn(row Row, width float32) (edit Edit, edited bool) {
	before := len(p.edits)
	row.draw(p, width)
	if edited = len(p.edits) > before; edited {
		edit, p.edits = p.edits[before], p.edits[:before]
	}
	return edit, edited
}

// actionButton draws a button that carries out an action.
func (s *scope) actionButton(v *View, p *panel, action Action, b Button) {
	if key := v.Keys[action]; key != "" {
		b.Tip += " Key: " + key
	}
	if _, clicked := p.drawOwn(Line{b}, imgui.ContentRegionAvail().X); clicked {
		s.do(action)
	}
}

// drawControls is the line over the graphs: the figures, and then what holds the view.
func (s *scope) drawControls(v *View, p *panel, chooseWatch bool) {
	at, gap := imgui.CursorScreenPos(), imgui.CurrentStyle().ItemSpacing().X
	right := at.X + imgui.ContentRegionAvail().X
	fromRight := func(width float32) {
		right -= width
		imgui.SetCursorScreenPos(imgui.NewVec2(right, at.Y))
		right -= gap
	}

	options := Button{Control: Control{ID: "graph-options", Label: "Graphs…", Tip: "The time in view, the axes and the trigger."}}
	fromRight(naturalWidth(options))
	if _, clicked := p.drawOwn(options, naturalWidth(options)); clicked {
		imgui.OpenPopupStr("options")
	}
	s.drawOptions(v, p, ui.ItemRect())

	hold, action := Button{Control: Control{ID: "freeze", Label: "Freeze", Tip: "Holds the graphs still while the loop runs on. Drag them to look further back."}}, ToggleFreeze
	if v.Finished {
		hold.Control, action = Control{ID: "show-all", Label: "Show all", Tip: "Zooms out to the whole run."}, ShowAll
	} else if s.Held() {
		hold.Label, hold.Chosen = "Go live", true
	}
	fromRight(naturalWidth(hold))
	s.actionButton(v, p, action, hold)

	if trigger := s.triggerButton(); s.Trigger.State != timeline.Off {
		fromRight(naturalWidth(trigger))
		s.actionButton(v, p, ArmTrigger, trigger)
	}
	if chooseWatch {
		fromRight(Menu{Shown: "Values"}.width())
		s.drawWatchMenu(v, p)
	}
	drawFigures(ui.WindowCanvas(), v, ui.Rect{Left: at.X, Top: at.Y + imgui.CurrentStyle().FramePadding().Y, Right: right})
}

// drawOptions is the menu under a button.
func (s *scope) drawOptions(v *View, p *panel, button ui.Rect) {
	imgui.SetNextWindowPosV(imgui.NewVec2(button.Right, button.Bottom+1), imgui.CondAlways, imgui.NewVec2(1, 0))
	imgui.PushStyleColorU32(imgui.ColPopupBg, ui.Background.Packed()) // fields do not show on the usual one
	defer imgui.PopStyleColor()
	if !imgui.BeginPopup("options") {
		return
	}
	if p.menuOpen = true; imgui.IsKeyPressedBool(imgui.KeyEscape) {
		imgui.CloseCurrentPopup()
	}
	width := ui.Em(20)
	s.drawSpan(width)
	axes := Control{ID: "axes", Label: "Logarithmic axes", Tip: "Keeps ordinary frames readable under a spike."}
	if _, clicked := p.drawOwn(Switch{axes, s.mode == graphing.Logarithmic}, width); clicked {
		s.mode = graphing.Logarithmic - s.mode
	}
	if !v.Finished {
		s.drawTriggerMenu(p, width)
	}
	imgui.EndPopup()
}

// triggerEvent names what the trigger waits for.
func (s *scope) triggerEvent() string {
	if s.Trigger.OnLength {
		return "a frame over " + ui.Time(s.Trigger.Length)
	}
	return "a guard"
}

func (s *scope) triggerButton() Button {
	tip := "Waits for " + s.triggerEvent() + ", and then holds the graphs on it while the loop runs on."
	if s.Trigger.State == timeline.Armed {
		return Button{Control: Control{ID: "trigger", Label: "Armed", Tip: tip}, Chosen: true}
	}
	return Button{Control: Control{ID: "trigger", Label: "Arm again", Tip: tip}}
}

// drawTriggerMenu arms the trigger with whatever is chosen.
func (s *scope) drawTriggerMenu(p *panel, width float32) {
	t := &s.Trigger
	Heading("Trigger: freeze the graphs when").draw(p, width)
	for _, choice := range [...]struct {
		label    string
		onLength bool
	}{{"a guard acts", false}, {"a frame is longer than", true}} {
		if imgui.RadioButtonBool(choice.label, t.OnLength == choice.onLength && t.State != timeline.Off) {
			t.OnLength = choice.onLength
			s.Arm()
		}
		p.place("trigger " + choice.label)
	}
	length := Number{Control: Control{ID: "trigger-length"}, Text: t.Length.String(), Value: graphing.Ms(t.Length), Min: 1, Max: 1000, Unit: "ms"}
	if edit, edited := p.drawOwn(length, width); edited {
		d, err := time.ParseDuration(edit.Value)
		if err != nil || d < shortestTrigger || d > longestTrigger {
			p.refuse(edit.ID, edit.Value+" is not a frame's length; want a time from 0.1ms to 1h, such as 50ms")
			return
		}
		t.OnLength, t.Length = true, d
		s.Arm()
	}
}

// drawSpan is a slider for the time in view, with its value beside it.
func (s *scope) drawSpan(width float32) {
	right := imgui.CursorScreenPos().X + width
	imgui.SetNextItemWidth(label("Time in view", width) - ui.Em(3.8))
	ratio := math.Log(max(float64(s.LongestSpan())/float64(timeline.ShortestSpan), 2))
	place := float32(math.Log(float64(s.Span())/float64(timeline.ShortestSpan)) / ratio)
	if slider(&place) {
		s.SetSpan(time.Duration(float64(timeline.ShortestSpan) * math.Exp(float64(place)*ratio)))
	}
	ui.Tip("How much time the graphs show. The wheel over them zooms about the pointer, and a double click goes close up.")
	ui.WindowCanvas().Text(right, ui.ItemRect().Top+imgui.CurrentStyle().FramePadding().Y, 1, ui.Ink, ui.Time(s.Span()))
}
