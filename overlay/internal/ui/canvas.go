package ui

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Rect is a box on the screen, in points.
type Rect struct{ Left, Top, Right, Bottom float32 }

// ItemRect returns the box of the last item.
func ItemRect() Rect {
	from, to := imgui.ItemRectMin(), imgui.ItemRectMax()
	return Rect{from.X, from.Y, to.X, to.Y}
}

// Width returns the box's width.
func (r Rect) Width() float32 { return r.Right - r.Left }

// Height returns the box's height.
func (r Rect) Height() float32 { return r.Bottom - r.Top }

// Inset returns the box with each edge moved inwards.
func (r Rect) Inset(by float32) Rect {
	return Rect{r.Left + by, r.Top + by, r.Right - by, r.Bottom - by}
}

// Contains reports whether a point is inside the box.
func (r Rect) Contains(x, y float32) bool {
	return x >= r.Left && x < r.Right && y >= r.Top && y < r.Bottom
}

// Canvas draws at screen positions, outside ImGui's layout.
type Canvas struct{ list *imgui.DrawList }

// WindowCanvas draws into the current window.
func WindowCanvas() Canvas { return Canvas{imgui.WindowDrawList()} }

// BackCanvas draws under every window.
func BackCanvas() Canvas { return Canvas{imgui.BackgroundDrawList()} }

// Fill fills a box.
func (c Canvas) Fill(r Rect, color Color) {
	c.list.AddRectFilled(imgui.NewVec2(r.Left, r.Top), imgui.NewVec2(r.Right, r.Bottom), color.Packed())
}

// Text draws text and returns where it ends. Align is the part of it that lies
// at x: 0 for its left end, 1 for its right.
func (c Canvas) Text(x, top, align float32, color Color, text string) (right float32) {
	width := Width(text)
	x = round(x - align*width)
	c.list.AddTextVec2(imgui.NewVec2(x, round(top)), color.Packed(), legible(text))
	return x + width
}

// Paragraph wraps text in a box, and returns where it ends. What does not fit is
// cut with an ellipsis.
func (c Canvas) Paragraph(r Rect, color Color, text string) (bottom float32) {
	if text == "" || r.Height() < Em(1) {
		return r.Top
	}
	text = shorten(text, func(text string) bool { return Height(text, r.Width()) <= r.Height() })
	clip := imgui.NewVec4(r.Left-1, r.Top-1, r.Right+1, r.Bottom+1)
	c.list.AddTextFontPtrV(imgui.CurrentFont(), imgui.FontSize(), imgui.NewVec2(round(r.Left), round(r.Top)), color.Packed(), legible(text), max(r.Width(), 1), &clip)
	return r.Top + Height(text, r.Width())
}

// Key draws a swatch and its meaning, and returns where the next can start.
func (c Canvas) Key(x, top float32, swatch Color, text string) float32 {
	side, inset := Em(0.55), Em(0.25)
	c.Fill(Rect{x, top + inset, x + side, top + inset + side}, swatch)
	return c.Text(x+Em(0.8), top, 0, Muted, text) + Em(0.7)
}

// Clipped runs draw with nothing drawn outside a box.
func (c Canvas) Clipped(r Rect, draw func()) {
	c.list.PushClipRectV(imgui.NewVec2(r.Left, r.Top), imgui.NewVec2(r.Right, r.Bottom), true)
	draw()
	c.list.PopClipRect()
}

func round(x float32) float32 { return float32(math.Round(float64(x))) }
