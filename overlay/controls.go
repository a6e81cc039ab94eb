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

func (s *scope) drawControls(v *View, p *panel) {
	right := imgui.CursorScreenPos().X + imgui.ContentRegionAvail().X
	if v.Finished {
		s.actionButton(v, p, ShowAll, Button{Control: Control{ID: "show-all", Label: "Show all", Tip: "Zooms out to the whole run."}})
		imgui.SameLine()
		ui.Text(ui.Muted, ui.Fit("The wheel zooms and a drag pans. Click a frame for its account.", right-imgui.CursorScreenPos().X-ui.Em(12)))
	} else {
		tip := "Holds the graphs still while the loop runs on. Drag them to look further back."
		if key := v.Keys[ToggleFreeze]; key != "" {
			tip += " Key: " + key
		}
		if _, clicked := p.drawOwn(Switch{Control{ID: "freeze", Label: "Freeze", Tip: tip}, s.Held()}, ui.Em(5)); clicked {
			s.do(ToggleFreeze)
		}
		imgui.SameLineV(0, ui.Em(0.8))
		s.drawTrigger(v, p)
	}
	s.drawSpan(right)
}

// triggerEvent names what the trigger waits for.
func (s *scope) triggerEvent() string {
	if s.Trigger.OnLength {
		return "a frame over " + ui.Time(s.Trigger.Length)
	}
	return "a guard"
}

func (s *scope) drawTrigger(v *View, p *panel) {
	t, event := &s.Trigger, s.triggerEvent()
	label := map[timeline.TriggerState]string{timeline.Off: "Trigger", timeline.Armed: "Armed: " + event, timeline.Fired: "Arm again"}[t.State]
	s.actionButton(v, p, ArmTrigger, Button{
		Control: Control{ID: "trigger", Label: label, Tip: "Waits for " + event + ", and then holds the graphs on it while the loop runs on."},
		Chosen:  t.State == timeline.Armed,
	})

	imgui.SameLineV(0, 1)
	if imgui.ArrowButton("trigger-menu", imgui.DirDown) {
		imgui.OpenPopupStr("trigger")
	}
	p.place("trigger-menu")
	ui.Tip("Chooses what the trigger waits for.")
	imgui.PushStyleColorU32(imgui.ColPopupBg, (ui.Backing | 0xff).Packed()) // fields do not show on the usual one
	if imgui.BeginPopup("trigger") {
		s.drawTriggerMenu(p)
		imgui.EndPopup()
	}
	imgui.PopStyleColor()
}

// drawTriggerMenu arms the trigger with whatever is chosen.
func (s *scope) drawTriggerMenu(p *panel) {
	t := &s.Trigger
	if p.menuOpen = true; imgui.IsKeyPressedBool(imgui.KeyEscape) {
		imgui.CloseCurrentPopup()
	}
	ui.Text(ui.Muted, "Hold the graphs when")
	for _, choice := range [...]struct {
		label    string
		onLength bool
	}{{"a guard acts", false}, {"a frame is longer than", true}} {
		if imgui.RadioButtonBool(choice.label, t.OnLength == choice.onLength) {
			t.OnLength = choice.onLength
			s.Arm()
		}
	}
	length := Number{Control: Control{ID: "trigger-length"}, Text: t.Length.String(), Value: graphing.Ms(t.Length), Min: 1, Max: 1000, Unit: "ms"}
	if edit, edited := p.drawOwn(length, ui.Em(13)); edited {
		d, err := time.ParseDuration(edit.Value)
		if err != nil || d < shortestTrigger || d > longestTrigger {
			p.refuse(edit.ID, edit.Value+" is not a frame's length; want a time from 0.1ms to 1h, such as 50ms")
			return
		}
		t.OnLength, t.Length = true, d
		s.Arm()
	}
}

// drawSpan ends the line with a slider for the time in view, and its value beside it.
func (s *scope) drawSpan(right float32) {
	text := ui.Em(3.8)
	width := min(right-text-ui.ItemRect().Right-ui.Em(0.8), ui.Em(7))
	if width < ui.Em(2) {
		return
	}
	imgui.SameLineV(0, right-text-width-ui.ItemRect().Right)
	imgui.SetNextItemWidth(width)
	ratio := math.Log(max(float64(s.LongestSpan())/float64(timeline.ShortestSpan), 2))
	place := float32(math.Log(float64(s.Span())/float64(timeline.ShortestSpan)) / ratio)
	if slider(&place) {
		s.SetSpan(time.Duration(float64(timeline.ShortestSpan) * math.Exp(float64(place)*ratio)))
	}
	ui.Tip("How much time the graphs show. The wheel over them zooms about the pointer, and a double click goes close up.")
	ui.WindowCanvas().Text(right, ui.ItemRect().Top+imgui.CurrentStyle().FramePadding().Y, 1, ui.Ink, ui.Time(s.Span()))
}
