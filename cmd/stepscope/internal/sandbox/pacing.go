package sandbox

import "github.com/stepscope/stepscope/loop"

// Listed reports whether frames follow given times rather than a rate.
func (s *Sandbox) Listed() bool { return s.source.Simulated() && s.rig.Listed() }

// WantsVSync reports whether the display should pace the window's frames.
func (s *Sandbox) WantsVSync() bool {
	applied := s.rig.Settings()
	return s.pair != nil || !s.source.Simulated() || applied.VSync && applied.FPS == 0 && !s.rig.Listed()
}

// SetFallbackRate has a pacer stand in for a display whose vsync does not work.
// 0 leaves it to the display.
func (s *Sandbox) SetFallbackRate(fps float64) {
	s.fallbackRate = fps
	s.rig.SetFallbackRate(fps)
}

// SetDisplayRate gives the display's refresh rate, at which two loops side by side run their frames.
func (s *Sandbox) SetDisplayRate(hz float64) { s.displayRate = hz }

// waitForDisplay paces a window whose frames no rig paces, if vsync does not.
func (s *Sandbox) waitForDisplay(pacer *loop.Pacer) {
	for due := pacer.Next(s.time.Now(), loop.Hz(s.fallbackRate)); s.time.Now() < due; {
		s.time.Wait(due - s.time.Now())
	}
}

// FallbackRate returns the rate of that pacer, or 0.
func (s *Sandbox) FallbackRate() float64 { return s.fallbackRate }
