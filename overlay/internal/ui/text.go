package ui

import "github.com/AllenDang/cimgui-go/imgui"

// Text adds a line of text as an item.
func Text(color Color, text string) {
	imgui.PushStyleColorU32(imgui.ColText, color.Packed())
	imgui.TextUnformatted(legible(text))
	imgui.PopStyleColor()
}

// Wrapped adds text that wraps at a width.
func Wrapped(color Color, text string, width float32) {
	imgui.PushTextWrapPosV(imgui.CursorPosX() + width)
	Text(color, text)
	imgui.PopTextWrapPos()
}

// Bold runs draw in the bold font, at a multiple of the usual size.
func Bold(size float32, draw func()) {
	imgui.PushFont(fonts.bold, FontSize*size)
	draw()
	imgui.PopFont()
}

// Small runs draw in a smaller font, for labels on a graph.
func Small(draw func()) { Scaled(6.0/7, draw) }

// Scaled runs draw at a multiple of the usual size.
func Scaled(size float32, draw func()) {
	imgui.PushFont(fonts.regular, round(FontSize*size))
	draw()
	imgui.PopFont()
}

// Mono runs draw in the monospaced font.
func Mono(draw func()) {
	imgui.PushFont(fonts.mono, FontSize*13.0/14)
	draw()
	imgui.PopFont()
}

// Height returns how tall text is once it is wrapped at a width.
func Height(text string, width float32) float32 {
	return imgui.CalcTextSizeV(legible(text), false, max(width, 1)).Y
}

// Width returns how wide a line of text is.
func Width(text string) float32 { return imgui.CalcTextSizeV(legible(text), false, -1).X }

// Em returns a length in font sizes, as whole pixels.
func Em(n float32) float32 { return round(n * imgui.FontSize()) }

// Tip explains the last item while it is hovered.
func Tip(text string) {
	if text != "" && !imgui.IsAnyItemActive() && imgui.BeginItemTooltip() {
		Wrapped(Ink, text, Em(24))
		imgui.EndTooltip()
	}
}

// Flow puts an item of the given width after the last one if it ends before
// right, and otherwise leaves it to start a new line.
func Flow(width, right float32) {
	if imgui.ItemRectMax().X+imgui.CurrentStyle().ItemSpacing().X+width <= right {
		imgui.SameLine()
	}
}
