package overlay

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/overlay/internal/ui"
)

const (
	off        = "off"
	fieldWidth = 4.9 // in font sizes
)

func (n Number) draw(p *panel, width float32) {
	if p.flows {
		width = min(width, naturalWidth(n))
	}
	p.control(n.Control, func() {
		if at := imgui.CursorScreenPos(); p.lit(n.Guard) {
			glow(ui.Rect{Left: at.X, Top: at.Y - 1, Right: at.X + width, Bottom: at.Y + imgui.FrameHeight() + 1}, guardColor(n.Guard))
		}
		inner := n.drawLabel(p, width)
		field := min(ui.Em(fieldWidth), inner*0.55)
		gap := imgui.CurrentStyle().ItemInnerSpacing().X
		shown := n.drawSlider(p, inner-field-gap)

		imgui.SameLineV(0, gap)
		if typed, done := p.field(n.ID, shown, field); done {
			p.send(n.ID, n.withUnit(typed))
		}
	})
}

// drawLabel makes the label a checkbox if the number can be off.
func (n Number) drawLabel(p *panel, width float32) float32 {
	if n.On == "" {
		return label(n.Label, width)
	}
	on := n.Text != off
	imgui.PushStyleColorU32(imgui.ColCheckMark, n.color().Packed())
	imgui.PushStyleColorU32(imgui.ColText, cmp.Or(guardColor(n.Guard), ui.Ink).Packed())
	ticked := imgui.Checkbox(n.Label, &on)
	if imgui.PopStyleColorV(2); ticked {
		value := off
		if on {
			value = n.On
		}
		p.send(n.ID, value)
	}
	p.place(n.ID + " checkbox")
	return pastLabel(width)
}

func (n Number) color() ui.Color { return cmp.Or(guardColor(n.Guard), ui.Accent) }

// drawSlider returns the text for the field, which follows a drag.
func (n Number) drawSlider(p *panel, width float32) string {
	grab := n.color()
	if n.Text == off {
		grab = ui.Lit
	}
	imgui.PushStyleColorU32(imgui.ColSliderGrab, grab.Packed())
	imgui.PushStyleColorU32(imgui.ColSliderGrabActive, ui.Ink.Packed())
	imgui.SetNextItemWidth(max(width, 1))
	place := n.place()
	moved := slider(&place)
	imgui.PopStyleColorV(2)
	p.place(n.ID + " slider")
	if bar := ui.ItemRect(); n.Text != off { // filled up to the grab, so that it reads as a slider
		bar.Right = bar.Left + float32(int(place*(bar.Width()-ui.Em(1)))) + 2
		bar.Top, bar.Bottom = bar.Top+ui.Em(0.55), bar.Bottom-ui.Em(0.55)
		ui.WindowCanvas().Fill(bar, grab.Faded(0.5))
	}

	if moved {
		value := strconv.FormatFloat(n.valueAt(float64(place)), 'f', -1, 64) + n.Unit
		if !n.OnRelease && value != n.Text {
			p.send(n.ID, value)
		}
		p.dragged = Edit{n.ID, value}
	}
	if p.dragged.ID != n.ID {
		return n.Text
	}
	shown := p.dragged.Value
	if !imgui.IsItemActive() {
		if n.OnRelease {
			p.send(n.ID, shown)
		}
		p.dragged = Edit{}
	}
	return shown
}

// A slider is logarithmic, or quadratic if it starts at zero, so that small
// values are as easy to pick as large ones.

func (n Number) place() float32 {
	value := min(max(n.Value, n.Min), n.Max)
	if n.Min == 0 {
		return float32(math.Sqrt(value / n.Max))
	}
	return float32(math.Log(value/n.Min) / math.Log(n.Max/n.Min))
}

// valueAt gives two significant figures, which is all that a drag can mean.
func (n Number) valueAt(place float64) float64 {
	value := n.Max * place * place
	if n.Min > 0 {
		value = n.Min * math.Pow(n.Max/n.Min, place)
	}
	if n.Whole {
		value = math.Round(value)
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(math.Round(value*1000)/1000, 'g', 2, 64), 64)
	return min(max(value, n.Min), n.Max)
}

func (n Number) withUnit(typed string) string {
	typed = strings.TrimSpace(typed)
	if _, err := strconv.ParseFloat(typed, 64); err == nil {
		return typed + n.Unit
	}
	return typed
}
