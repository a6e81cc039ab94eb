package overlay

import (
	"image"
	"math"

	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// The window, with one loop and with two:
//
//	status            toolbar     status            toolbar
//	lesson                        lesson
//	world   | graphs              side        | side
//	panel   |                     panel
//	tabs    | hint                tabs          hint

// Sizes in points at scale 1.
const (
	barHeight    = 32   // of the status and the toolbar
	oneLineWidth = 1000 // narrower than this, each of those has a line of its own
	lessonHeight = 64
	footHeight   = 30

	// The left column stops growing at these, so that the graphs get the extra room.
	columnWidth, columnShare           = 560, 0.48
	largeColumnWidth, largeColumnShare = 720, 0.57

	panelHeight     = 250 // under one world, at least: the first tab needs no scrolling
	widePanelHeight = 124 // under two, where its columns lie side by side
	sideWorldHeight = 205 // at most, for the same reason
	sideWorldShare  = 0.48
	sideWorldWidth  = 0.62 // of its side, which leaves room for the verdict
)

// arrangement is which parts the window shows.
type arrangement uint8

const (
	withWorld arrangement = iota
	withoutWorld
	largePanel
	panelOnly
	graphsOnly
	worldOnly
)

// contents is what a layout has to hold, as of the latest view.
type contents struct {
	parts         arrangement
	sides, lesson bool

	// As they were last drawn, in points. The account's is 0 while it is closed.
	toolbarWidth, tabsWidth, hintHeight, accountHeight int
}

// layout is where each part lies. A part that is not shown is empty.
type layout struct {
	size  image.Point
	scale float32

	status, toolbar, lesson image.Rectangle
	world, panel, scope     image.Rectangle
	tabs, hint              image.Rectangle
	sides, sideWorlds       [2]image.Rectangle

	account image.Rectangle // never over the graphs that it explains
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

func arrange(size image.Point, scale float32, c contents) layout {
	l, rest := layout{size: size, scale: scale}, image.Rectangle{Max: size}
	if c.parts == worldOnly {
		if l.world = widescreen(rest); c.sides {
			l.world = image.Rectangle{}
			for i, half := range halves(rest) {
				l.sideWorlds[i] = widescreen(half.Inset(1))
			}
		}
		return l
	}

	l.arrangeTop(&rest, c)
	switch {
	case c.parts == graphsOnly && c.sides:
		l.arrangeSides(rest)
	case c.parts == graphsOnly:
		if c.accountHeight > 0 {
			l.account = cutLeft(&rest, min(l.points(accountWidth*ui.FontSize), rest.Dx()/2))
		}
		l.scope = rest
	case c.parts == panelOnly || c.parts == withWorld && c.sides:
		l.arrangeFoot(&rest, 0, c)
		if c.parts == withWorld {
			l.arrangeSides(cutTop(&rest, max(rest.Dy()-l.points(widePanelHeight), rest.Dy()/2)))
		} else { // a page to read, in the middle of the window
			margin := max(rest.Dx()-l.points(largeColumnWidth), 0) / 2
			rest.Min.X, rest.Max.X = rest.Min.X+margin, rest.Max.X-margin
		}
		l.panel = rest
		l.panel.Max.Y = max(l.hint.Min.Y, rest.Min.Y+1)
	default:
		l.arrangeColumns(rest, c)
	}
	return l
}

func (l *layout) points(n float32) int { return int(n * l.scale) }

func (l *layout) arrangeTop(rest *image.Rectangle, c contents) {
	if height := rest.Dy(); l.size.X >= l.points(oneLineWidth) {
		l.toolbar = cutTop(rest, min(l.points(barHeight), height/6))
		l.status = cutLeft(&l.toolbar, max(l.size.X-max(c.toolbarWidth, barHeight), l.size.X/3))
	} else {
		l.toolbar = cutTop(rest, min(l.points(barHeight-2), height/10))
		l.status = cutTop(rest, min(l.points(barHeight-6), height/10))
	}
	if c.lesson {
		l.lesson = cutTop(rest, min(l.points(lessonHeight), rest.Dy()/4))
	}
}

// arrangeFoot lets a long hint grow upwards, so that no control moves for it.
func (l *layout) arrangeFoot(rest *image.Rectangle, hintLeft int, c contents) {
	tallest := rest.Dy() / 3
	if c.sides { // it takes its room from their panel
		tallest = min(tallest, l.points(widePanelHeight-footHeight))
	}
	l.hint = cutBottom(rest, min(l.points(footHeight), tallest))
	l.tabs = cutLeft(&l.hint, min(max(c.tabsWidth, hintLeft), l.size.X*3/4))
	l.hint.Min.Y = min(l.hint.Min.Y, l.hint.Max.Y-min(c.hintHeight, tallest))
}

func (l *layout) arrangeColumns(rest image.Rectangle, c contents) {
	width := min(l.points(columnWidth), int(columnShare*float32(l.size.X)))
	if c.parts == largePanel {
		width = min(l.points(largeColumnWidth), int(largeColumnShare*float32(l.size.X)))
	}
	l.arrangeFoot(&rest, width, c)
	column := cutLeft(&rest, width)
	l.scope = rest
	l.scope.Max.Y = l.hint.Min.Y

	if c.parts == withWorld {
		l.account = column
		height := min(max(column.Dy()-l.points(panelHeight), column.Dy()/4), (width*9+15)/16)
		l.world = widescreen(cutTop(&column, height))
	} else if c.accountHeight > 0 {
		l.account = cutBottom(&column, min(c.accountHeight, column.Dy()-1))
	}
	l.panel = column
}

func (l *layout) arrangeSides(stage image.Rectangle) {
	l.sides = halves(stage)
	for i, side := range l.sides {
		side = side.Inset(l.points(4))
		width := min(int(sideWorldWidth*float32(side.Dx())), min(int(sideWorldShare*float32(side.Dy())), l.points(sideWorldHeight))*16/9)
		width = min(width, max(side.Dx()-l.points(narrowestVerdict*ui.FontSize), side.Dx()/3))
		l.sideWorlds[i] = image.Rect(0, 0, width, (width*9+15)/16).Add(side.Min.Add(image.Pt(l.points(6), l.points(2))))
	}
}

// halves are of one size, even where the width is odd.
func halves(r image.Rectangle) [2]image.Rectangle {
	left := cutLeft(&r, r.Dx()/2)
	return [2]image.Rectangle{left, left.Add(image.Pt(left.Dx(), 0))}
}

// Each cut takes a strip off a box, and returns the strip.

func cutTop(r *image.Rectangle, height int) image.Rectangle {
	r.Min.Y += height
	return image.Rect(r.Min.X, r.Min.Y-height, r.Max.X, r.Min.Y)
}

func cutBottom(r *image.Rectangle, height int) image.Rectangle {
	r.Max.Y -= height
	return image.Rect(r.Min.X, r.Max.Y, r.Max.X, r.Max.Y+height)
}

func cutLeft(r *image.Rectangle, width int) image.Rectangle {
	r.Min.X += width
	return image.Rect(r.Min.X-width, r.Min.Y, r.Min.X, r.Max.Y)
}

// widescreen returns the largest 16:9 box centred in space.
func widescreen(space image.Rectangle) image.Rectangle {
	size := image.Pt(min(space.Dx(), (space.Dy()*16+8)/9), min(space.Dy(), (space.Dx()*9+15)/16))
	corner := space.Min.Add(space.Size().Sub(size).Div(2))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}
