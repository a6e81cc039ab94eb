package main

import (
	"cmp"
	"image"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/render"
	"github.com/stepscope/stepscope/overlay"
	"github.com/stepscope/stepscope/world"
)

// picture is what the window keeps of the world's last picture, beside the
// pixels that the renderer keeps.
type picture struct {
	width  float32 // in the world's units
	labels []world.Label
}

// drawWorld draws the world as it now is.
func (w *window) drawWorld() {
	box, pixels := w.layout()
	if scene, view := w.sandbox.World(); scene != nil && !box.Empty() {
		view.TextSize = w.overlay.Scale() * float32(pixels.Dx()) / float32(box.Dx())
		view.Scale = float32(pixels.Dx()) / cmp.Or(w.picture.width, 1)
		p := scene.Draw(view)
		if p.Width != w.picture.width { // a new scene: only now is its scale known
			view.Scale = float32(pixels.Dx()) / p.Width
			p = scene.Draw(view)
		}
		w.renderer.Draw(p, pixels.Size())
		w.picture = picture{p.Width, append(w.picture.labels[:0], p.Labels...)}
	}
	w.showWorld(box, pixels)
	if !w.overlay.Hidden {
		w.screen.Finish() // or the split would charge GL's deferred work to the overlay
	}
}

// layout returns the world's box, in points and in pixels.
func (w *window) layout() (box, pixels image.Rectangle) {
	size, framebuffer := w.screen.Size(), w.screen.Framebuffer()
	toPixels := func(p image.Point) image.Point {
		return image.Pt(p.X*framebuffer.X/max(size.X, 1), p.Y*framebuffer.Y/max(size.Y, 1))
	}
	box = w.overlay.Layout(size)
	return box, image.Rectangle{Min: toPixels(box.Min), Max: toPixels(box.Max)}
}

// showWorld starts a paint with the world's last picture.
func (w *window) showWorld(box, pixels image.Rectangle) {
	w.renderer.Show(pixels, w.screen.Framebuffer())
	w.view.Labels = w.view.Labels[:0]
	if box.Empty() {
		return
	}
	for _, l := range w.picture.labels {
		scale := float32(box.Dx()) / w.picture.width
		x, y := float32(box.Min.X)+l.X*scale, float32(box.Min.Y)+l.Y*scale
		w.view.Labels = append(w.view.Labels, overlay.Label{X: x, Y: y, Align: l.Align, Color: l.Color, Text: l.Text})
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
		w.showWorld(w.layout())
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
		w.drawWorld()
	} else {
		w.showWorld(w.layout())
	}
	w.drawOverlay(w.sandbox.Progress().Record != nil)
	return render.Screenshot(w.screen.Framebuffer())
}
