package overlay

import (
	"image"
	"math"
)

// Sizes in points at scale 1, chosen so that at 1280×720 the world has over 40%
// of the window and the panel needs no scrolling.
const (
	statusLine   = 30
	oneLineWidth = 1000 // narrower than this, the status takes two lines
	panelHeight  = 228
	tableRoom    = 5 // rows; each further one takes its line from the world
	tableLine    = 16
	lowestGraphs = 350 // over a table; with less, they go beside it
	scopeShare   = 0.358
)

// arrangement is which parts the window shows.
type arrangement uint8

const (
	withWorld    arrangement = iota // the world over the panel on the left, and the graphs on the right
	withoutWorld                    // the graphs across the window, over the panel
	graphsOnly
	worldOnly
)

// layout is where each part lies. A part that is not shown is empty.
type layout struct {
	size                        image.Point
	scale                       float32
	status, world, panel, scope image.Rectangle
	sideWorlds                  [2]image.Rectangle
	aside                       image.Rectangle // beside the panel, when the graphs are not
}

// scaleFor lets the overlay grow more slowly than the window, in steps so that
// a resize does not rasterise the font at every size on the way.
func scaleFor(size image.Point) float32 {
	fit := min(float64(size.X)/1280, float64(size.Y)/720)
	if fit < 1 {
		return float32(max(math.Floor(fit*14), 12) / 14)
	}
	return float32(math.Round((1+0.75*(fit-1))*7) / 7)
}

// largestScale leaves room for graphs that can be read, whatever scale was asked for.
func largestScale(size image.Point) float32 {
	return float32(max(min(size.X*4/640, size.Y*4/360), 4)) / 4
}

func arrange(size image.Point, scale float32, parts arrangement, tableRows int) layout {
	l := layout{size: size, scale: scale}
	if parts == worldOnly {
		l.world = widescreen(image.Rectangle{Max: size})
		return l
	}
	points := func(n float32) int { return int(n * scale) }

	top := points(statusLine)
	if size.X < points(oneLineWidth) {
		top = points(1.6 * statusLine)
	}
	top = min(top, size.Y/3)
	divide := size.X - int(scopeShare*float64(size.X))
	below := size.Y - top
	worldHeight := min(max(below-points(float32(panelHeight+tableLine*max(tableRows-tableRoom, 0))), below/4), divide*9/16)

	l.status = image.Rect(0, 0, size.X, top)
	l.panel = image.Rect(0, top+worldHeight, divide, size.Y)
	switch {
	case parts == withWorld:
		l.world = widescreen(image.Rect(0, top, divide, top+worldHeight))
		l.scope = image.Rect(divide, top, size.X, size.Y)
	case parts == withoutWorld && tableRows > 0 && worldHeight < points(lowestGraphs):
		l.panel.Min.Y, l.scope = top, image.Rect(divide, top, size.X, size.Y)
	case parts == withoutWorld:
		l.scope = image.Rect(0, top, size.X, top+worldHeight)
		l.aside = image.Rect(divide, top+worldHeight, size.X, size.Y)
	default:
		l.panel, l.scope = image.Rectangle{}, image.Rect(0, top, size.X, size.Y)
	}
	return l
}

// widescreen returns the largest 16:9 box centred in space.
func widescreen(space image.Rectangle) image.Rectangle {
	size := image.Pt(min(space.Dx(), (space.Dy()*16+8)/9), min(space.Dy(), (space.Dx()*9+15)/16))
	corner := space.Min.Add(space.Size().Sub(size).Div(2))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}
