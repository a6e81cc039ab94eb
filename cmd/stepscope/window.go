package main

import (
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/panels"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/render"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/screen"
	"github.com/stepscope/stepscope/overlay"
)

// window shows a sandbox, and turns events into its commands.
type window struct {
	sandbox  *sandbox.Sandbox
	clock    *screen.Clock
	screen   *screen.Screen
	renderer *render.Renderer
	overlay  *overlay.Overlay
	panels   *panels.Panels

	view     overlay.View
	edits    []overlay.Edit // made in the last paint, for the next poll
	painted  time.Duration
	shown    bool // the last paint had the overlay in it
	pictures [2]picture
	keys     heldKeys

	vsync     screen.VSync
	stopwatch stopwatch
	screenLog *screenLog
}

// run is the main loop. During a long frame the sandbox also calls Poll and
// Repaint, so that the scope stays live while the loop dies.
func (w *window) run() {
	for w.sandbox.Wait() {
		w.Poll()
		w.sandbox.Update()
		if w.sandbox.Stopped() {
			continue
		}

		w.stopwatch.start(w.sandbox.Work())
		w.drawWorlds()
		w.stopwatch.lap(&w.stopwatch.sum.Draw)
		w.drawOverlay(false)
		w.stopwatch.lap(&w.stopwatch.sum.Overlay)

		w.screen.Present()
		w.stopwatch.lap(w.presentShare())
		w.choosePacing()
		w.restWhileHidden()
		w.sandbox.Presented()
	}
}

// open shows the window. Call close even if it fails.
func (w *window) open(options settings.Options) (err error) {
	w.screen, err = screen.Open(screen.Options{Title: "Stepscope", Size: options.Size, Least: settings.SmallestWindow, Fit: !options.Has("size")})
	if err != nil {
		return err
	}
	if w.renderer, err = render.New(); err != nil {
		return err
	}
	if w.overlay, err = overlay.New(options.UIScale); err != nil {
		return err
	}
	w.overlay.Hidden = options.NoOverlay
	w.panels = panels.New(w.sandbox, w.overlay)
	w.stopwatch.now = w.clock.Now

	w.warmUp()
	w.screenLog, err = openScreenLog()
	return err
}

// warmUp draws until the desktop has settled the window's size and scale. The first
// frames at a size compile shaders and rasterise fonts, which the run should not
// see as its first hitch.
func (w *window) warmUp() {
	const enough, most = 3, 20
	for drawn, steady := 0, 0; steady < enough && drawn < most; drawn++ {
		size := w.screen.Framebuffer()
		w.choosePacing()
		w.drawWorlds()
		w.drawOverlay(false)
		w.screen.Present()
		sdl.PumpEvents() // they stay in the queue for the first Poll
		if steady++; w.screen.Framebuffer() != size {
			steady = 0
		}
	}
}

func (w *window) close() {
	w.screenLog.close()
	if w.overlay != nil {
		w.overlay.Close()
	}
	if w.renderer != nil {
		w.renderer.Close()
	}
	if w.screen != nil {
		w.screen.Close()
	}
}
