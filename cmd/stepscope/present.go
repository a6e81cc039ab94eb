package main

import (
	"image"

	"github.com/stepscope/stepscope/overlay"
	"github.com/stepscope/stepscope/world"
)

// run is the main loop. The rig also polls events between steps and while it
// waits, so that even a spiral can be escaped.
func (s *sandbox) run() {
	for s.rig.Wait() {
		s.pollEvents()
		s.applyEdits()
		if s.closing {
			return
		}
		s.replay.update()
		s.sweeper.follow(s.rig)

		s.watchdog.reset()
		s.frame = s.rig.Frame()
		if s.files.Add(s.frame) != nil {
			s.rig.Stop()
		}
		s.capture.loop(s.rig)

		if s.closing || s.idleWhileMinimised() {
			continue
		}
		s.stopwatch.start(s.rig.Work())
		s.drawWorld()
		s.stopwatch.lap(&s.stopwatch.sum.Draw)
		s.drawOverlay()
		s.stopwatch.lap(&s.stopwatch.sum.Overlay)
		s.takeScreenshot()

		s.screen.Present()
		s.stopwatch.lap(s.presentShare())
		s.choosePacing()
	}
}

func (s *sandbox) drawWorld() {
	size, framebuffer := s.screen.Size(), s.screen.Framebuffer()
	box := s.overlay.Layout(size)
	toPixels := func(p image.Point) image.Point {
		return image.Pt(p.X*framebuffer.X/max(size.X, 1), p.Y*framebuffer.Y/max(size.Y, 1))
	}
	pixels := image.Rectangle{Min: toPixels(box.Min), Max: toPixels(box.Max)}

	view := s.rig.View(s.frame.Alpha)
	view.TextSize = s.overlay.Scale() * float32(framebuffer.X) / float32(max(size.X, 1))
	view.Scale = float32(pixels.Dx()) / s.pictureWidth
	picture := s.rig.World().Draw(view)
	if picture.Width != s.pictureWidth { // a new scene: only now is its scale known
		s.pictureWidth = picture.Width
		view.Scale = float32(pixels.Dx()) / s.pictureWidth
		picture = s.rig.World().Draw(view)
	}
	s.renderer.Draw(picture, pixels, framebuffer)
	s.placeLabels(picture, box)
	if !s.overlay.Hidden {
		s.screen.Finish() // or the split would charge GL's deferred work to the overlay
	}
}

func (s *sandbox) placeLabels(picture *world.Picture, box image.Rectangle) {
	scale := float32(box.Dx()) / picture.Width
	s.view.Labels = s.view.Labels[:0]
	for _, l := range picture.Labels {
		x, y := float32(box.Min.X)+l.X*scale, float32(box.Min.Y)+l.Y*scale
		s.view.Labels = append(s.view.Labels, overlay.Label{X: x, Y: y, Align: l.Align, Color: l.Color, Text: l.Text})
	}
}

func (s *sandbox) drawOverlay() {
	if !s.overlay.Hidden {
		s.describe()
	}
	s.edits = append(s.edits, s.overlay.Draw(&s.view, s.screen.Framebuffer(), s.frame.Real)...)
	s.screen.Finish() // some drivers let work pile up, and pay for it in one hitch
}
