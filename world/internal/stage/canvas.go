package stage

import (
	"math"

	"github.com/stepscope/stepscope/loop"
)

// The size of a [Canvas]. A unit is about a pixel in the default window.
const (
	CanvasWidth  = 800
	CanvasHeight = 450
)

// Margin is the space that a [Canvas] keeps clear at its sides.
const Margin = 16

// roomyScale is the least scale at which secondary labels fit: text keeps its
// size on screen while the picture shrinks.
const roomyScale = 0.9

// Colours of the scenes that are drawn on a [Canvas].
var (
	Card = Color{R: 0x12, G: 0x19, B: 0x26, A: 0xff}
	Teal = Color{R: 0x4f, G: 0xd6, B: 0xbe, A: 0xff}
	Sky  = Color{R: 0x38, G: 0xa3, B: 0xdc, A: 0xff}
	Plum = Color{R: 0x9a, G: 0x6c, B: 0xe0, A: 0xff}
)

// The ways to align a label.
const (
	AlignLeft   = 0.0
	AlignCentre = 0.5
	AlignRight  = 1.0
)

// Canvas adds shapes and labels to a picture.
type Canvas struct {
	View
	picture *Picture
}

// NewCanvas gives an empty picture the canvas's size.
func NewCanvas(p *Picture, view View) Canvas {
	p.Width, p.Height = CanvasWidth, CanvasHeight
	return Canvas{view, p}
}

// Fade returns a colour at a share of its opacity.
func Fade(c Color, share float64) Color {
	c.A = uint8(float64(c.A) * min(max(share, 0), 1))
	return c
}

func (c Canvas) roomy() bool { return c.Scale == 0 || c.LabelScale() >= roomyScale }

// Fit returns the wording that there is room for.
func (c Canvas) Fit(full, brief string) string {
	if c.roomy() {
		return full
	}
	return brief
}

// Seen returns where a position lies from a camera, which is a whole number of
// pixels when the view snaps.
func (c Canvas) Seen(position, camera float64) float64 {
	if !c.PixelSnap || c.Scale == 0 {
		return position - camera
	}
	scale := float64(c.Scale)
	return loop.PixelSnap(position*scale, camera*scale) / scale
}

// Snap is [Canvas.Seen] for a scene with no camera.
func (c Canvas) Snap(position float64) float64 { return c.Seen(position, 0) }

// Box is a rounded box, given by its centre and its whole size.
type Box struct{ X, Y, Width, Height, Corner, Angle float64 }

// Rect returns the box with the given edges.
func Rect(left, top, right, bottom, corner float64) Box {
	return Box{X: (left + right) / 2, Y: (top + bottom) / 2, Width: right - left, Height: bottom - top, Corner: corner}
}

// Circle returns the box that is a circle.
func Circle(x, y, radius float64) Box {
	return Box{X: x, Y: y, Width: 2 * radius, Height: 2 * radius, Corner: radius}
}

// Fill draws a box.
func (c Canvas) Fill(b Box, color Color) { c.Outline(b, 0, color) }

// Outline draws a box's edge, inwards.
func (c Canvas) Outline(b Box, stroke float64, color Color) {
	c.picture.Shapes = append(c.picture.Shapes, Shape{
		X: float32(b.X), Y: float32(b.Y),
		HalfWidth: float32(b.Width / 2), HalfHeight: float32(b.Height / 2),
		Angle: float32(b.Angle), Corner: float32(min(b.Corner, b.Width/2, b.Height/2)),
		Stroke: float32(stroke), Color: color,
	})
}

// Ghost outlines a body's previous and current states, if the view shows them.
func (c Canvas) Ghost(previous, current Box) {
	if c.Ghosts {
		c.Outline(previous, 1.5, Previous)
		c.Outline(current, 1.5, Current)
	}
}

// Line draws a line with round ends.
func (c Canvas) Line(x0, y0, x1, y1, width float64, color Color) {
	c.Fill(Box{
		X: (x0 + x1) / 2, Y: (y0 + y1) / 2,
		Width: math.Hypot(x1-x0, y1-y0) + width, Height: width,
		Corner: width / 2, Angle: math.Atan2(y1-y0, x1-x0),
	}, color)
}

// Dashes draws a thin dashed line.
func (c Canvas) Dashes(x0, y0, x1, y1 float64, color Color) {
	const pitch = 9
	n := max(math.Round(math.Hypot(x1-x0, y1-y0)/pitch), 1)
	for i := range int(n) {
		from, to := (float64(i)+0.3)/n, (float64(i)+0.7)/n
		c.Line(loop.Lerp(x0, x1, from), loop.Lerp(y0, y1, from), loop.Lerp(x0, x1, to), loop.Lerp(y0, y1, to), 1.2, color)
	}
}

// Text draws a label that must show at any size.
func (c Canvas) Text(x, y, align float64, color Color, text string) {
	c.picture.Labels = append(c.picture.Labels, Label{X: float32(x), Y: float32(y), Align: float32(align), Color: color, Text: text})
}

// Note draws a label only where there is room for it.
func (c Canvas) Note(x, y, align float64, color Color, text string) {
	if c.roomy() {
		c.Text(x, y, align, color, text)
	}
}

// Heading says what the scene shows, in the top 50 units.
func (c Canvas) Heading(title, detail string) {
	c.Text(Margin, 19, AlignLeft, Ink, title)
	c.Note(Margin, 38, AlignLeft, Muted, detail)
}
