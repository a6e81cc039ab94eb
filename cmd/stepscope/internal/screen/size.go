package screen

import (
	"image"

	"github.com/veandco/go-sdl2/sdl"
)

// fit scales a size, and then shrinks it in proportion if it would not fit the room.
func fit(size, least image.Point, scale float64, room image.Point) image.Point {
	if room.X > 0 && room.Y > 0 {
		scale = min(scale, float64(room.X)/float64(size.X), float64(room.Y)/float64(size.Y))
	}
	return image.Pt(max(int(float64(size.X)*scale+0.5), least.X), max(int(float64(size.Y)*scale+0.5), least.Y))
}

// room returns the most that a window can take of the first display, or zero if SDL cannot tell.
func room() image.Point {
	const titleBar = 40
	whole, _ := sdl.GetDisplayBounds(0)
	usable, _ := sdl.GetDisplayUsableBounds(0)
	if usable != whole { // a display with no desktop on it has neither a task bar nor title bars
		usable.H -= titleBar
	}
	return image.Pt(int(usable.W), int(usable.H))
}
