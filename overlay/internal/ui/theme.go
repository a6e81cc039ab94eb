// Package ui is the overlay's look: colours, sizes, and ways to draw that keep
// text as text, where ImGui would read % and ## in it.
package ui

import "github.com/AllenDang/cimgui-go/imgui"

// FontSize is the usual size of text, in points at scale 1.
const FontSize = 14

// Color is 0xRRGGBBAA.
type Color uint32

// Surfaces and text.
const (
	Background Color = 0x151a24ff // what the caller clears the window to
	Strip      Color = 0x1d2535ff
	Ink        Color = 0xe2e7f0ff
	Muted      Color = 0x919cb1ff
	Rule       Color = 0x2b3446ff
	Well       Color = 0x242c3cff
	Raised     Color = 0x313b50ff
	Lit        Color = 0x41506eff
	Popup      Color = 0x1f2634ff
	Backing    Color = 0x161b26d0 // behind a label on a graph
	Accent     Color = 0x6aa9ffff
	Chosen     Color = 0x2f5d9fff
	Good       Color = 0x5fd38dff
	Caution    Color = 0xffb454ff
	Bad        Color = 0xff6b6bff
)

// One colour per quantity, wherever it is shown.
const (
	Accumulator    Color = 0x4fd6beff
	Steps          Color = 0x6aa9ffff
	Alpha          Color = 0xf58fc2ff
	FrameTime      Color = 0xa9dc76ff
	AnimationError Color = 0xff9a76ff
	Dropped              = Caution    // by any cause
	Stall          Color = 0xd2a98cff // and other injected load
	Adjusted       Color = 0xb4bfd6ff // time that snap or a loop's own rule set aside or added
	Edit                 = Ink
)

// Guards has a colour for each of history.Guards.
var Guards = [...]Color{0xffe066ff, 0xc59bffff, 0xff8a4cff}

// Series tells compared runs apart.
var Series = [...]Color{
	Ink, Accumulator, Caution, Steps, Bad, 0xb18cffff, FrameTime, Alpha, Good, AnimationError, 0x8be0ffff, Muted,
}

// Faded returns the colour at an opacity from 0 to 1.
func (c Color) Faded(opacity float32) Color { return c&^0xff | Color(float32(c&0xff)*opacity) }

// Lighter returns the colour an eighth of the way to white.
func (c Color) Lighter() Color { return c + ^c>>3&0x1f1f1f00 }

// Floats returns the colour as ImGui's style has them.
func (c Color) Floats() imgui.Vec4 { return imgui.ColorConvertU32ToFloat4(c.Packed()) }

// Packed returns the colour in ImGui's byte order.
func (c Color) Packed() uint32 { return uint32(c>>24 | c>>8&0xff00 | c<<8&0xff0000 | c<<24) }

// ApplyTheme sets ImGui's style, with every size multiplied by scale.
func ApplyTheme(scale float32) {
	size := func(x, y float32) imgui.Vec2 { return imgui.NewVec2(round(x*scale), round(y*scale)) }
	style := imgui.CurrentStyle()
	style.SetFontSizeBase(FontSize)
	style.SetFontScaleMain(scale)
	style.SetWindowPadding(size(10, 6))
	style.SetFramePadding(size(7, 3))
	style.SetItemSpacing(size(5, 4))
	style.SetItemInnerSpacing(size(4, 4))
	style.SetCellPadding(size(6, 2))
	style.SetScrollbarSize(round(10 * scale))
	style.SetGrabMinSize(round(9 * scale))
	style.SetWindowMinSize(imgui.NewVec2(1, 1))
	// Square corners and no borders: in software GL every small triangle counts.
	style.SetWindowBorderSize(0)
	style.SetScrollbarRounding(0)

	colors := style.Colors()
	for color, uses := range map[Color][]imgui.Col{
		Ink:    {imgui.ColText},
		Muted:  {imgui.ColTextDisabled, imgui.ColScrollbarGrab},
		Rule:   {imgui.ColSeparator, imgui.ColTableBorderLight},
		Well:   {imgui.ColFrameBg, imgui.ColCheckboxSelectedBg},
		Raised: {imgui.ColFrameBgHovered, imgui.ColFrameBgActive, imgui.ColButton, imgui.ColHeader},
		Lit:    {imgui.ColButtonHovered, imgui.ColHeaderHovered, imgui.ColBorder},
		Chosen: {imgui.ColSliderGrab, imgui.ColSliderGrabActive, imgui.ColButtonActive, imgui.ColHeaderActive, imgui.ColTextSelectedBg},
		Popup:  {imgui.ColPopupBg, imgui.ColScrollbarBg},
		Accent: {imgui.ColCheckMark},
	} {
		for _, use := range uses {
			colors[use] = color.Floats()
		}
	}
	style.SetColors(&colors)
}
