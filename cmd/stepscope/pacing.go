package main

import (
	"fmt"
	"time"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/screen"
)

// choosePacing leaves frames to the display if it can be trusted with them, and
// otherwise has the sandbox's pacer stand in.
func (w *window) choosePacing() {
	w.vsync = w.screen.VSync(w.sandbox.WantsVSync(), w.clock.Now())
	if w.vsync == screen.Refused || w.vsync == screen.Ignored {
		w.sandbox.SetFallbackRate(w.screen.Refresh())
	} else {
		w.sandbox.SetFallbackRate(0)
	}
}

// presentShare is the part of the split that presenting belongs to.
func (w *window) presentShare() *time.Duration {
	if w.vsync == screen.On {
		return &w.stopwatch.sum.Idle
	}
	return &w.stopwatch.sum.Draw
}

func (w *window) describePacing() string {
	switch settings := w.sandbox.Settings(); {
	case w.vsync == screen.On:
		return fmt.Sprintf("Vsync is on, at %g Hz", w.screen.Refresh())
	case w.vsync == screen.Refused:
		return fmt.Sprintf("Vsync failed: a pacer aims for %g fps", w.sandbox.FallbackRate())
	case w.vsync == screen.Ignored:
		return fmt.Sprintf("Vsync is ignored: a pacer aims for %g fps", w.sandbox.FallbackRate())
	case w.sandbox.Listed() && w.stopwatch.mean.Idle < w.stopwatch.mean.Draw/20:
		return "Frames run late: they take longer than the given times"
	case w.sandbox.Listed():
		return "A pacer follows the given frame times"
	case settings.FPS == 0:
		return "Frames are unpaced"
	case settings.VSync:
		return fmt.Sprintf("A pacer plays a %g Hz display's vsync", settings.FPS)
	default:
		return fmt.Sprintf("A pacer aims for %g fps", settings.FPS)
	}
}

// idleWhileMinimised pauses the clock and slows frames to a trickle while there
// is nothing to see, and reports whether that is so.
func (w *window) idleWhileMinimised() bool {
	minimised := w.screen.Minimised()
	switch {
	case minimised && !w.pausedByMinimising && !w.sandbox.Paused() && w.sandbox.Source().Simulated():
		w.sandbox.TogglePause()
		w.pausedByMinimising = true
	case !minimised && w.pausedByMinimising:
		w.sandbox.TogglePause()
		w.pausedByMinimising = false
	}
	if minimised {
		time.Sleep(100 * time.Millisecond)
	}
	return minimised
}
