package overlay

import (
	"cmp"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/overlay/internal/ui"
)

const labelWidth = 7.8 // in font sizes

// alignedItems are measured to line up a menu's details. A capture's may have thousands more.
const alignedItems = 40

// label starts a row with its name, and returns the width left for the widget.
func label(text string, width float32) float32 {
	if text == "" {
		return width
	}
	imgui.AlignTextToFramePadding()
	ui.Text(ui.Ink, text)
	return pastLabel(width)
}

// pastLabel moves to where widgets line up, and returns the width left there.
func pastLabel(width float32) float32 {
	imgui.SameLineV(ui.Em(labelWidth), 0)
	return max(width-ui.Em(labelWidth), ui.Em(3))
}

func (f Field) draw(p *panel, width float32) {
	p.control(f.Control, func() {
		if typed, done := p.field(f.ID, f.Text, label(f.Label, width)); done {
			p.send(f.ID, typed)
		}
	})
}

// field returns what was typed once the user is done: on Enter, or on leaving it.
func (p *panel) field(id, shown string, width float32) (typed string, done bool) {
	background := ui.Well
	if p.refused(id) {
		background = ui.Bad.Faded(0.4)
	}
	imgui.PushStyleColorU32(imgui.ColFrameBg, background.Packed())
	imgui.SetNextItemWidth(width)
	text := shown
	if imgui.InputTextWithHint("##field", "", &text, imgui.InputTextFlagsAutoSelectAll, nil) {
		p.draft = Edit{id, text}
	}
	imgui.PopStyleColor()
	p.fields = append(p.fields, ui.ItemRect())
	p.place(id + " field")
	return p.draft.Value, imgui.IsItemDeactivatedAfterEdit() && p.draft.ID == id && p.draft.Value != shown
}

func (s Switch) draw(p *panel, width float32) {
	p.control(s.Control, func() {
		if imgui.Checkbox(s.Label, &s.On) {
			p.send(s.ID, strconv.FormatBool(s.On))
		}
		imgui.SameLineV(0, 0)
		imgui.Dummy(imgui.NewVec2(ui.Em(0.6), 0)) // or the label would seem to be the next box's
	})
}

func (m Menu) draw(p *panel, width float32) {
	p.control(m.Control, func() {
		inner := label(m.Label, width)
		if p.flows {
			if inner = m.width(); m.Label != "" {
				imgui.SameLine() // there is no column to line up with
			}
		}
		at, canvas := imgui.CursorScreenPos(), ui.WindowCanvas()
		imgui.SetNextItemWidth(inner)
		imgui.PushStyleColorU32(imgui.ColFrameBg, ui.Raised.Packed())
		imgui.PushStyleColorU32(imgui.ColFrameBgHovered, ui.Lit.Packed())
		open := imgui.BeginComboV("##menu", "", imgui.ComboFlagsHeightLargest)
		if imgui.PopStyleColorV(2); open {
			m.drawItems(p)
			imgui.EndCombo()
		}
		padding, height := imgui.CurrentStyle().FramePadding(), imgui.FrameHeight()
		canvas.Clipped(ui.Rect{Left: at.X, Top: at.Y, Right: at.X + inner - height, Bottom: at.Y + height}, func() {
			canvas.Text(at.X+padding.X, at.Y+padding.Y, 0, ui.Ink, m.Shown)
		})
	})
}

func (m Menu) width() float32 { return ui.Width(m.Shown) + imgui.FrameHeight() + ui.Em(0.6) }

func (m Menu) drawItems(p *panel) {
	p.menuOpen = true
	if imgui.IsKeyPressedBool(imgui.KeyEscape) {
		imgui.CloseCurrentPopup()
	}
	details := ui.Em(labelWidth)
	for _, item := range m.Items[:min(len(m.Items), alignedItems)] {
		details = max(details, ui.Width(item.Name)+ui.Em(2))
	}
	for i, item := range m.Items {
		imgui.PushIDInt(int32(i))
		if imgui.SelectableBoolV("##item", item.Name == m.Shown, 0, imgui.Vec2{}) {
			p.send(m.ID, item.Name)
		}
		p.place(m.ID + " " + item.Name)
		ui.Tip(item.Tip)
		imgui.SameLineV(0, 0)
		ui.Text(ui.Ink, item.Name)
		if item.Detail != "" {
			imgui.SameLineV(max(details, ui.Width(item.Name)+ui.Em(2)), 0)
			ui.Text(ui.Muted, item.Detail)
		}
		imgui.PopID()
	}
}

func (b Position) draw(p *panel, width float32) {
	p.control(b.Control, func() {
		imgui.SetNextItemWidth(label(b.Label, width))
		place := float32(float64(b.At) / float64(max(b.End, 1)))
		if slider(&place) {
			p.send(b.ID, strconv.FormatInt(int64(float64(place)*float64(b.End)+0.5), 10))
		}
		p.place(b.ID + " slider")
		bar := ui.ItemRect()
		text := strconv.FormatInt(b.At, 10) + " / " + strconv.FormatInt(b.End, 10)
		ui.WindowCanvas().Text((bar.Left+bar.Right)/2, bar.Top+imgui.CurrentStyle().FramePadding().Y, 0.5, ui.Ink, text)
	})
}

