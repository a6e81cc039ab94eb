package main

import (
	"cmp"
	"fmt"
	"time"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/screen"
)

// choosePacing leaves frames to the display if it can be trusted with them, and
// otherwise has the sandbox's pacer stand in.
func (w *window) choosePacing() {
	w.vsync = w.screen.VSync(w.sandbox.WantsVSync())
	w.sandbox.SetDisplayRate(cmp.Or(w.screen.MeasuredRefresh(), w.screen.Refresh()))
	if w.vsync == screen.Refused || w.vsync == screen.Ignored {
		w.sandbox.SetFallbackRate(w.screen.Refresh())
	} else {
		w.sandbox.SetFallbackRate(0)
	}
}

// presentShare is the part of the split that presenting belongs to.
func (w *window) presentShare() *time.Duration {
	if w.vsync == screen.On || w.vsync == screen.Withheld {
		return &w.stopwatch.sum.Idle
	}
	return &w.stopwatch.sum.Draw
}

func (w *window) describePacing() string {
	switch settings := w.sandbox.Settings(); {
	case w.vsync == screen.On && w.screen.MeasuredRefresh() > 0:
		return fmt.Sprintf("Vsync is on, at about %g Hz", w.screen.MeasuredRefresh())
	case w.vsync == screen.On:
		return fmt.Sprintf("Vsync is on, at %g Hz", w.screen.Refresh())
	case w.vsync == screen.Withheld:
		return "The window is hidden: the display holds its frames back"
	case w.vsync == screen.Refused:
		return fmt.Sprintf("The driver has no vsync, so a frame limiter aims for %g fps", w.sandbox.FallbackRate())
	case w.vsync == screen.Ignored:
		return fmt.Sprintf("The driver ignores vsync, so a frame limiter aims for %g fps", w.sandbox.FallbackRate())
	case w.sandbox.Listed() && w.stopwatch.mean.Idle < w.stopwatch.mean.Draw/20:
		return "Frames run late: they take longer than the given times"
	case w.sandbox.Listed():
		return "Frames follow the given frame times"
	case settings.FPS == 0:
		return "No vsync and no FPS cap"
	case settings.VSync:
		return fmt.Sprintf("Simulated vsync, as on a %g Hz display", settings.FPS)
	default:
		return fmt.Sprintf("A frame limiter aims for %g fps", settings.FPS)
	}
}

// restWhileHidden runs no frames while there is nothing to see. They would fill
// the graphs with whatever pace the desktop gives a hidden window.
func (w *window) restWhileHidden() {
	if !w.hidden() {
		return
	}
	w.sandbox.Suspend(func() bool {
		if w.screen.Minimised() {
			time.Sleep(50 * time.Millisecond)
		} else { // only offering a frame tells whether the display takes them again
			w.layOut()
			w.showWorlds()
			w.drawOverlay(false)
			w.screen.Present()
			w.choosePacing()
		}
		w.Poll()
		return w.hidden()
	})
}

func (w *window) hidden() bool { return w.screen.Minimised() || w.vsync == screen.Withheld }
