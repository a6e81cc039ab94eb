package main

import (
	"cmp"
	"image"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/render"
	"github.com/stepscope/stepscope/overlay"
	"github.com/stepscope/stepscope/world"
)

// picture is what the window keeps of a world's last picture, beside the
// pixels that the renderer keeps.
type picture struct {
	box, pixels image.Rectangle // its place in points and in pixels, or empty
	width       float32         // in the world's units
	labels      []world.Label
}

// drawWorlds draws the world, or both, as their loops last presented them.
func (w *window) drawWorlds() {
	w.layOut()
	for side := range w.pictures {
		if scene, view := w.sandbox.SideWorld(side); scene != nil && !w.pictures[side].box.Empty() {
			w.drawWorld(side, scene, view)
		}
	}
	w.showWorlds()
	if !w.overlay.Hidden {
		w.screen.Finish() // or the split would charge GL's deferred work to the overlay
	}
}

func (w *window) drawWorld(side int, scene *world.World, view world.View) {
	kept := &w.pictures[side]
	across := float32(kept.pixels.Dx())
	view.TextSize = w.overlay.LabelScale() * across / float32(kept.box.Dx())
	view.Scale = across / cmp.Or(kept.width, 1)
	p := scene.Draw(view)
	if p.Width != kept.width { // a new scene: only now is its scale known
		view.Scale = across / p.Width
		p = scene.Draw(view)
	}
	w.renderer.Draw(side, p, kept.pixels.Size())
	kept.width, kept.labels = p.Width, append(kept.labels[:0], p.Labels...)
}

// layOut gives each picture its place.
func (w *window) layOut() {
	size, framebuffer := w.screen.Size(), w.screen.Framebuffer()
	toPixels := func(p image.Point) image.Point {
		return image.Pt(p.X*framebuffer.X/max(size.X, 1), p.Y*framebuffer.Y/max(size.Y, 1))
	}
	first := w.overlay.Layout(size)
	for side, box := range [...]image.Rectangle{first, w.overlay.SideWorlds()[1]} {
		w.pictures[side].box = box
		w.pictures[side].pixels = image.Rectangle{Min: toPixels(box.Min), Max: toPixels(box.Max)}
	}
}

// showWorlds starts a paint with the last pictures.
func (w *window) showWorlds() {
	w.renderer.Show(w.screen.Framebuffer(), w.pictures[0].pixels, w.pictures[1].pixels)
	w.view.Labels = w.view.Labels[:0]
	for _, p := range w.pictures {
		if p.box.Empty() {
			continue
		}
		for _, l := range p.labels {
			scale := float32(p.box.Dx()) / p.width
			x, y := float32(p.box.Min.X)+l.X*scale, float32(p.box.Min.Y)+l.Y*scale
			w.view.Labels = append(w.view.Labels, overlay.Label{X: x, Y: y, Align: l.Align, Color: l.Color, Text: l.Text})
		}
	}
}

// drawOverlay finishes a paint. Only one in the middle of a frame shows that frame.
func (w *window) drawOverlay(midFrame bool) {
	v := &w.view
	w.panels.Describe(v)
	if !midFrame && w.sandbox.Source().Simulated() {
		v.Underway, v.Status = overlay.Underway{}, overlay.Text{}
	}
	v.Split, v.Pacing = w.stopwatch.mean, w.describePacing()

	now := w.clock.Now()
	w.edits = append(w.edits, w.overlay.Draw(v, w.screen.Framebuffer(), now-w.painted)...)
	w.painted, w.shown = now, !w.overlay.Hidden
	w.screen.Finish() // some drivers let work pile up, and pay for it in one hitch
	w.screenLog.write(now, v, w.overlay)
}

// Repaint shows the overlay afresh over the world's last picture, which holds
// still as it would for a player.
func (w *window) Repaint() {
	if (w.shown || !w.overlay.Hidden) && !w.screen.Minimised() {
		w.layOut()
		w.showWorlds()
		w.drawOverlay(true)
		w.screen.PresentAtOnce()
	}
}

// Screenshot paints again, since presenting leaves the buffer undefined.
func (w *window) Screenshot() image.Image {
	if w.screen.Err() != nil {
		return image.Rectangle{} // nothing can be drawn, and a blank would replace an older picture
	}
	if w.sandbox.Progress().Record == nil { // between frames, the last may not have been drawn
		w.drawWorlds()
	} else {
		w.layOut()
		w.showWorlds()
	}
	w.drawOverlay(w.sandbox.Progress().Record != nil)
	return render.Screenshot(w.screen.Framebuffer())
}
