// Package overlay is the sandbox's ImGui panels and graphs. It is shown the
// history and plain rows, and it returns the user's edits: it knows nothing of
// what they mean. Use it on the thread that holds the GL context.
package overlay

import (
	"image"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/platform"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// Overlay is the whole interface. Each frame, call Layout and then Draw.
type Overlay struct {
	// Hidden leaves only the world's labels, and gives the world the window.
	Hidden bool

	fixedScale           float32
	contents             contents // of the latest view
	hasWorld, fullGraphs bool
	layout               layout
	panel                panel
	scope                *scope
	pair                 pair    // while there are sides
	places               []place // of the latest view that was drawn in a layout of its own
	cache                platform.PanelCache
}

// New starts the overlay in the current GL context, for which go-gl must have
// been initialised. There can be one at a time. A scale of 0 follows the window's size.
func New(scale float64) (*Overlay, error) {
	if err := platform.Open(); err != nil {
		return nil, err
	}
	ui.LoadFonts()
	return &Overlay{fixedScale: float32(scale)}, nil
}

// Close frees the overlay.
func (o *Overlay) Close() {
	o.cache.Close()
	platform.Close()
}

// Feed hands over an event, at any time between two Draws.
func (o *Overlay) Feed(event sdl.Event) {
	platform.Feed(event)
	if e, ok := event.(*sdl.MouseButtonEvent); ok && e.State == sdl.PRESSED && e.Button == sdl.BUTTON_LEFT {
		o.panel.noteClick(float32(e.X), float32(e.Y))
	}
}

// Typing reports whether keys are going to a text field or an open menu.
func (o *Overlay) Typing() bool { return !o.Hidden && o.panel.typing() }

// Refuse shows, beside a row, why its edit was not taken.
func (o *Overlay) Refuse(id, reason string) { o.panel.refuse(id, reason) }

// Places yields where the last Draw put each control, in points, for scripts
// that work the overlay. A control goes by its ID, and a part of it by the ID, a
// space, and "field", "slider", "checkbox" or the name of a menu's item. They
// are kept only from the first call on.
func (o *Overlay) Places() iter.Seq2[string, image.Rectangle] {
	o.panel.placesWanted = true
	return func(yield func(string, image.Rectangle) bool) {
		for _, p := range o.places {
			if !yield(p.name, image.Rect(int(p.Left), int(p.Top), int(p.Right), int(p.Bottom))) {
				return
			}
		}
	}
}

// InView returns a copy of the frames that the graphs show.
func (o *Overlay) InView(h *history.History) []history.Record { return o.LastInView(h, math.MaxInt) }

// LastInView is InView for the latest of them, since a whole log may be millions.
func (o *Overlay) LastInView(h *history.History, most int) []history.Record {
	return o.graphs().inView(h, most)
}

// Layout arranges a window of a size in points, and returns the world's 16:9
// box. The box is empty while the graphs have its space.
func (o *Overlay) Layout(size image.Point) image.Rectangle {
	scale := min(o.fixedScale, largestScale(size))
	if scale == 0 {
		scale = scaleFor(size)
	}
	if scale != o.layout.scale {
		ui.ApplyTheme(scale)
	}
	o.layout = arrange(size, scale, o.shown())
	if first := o.layout.sideWorlds[0]; !first.Empty() {
		return first
	}
	return o.layout.world
}

// SideWorlds returns the boxes of the two sides' worlds in the latest Layout, which
// returned the first. They are of one size, and empty unless sides are shown.
func (o *Overlay) SideWorlds() [2]image.Rectangle { return o.layout.sideWorlds }

// shown returns what is left of the latest view's contents by the keys that hide things.
func (o *Overlay) shown() contents {
	c := o.contents
	switch {
	case o.Hidden && (c.parts == withWorld || c.parts == largePanel && o.hasWorld):
		c.parts = worldOnly
	case o.Hidden || o.fullGraphs:
		c.sides = c.sides && c.parts == withWorld
		c.parts = graphsOnly
	}
	return c
}

// take notes what the next Layout has to hold.
func (o *Overlay) take(v *View) {
	c := &o.contents
	c.sides, c.lesson, o.hasWorld = len(v.Sides) == 2, v.Lesson.Title != "", !v.NoWorld
	switch {
	case v.LargePanel && v.NoWorld && v.History.Len() == 0: // there is nothing to graph
		c.parts = panelOnly
	case v.LargePanel:
		c.parts = largePanel
	case v.NoWorld:
		c.parts = withoutWorld
	default:
		c.parts = withWorld
	}
	if !c.sides {
		o.pair = pair{}
	} else if o.pair[0] == nil {
		o.pair = newPair()
	}
}

// Scale returns the size of text in the latest Layout, as a multiple of the usual.
func (o *Overlay) Scale() float32 { return o.layout.scale }

// LabelScale is Scale for the labels over a world, which are smaller in a small one.
func (o *Overlay) LabelScale() float32 {
	const roomyWorld, smallestText = 700, 9.0 / ui.FontSize // in points
	l := o.layout
	return min(max(float32(max(l.world.Dx(), l.sideWorlds[0].Dx()))/roomyWorld, smallestText), l.scale)
}

// Draw draws the view over the framebuffer, elapsed after the last Draw, and
// returns the user's edits. They are valid until the next Draw.
func (o *Overlay) Draw(view *View, framebuffer image.Point, elapsed time.Duration) []Edit {
	platform.NewFrame(o.layout.size, framebuffer, elapsed)
	o.compose(view, elapsed)
	o.cache.Render(o.panel.kept, ui.Background.Floats())
	return o.panel.edits
}

// compose builds ImGui's frame.
func (o *Overlay) compose(v *View, elapsed time.Duration) {
	scope, p, l, c := o.graphs(), &o.panel, o.layout, &o.contents
	before := *c
	o.take(v)
	p.begin(v, elapsed)
	if c.sides {
		o.pair.update(v)
	}
	if l.sides[0].Empty() {
		scope.update(v)
	}
	drawLabels(v.Labels, o.LabelScale()/l.scale, l.world, l.sideWorlds[0], l.sideWorlds[1])

	p.keptWindow("status", box(l.status), noScroll, func() { drawStatus(v, p, box(l.status)) })
	p.keptWindow("toolbar", box(l.toolbar), noScroll, func() { c.toolbarWidth = int(p.drawToolbar(v.Toolbar, box(l.toolbar))) })
	if c.lesson {
		p.keptWindow("lesson", box(l.lesson), noScroll, func() { v.Lesson.draw(p, box(l.lesson)) })
	}
	p.keptWindow("panel", box(l.panel), 0, func() { p.drawColumns(v) })
	p.keptWindow("tabs", box(l.tabs), noScroll, func() { c.tabsWidth = int(drawTabs(v.Tabs, p, box(l.tabs))) })
	p.keptWindow("hint", box(l.hint), imgui.WindowFlagsNoScrollbar, func() { c.hintHeight = int(p.drawHint(v.Hint)) })
	if c.sides {
		window("sides", box(l.sides[0].Union(l.sides[1])), noScroll|behindOthers, func() { o.pair.draw(v, p, l, scope.mode) })
	}
	window("scope", box(l.scope), noScroll|behindOthers, func() { scope.draw(v, p, l.panel.Empty()) })
	c.accountHeight = scope.drawAccount(v, p, l)
	if c.parts == before.parts && c.sides == before.sides && c.lesson == before.lesson { // or they are about to move
		o.places = append(o.places[:0], p.places...)
	}
}

func (o *Overlay) graphs() *scope {
	if o.scope == nil {
		o.scope = newScope()
	}
	return o.scope
}

const (
	noScroll     = imgui.WindowFlagsNoScrollbar | imgui.WindowFlagsNoScrollWithMouse
	behindOthers = imgui.WindowFlagsNoBringToFrontOnFocus
)

// window has no background: the framebuffer is already cleared to one. With no
// room it is not drawn.
func window(name string, place ui.Rect, flags imgui.WindowFlags, draw func()) (drawn bool) {
	const fixed = imgui.WindowFlagsNoTitleBar | imgui.WindowFlagsNoResize | imgui.WindowFlagsNoMove |
		imgui.WindowFlagsNoBackground | imgui.WindowFlagsNoSavedSettings | imgui.WindowFlagsNoFocusOnAppearing
	if place.Width() < 1 || place.Height() < 1 {
		return false
	}
	imgui.SetNextWindowPos(imgui.NewVec2(place.Left, place.Top))
	imgui.SetNextWindowSize(imgui.NewVec2(place.Width(), place.Height()))
	if drawn = imgui.BeginV(name, nil, fixed|flags); drawn {
		draw()
	}
	imgui.End()
	return drawn
}

// keptWindow is a window that seldom changes, and so is worth keeping as pixels.
func (p *panel) keptWindow(name string, place ui.Rect, flags imgui.WindowFlags, draw func()) {
	if window(name, place, flags|behindOthers, draw) {
		p.kept = append(p.kept, name)
	}
}

// drawLabels clips each label to the world that it lies in.
func drawLabels(labels []Label, size float32, worlds ...image.Rectangle) {
	canvas := ui.BackCanvas()
	for _, world := range worlds {
		if world.Empty() {
			continue
		}
		area := box(world)
		ui.Scaled(size, func() {
			shown := labels
			if world.Dx() < crowdedWorld {
				shown = uncovered(labels)
			}
			canvas.Clipped(area, func() {
				for _, l := range shown {
					if l.X >= area.Left && l.X <= area.Right {
						color := ui.Color(l.Color.R)<<24 | ui.Color(l.Color.G)<<16 | ui.Color(l.Color.B)<<8 | ui.Color(l.Color.A)
						canvas.Text(l.X, l.Y-ui.Em(0.5), l.Align, color, l.Text)
					}
				}
			})
		})
	}
}

// In a world narrower than this, in points, even the smallest labels may run into each other.
const crowdedWorld = 240

// uncovered returns the labels that no later one runs into. A scene's results come after its titles.
func uncovered(labels []Label) (kept []Label) {
	var taken []image.Rectangle
	height := int(ui.Em(0.8)) // of its letters
	for _, l := range slices.Backward(labels) {
		width := ui.Width(l.Text)
		place := image.Rect(0, 0, int(width), height).Add(image.Pt(int(l.X-l.Align*width), int(l.Y)))
		if !slices.ContainsFunc(taken, place.Overlaps) {
			kept, taken = append(kept, l), append(taken, place)
		}
	}
	return kept
}

func box(r image.Rectangle) ui.Rect {
	return ui.Rect{Left: float32(r.Min.X), Top: float32(r.Min.Y), Right: float32(r.Max.X), Bottom: float32(r.Max.Y)}
}
