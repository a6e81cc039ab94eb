// Package overlay is the sandbox's ImGui panels and graphs. It is shown the
// history and plain rows, and it returns the user's edits: it knows nothing of
// what they mean. Use it on the thread that holds the GL context.
package overlay

import (
	"image"
	"iter"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/platform"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// Overlay is the whole interface. Each frame, call Layout and then Draw.
type Overlay struct {
	// Hidden leaves only the world's labels, and gives the world the window.
	Hidden bool

	fixedScale float32
	noWorld    bool // in the latest view
	fullGraphs bool
	layout     layout
	panel      panel
	scope      *scope
	cache      platform.PanelCache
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
		for _, p := range o.panel.places {
			if !yield(p.name, image.Rect(int(p.Left), int(p.Top), int(p.Right), int(p.Bottom))) {
				return
			}
		}
	}
}

// InView returns a copy of the frames that the graphs show.
func (o *Overlay) InView(h *history.History) []history.Record { return o.graphs().inView(h) }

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
	o.layout = arrange(size, scale, o.arrangement(), o.panel.tableRows)
	return o.layout.world
}

// SideWorlds returns the boxes of the two sides' worlds in the latest Layout, which
// returned the first. They are of one size, and empty unless sides are shown.
func (o *Overlay) SideWorlds() [2]image.Rectangle { return o.layout.sideWorlds }

func (o *Overlay) arrangement() arrangement {
	switch {
	case o.Hidden && !o.noWorld:
		return worldOnly
	case o.Hidden || o.fullGraphs:
		return graphsOnly
	case o.noWorld:
		return withoutWorld
	}
	return withWorld
}

// Scale returns the size of text in the latest Layout, as a multiple of the usual.
func (o *Overlay) Scale() float32 { return o.layout.scale }

// Draw draws the view over the framebuffer, elapsed after the last Draw, and
// returns the user's edits. They are valid until the next Draw.
func (o *Overlay) Draw(view *View, framebuffer image.Point, elapsed time.Duration) []Edit {
	platform.NewFrame(o.layout.size, framebuffer, elapsed)
	windows := o.compose(view, elapsed)
	if o.layout.panel.Empty() {
		platform.Render()
		return nil
	}
	o.cache.Render("panel", windows)
	return o.panel.edits
}

// compose builds ImGui's frame, and returns how many windows it has that do not lie over the panel.
func (o *Overlay) compose(view *View, elapsed time.Duration) (windows int) {
	scope, l := o.graphs(), o.layout
	o.panel.begin(elapsed)
	o.noWorld = view.NoWorld
	scope.update(view)
	drawLabels(view.Labels, box(l.world))
	if l.scope.Empty() {
		return 0
	}
	window("status", l.status, noScroll, func() { drawStatus(view) })
	if !l.panel.Empty() {
		window("panel", l.panel, behindOthers, func() { o.panel.draw(view) })
	}
	window("scope", l.scope, noScroll|behindOthers, func() { scope.draw(view, &o.panel, l.aside) })
	if card := scope.drawAccount(view, &o.panel, l); !card.Empty() && !card.Overlaps(l.panel) {
		return 4
	}
	return 3
}

func (o *Overlay) graphs() *scope {
	if o.scope == nil {
		o.scope = &scope{Scope: timeline.NewScope()}
	}
	return o.scope
}

const (
	noScroll     = imgui.WindowFlagsNoScrollbar | imgui.WindowFlagsNoScrollWithMouse
	behindOthers = imgui.WindowFlagsNoBringToFrontOnFocus
)

// window has no background: the framebuffer is already cleared to one.
func window(name string, place image.Rectangle, flags imgui.WindowFlags, draw func()) {
	const fixed = imgui.WindowFlagsNoTitleBar | imgui.WindowFlagsNoResize | imgui.WindowFlagsNoMove |
		imgui.WindowFlagsNoBackground | imgui.WindowFlagsNoSavedSettings
	imgui.SetNextWindowPos(imgui.NewVec2(float32(place.Min.X), float32(place.Min.Y)))
	imgui.SetNextWindowSize(imgui.NewVec2(float32(max(place.Dx(), 1)), float32(max(place.Dy(), 1))))
	if imgui.BeginV(name, nil, fixed|flags) {
		draw()
	}
	imgui.End()
}

func drawLabels(labels []Label, world ui.Rect) {
	canvas := ui.BackCanvas()
	canvas.Clipped(world, func() {
		for _, l := range labels {
			color := ui.Color(l.Color.R)<<24 | ui.Color(l.Color.G)<<16 | ui.Color(l.Color.B)<<8 | ui.Color(l.Color.A)
			canvas.Text(l.X, l.Y-ui.Em(0.5), l.Align, color, l.Text)
		}
	})
}

func box(r image.Rectangle) ui.Rect {
	return ui.Rect{Left: float32(r.Min.X), Top: float32(r.Min.Y), Right: float32(r.Max.X), Bottom: float32(r.Max.Y)}
}
