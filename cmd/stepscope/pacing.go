package main

import (
	"fmt"
	"time"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/screen"
)

// choosePacing leaves frames to the display if it can be trusted with them, and
// otherwise has the rig's pacer stand in.
func (s *sandbox) choosePacing() {
	settings := s.rig.Settings()
	s.vsync = s.screen.VSync(settings.VSync && settings.FPS == 0 && !s.rig.Listed(), s.frame.Real)
	if s.vsync == screen.Refused || s.vsync == screen.Ignored {
		s.rig.SetFallbackRate(s.screen.Refresh())
	} else {
		s.rig.SetFallbackRate(0)
	}
}

// presentShare is the part of the split that presenting belongs to.
func (s *sandbox) presentShare() *time.Duration {
	if s.vsync == screen.On {
		return &s.stopwatch.sum.Idle
	}
	return &s.stopwatch.sum.Draw
}

func (s *sandbox) describePacing() string {
	switch settings := s.rig.Settings(); {
	case s.vsync == screen.On:
		return fmt.Sprintf("Vsync is on, at %g Hz", s.screen.Refresh())
	case s.vsync == screen.Refused:
		return fmt.Sprintf("Vsync failed: a pacer aims for %g fps", s.screen.Refresh())
	case s.vsync == screen.Ignored:
		return fmt.Sprintf("Vsync is ignored: a pacer aims for %g fps", s.screen.Refresh())
	case s.rig.Listed() && s.stopwatch.mean.Idle < s.stopwatch.mean.Draw/20:
		return "Frames run late: they take longer than the given times"
	case s.rig.Listed():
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
func (s *sandbox) idleWhileMinimised() bool {
	minimised := s.screen.Minimised()
	switch {
	case minimised && !s.rig.Paused():
		s.rig.SetPaused(true)
		s.pausedByMinimising = true
	case !minimised && s.pausedByMinimising:
		s.rig.SetPaused(false)
		s.pausedByMinimising = false
	}
	if minimised {
		time.Sleep(100 * time.Millisecond)
	}
	return minimised
}
