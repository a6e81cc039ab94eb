// Package ui is the overlay's look: colours, sizes, and ways to draw that keep
// text as text, where ImGui would read % and ## in it.
package ui

import "github.com/AllenDang/cimgui-go/imgui"

const fontSize = 14

// Color is 0xRRGGBBAA.
type Color uint32

// Surfaces and text.
const (
	Ink     Color = 0xe2e7f0ff
	Muted   Color = 0x919cb1ff
	Rule    Color = 0x2b3446ff
	Well    Color = 0x242c3cff
	Raised  Color = 0x313b50ff
	Lit     Color = 0x41506eff
	Popup   Color = 0x1f2634ff
	Backing Color = 0x161b26d0 // behind a label on a graph
	Accent  Color = 0x6aa9ffff
	Chosen  Color = 0x2f5d9fff
	Good    Color = 0x5fd38dff
	Caution Color = 0xffb454ff
	Bad     Color = 0xff6b6bff
)

// One colour per quantity, wherever it is shown.
const (
	Accumulator    Color = 0x4fd6beff
	Steps          Color = 0x6aa9ffff
	Alpha          Color = 0xf58fc2ff
	FrameTime      Color = 0xd9dd7aff
	AnimationError Color = 0xff9a76ff
	Guard                = Caution
	Injected       Color = 0xb18cffff
	Adjusted       Color = 0xb4bfd6ff // time that snap or a loop's own rule set aside or added
	Edit                 = Ink
)

// Series tells compared runs apart.
var Series = [...]Color{
	Ink, Accumulator, Caution, Steps, Bad, Injected, FrameTime, Alpha, Good, AnimationError, 0x8be0ffff, Muted,
}

// Faded returns the colour at an opacity from 0 to 1.
func (c Color) Faded(opacity float32) Color { return c&^0xff | Color(float32(c&0xff)*opacity) }

// Packed returns the colour in ImGui's byte order.
func (c Color) Packed() uint32 { return uint32(c>>24 | c>>8&0xff00 | c<<8&0xff0000 | c<<24) }

// ApplyTheme sets ImGui's style, with every size multiplied by scale.
func ApplyTheme(scale float32) {
	size := func(x, y float32) imgui.Vec2 { return imgui.NewVec2(round(x*scale), round(y*scale)) }
	style := imgui.CurrentStyle()
	style.SetFontSizeBase(fontSize)
	style.SetFontScaleMain(scale)
	style.SetWindowPadding(size(10, 6))
	style.SetFramePadding(size(6, 2))
	style.SetItemSpacing(size(5, 4))
	style.SetItemInnerSpacing(size(4, 4))
	style.SetCellPadding(size(6, 1))
	style.SetScrollbarSize(round(10 * scale))
	style.SetGrabMinSize(round(7 * scale))
	style.SetWindowMinSize(imgui.NewVec2(1, 1))
	// Square corners and no borders: in software GL every small triangle counts.
	style.SetWindowBorderSize(0)
	style.SetScrollbarRounding(0)

	colors := style.Colors()
	for color, uses := range map[Color][]imgui.Col{
		Ink:    {imgui.ColText},
		Muted:  {imgui.ColTextDisabled},
		Rule:   {imgui.ColSeparator, imgui.ColTableBorderLight},
		Well:   {imgui.ColFrameBg},
		Raised: {imgui.ColFrameBgHovered, imgui.ColFrameBgActive, imgui.ColButton, imgui.ColHeader, imgui.ColScrollbarGrab},
		Lit:    {imgui.ColButtonHovered, imgui.ColHeaderHovered, imgui.ColBorder},
		Chosen: {imgui.ColSliderGrab, imgui.ColSliderGrabActive, imgui.ColButtonActive, imgui.ColHeaderActive, imgui.ColTextSelectedBg},
		Popup:  {imgui.ColPopupBg, imgui.ColScrollbarBg},
		Accent: {imgui.ColCheckMark},
	} {
		for _, use := range uses {
			colors[use] = imgui.ColorConvertU32ToFloat4(color.Packed())
		}
	}
	style.SetColors(&colors)
}