// slider drags a place from 0 to 1, and shows no number.
func slider(place *float32) bool {
	moved := imgui.SliderFloatV("##slider", place, 0, 1, "", imgui.SliderFlagsNoInput|imgui.SliderFlagsNoRoundToFormat)

	// ImGui ignores a move that comes in the same frame as the release, and in
	// slow frames that is much of a drag.
	if io := imgui.CurrentIO(); imgui.IsItemDeactivated() && io.MouseDelta().X != 0 {
		const grabPadding = 2 // ImGui's own
		bar, inset := ui.ItemRect(), grabPadding+imgui.CurrentStyle().GrabMinSize()/2
		*place, moved = min(max((io.MousePos().X-bar.Left-inset)/max(bar.Width()-2*inset, 1), 0), 1), true
	}
	return moved
}

func (b Button) draw(p *panel, width float32) {
	face := ui.Raised
	if b.Chosen {
		face = ui.Chosen
	}
	if p.flows {
		width = 0
	}
	b.drawAs(p, face, ui.Ink, imgui.NewVec2(width, 0))
}

// drawAs draws the label itself, since ImGui would read ## in it.
func (b Button) drawAs(p *panel, face, ink ui.Color, size imgui.Vec2) {
	size.X, size.Y = cmp.Or(size.X, naturalWidth(b)), cmp.Or(size.Y, imgui.FrameHeight())
	p.control(b.Control, func() {
		imgui.PushStyleColorU32(imgui.ColButton, face.Packed())
		imgui.PushStyleColorU32(imgui.ColButtonHovered, face.Lighter().Packed())
		if imgui.ButtonV("###"+b.Value, size) {
			p.send(b.ID, b.Value)
		}
		imgui.PopStyleColorV(2)
		box := ui.ItemRect()
		ui.WindowCanvas().Text((box.Left+box.Right)/2, (box.Top+box.Bottom-ui.Em(1))/2, 0.5, ink, ui.Fit(b.Label, box.Width()))
	})
}

func (l Line) draw(p *panel, width float32) {
	right := imgui.CursorScreenPos().X + width
	outer := p.flows
	for i, row := range l {
		if i > 0 {
			if _, group := row.(Line); group {
				// A group keeps to the right, apart from what comes before it.
				if spare := right - ui.ItemRect().Right - naturalWidth(row); spare > ui.Em(0.5) {
					imgui.SameLineV(0, spare-1)
				}
			} else {
				ui.Flow(naturalWidth(row), right)
			}
		}
		p.flows = true
		row.draw(p, right-imgui.CursorScreenPos().X)
	}
	p.flows = outer
}

func naturalWidth(row Row) (width float32) {
	style := imgui.CurrentStyle()
	switch r := row.(type) {
	case Button:
		return ui.Width(r.Label) + 2*style.FramePadding().X
	case Switch:
		return ui.Width(r.Label) + imgui.FrameHeight() + style.ItemInnerSpacing().X + ui.Em(0.6)
	case Menu:
		if r.Label != "" {
			width = ui.Width(r.Label) + style.ItemSpacing().X
		}
		return width + r.width()
	case Number:
		return ui.Em(24) // two to a line of the large panel
	case Text:
		return ui.Width(r.Text)
	case Line:
		for _, inner := range r {
			width += naturalWidth(inner) + style.ItemSpacing().X
		}
		return width - style.ItemSpacing().X
	}
	return ui.Em(narrowestColumn)
}

func (h Heading) draw(_ *panel, width float32) {
	if imgui.CursorPosY() > ui.Em(1) && imgui.WindowHeight() > ui.Em(airyPanel) { // set apart from the rows above
		imgui.SetCursorPosY(imgui.CursorPosY() + ui.Em(0.35))
	}
	ui.Bold(0.93, func() { ui.Text(ui.Muted, ui.Fit(string(h), width)) })
	text := ui.ItemRect()
	middle := float32(int((text.Top + text.Bottom) / 2))
	ui.WindowCanvas().Fill(ui.Rect{Left: text.Right + ui.Em(0.5), Top: middle, Right: text.Left + width, Bottom: middle + 1}, ui.Rule)
}

var toneColors = [...]ui.Color{Quiet: ui.Muted, Plain: ui.Ink, Good: ui.Good, Bad: ui.Bad}

func (t Text) draw(p *panel, width float32) {
	if p.flows {
		imgui.AlignTextToFramePadding()
	}
	ui.Wrapped(toneColors[int(t.Tone)%len(toneColors)], t.Text, width)
}

func (r Reading) draw(_ *panel, width float32) {
	imgui.BeginGroup()
	ui.Text(ui.Muted, r.Label)
	imgui.SameLineV(max(ui.Em(labelWidth), ui.Width(r.Label)+ui.Em(0.5)), 0)
	ui.Wrapped(ui.Ink, r.Value, max(width-ui.Em(labelWidth), ui.Em(3)))
	imgui.EndGroup()
	ui.Tip(r.Tip)
}
