package ui

import "github.com/AllenDang/cimgui-go/imgui"

// Point is a place on the screen.
type Point struct{ X, Y float32 }

func (p Point) vec() imgui.Vec2 { return imgui.Vec2{X: p.X, Y: p.Y} }

// Line draws a smooth line.
func (c Canvas) Line(from, to Point, thickness float32, color Color) {
	c.list.AddLineArgs(from.vec(), to.vec(), color.Packed(), thickness)
}

// Under fills between a line and a level. Its edges are not smoothed, which
// would leave a seam between neighbours.
func (c Canvas) Under(from, to Point, level float32, color Color) {
	flags := c.list.Flags()
	c.list.SetFlags(flags &^ imgui.DrawListFlagsAntiAliasedFill)
	if (from.Y-level)*(to.Y-level) < 0 {
		crossing := Point{from.X + (to.X-from.X)*(level-from.Y)/(to.Y-from.Y), level}
		c.list.AddTriangleFilled(from.vec(), crossing.vec(), Point{from.X, level}.vec(), color.Packed())
		from = crossing
	}
	c.list.AddQuadFilled(from.vec(), to.vec(), Point{to.X, level}.vec(), Point{from.X, level}.vec(), color.Packed())
	c.list.SetFlags(flags)
}

// Dot draws a disc, or a square if it is too small to tell.
func (c Canvas) Dot(centre Point, radius float32, color Color) {
	if radius < 2.2 {
		x, y := round(centre.X-radius), round(centre.Y-radius)
		c.Fill(Rect{x, y, x + round(2*radius), y + round(2*radius)}, color)
		return
	}
	c.list.AddCircleFilledV(centre.vec(), radius, color.Packed(), 10)
}

// Outline draws a box's border, inside it.
func (c Canvas) Outline(r Rect, color Color) {
	c.Fill(Rect{r.Left, r.Top, r.Right, r.Top + 1}, color)
	c.Fill(Rect{r.Left, r.Bottom - 1, r.Right, r.Bottom}, color)
	c.Fill(Rect{r.Left, r.Top + 1, r.Left + 1, r.Bottom - 1}, color)
	c.Fill(Rect{r.Right - 1, r.Top + 1, r.Right, r.Bottom - 1}, color)
}
