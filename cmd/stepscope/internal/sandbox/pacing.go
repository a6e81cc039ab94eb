package sandbox

// Listed reports whether frames follow given times rather than a rate.
func (s *Sandbox) Listed() bool { return s.source.Simulated() && s.rig.Listed() }

// WantsVSync reports whether the display should pace the window's frames.
func (s *Sandbox) WantsVSync() bool {
	applied := s.rig.Settings()
	return !s.source.Simulated() || applied.VSync && applied.FPS == 0 && !s.rig.Listed()
}

// SetFallbackRate has a pacer stand in for a display whose vsync does not work.
// 0 leaves it to the display.
func (s *Sandbox) SetFallbackRate(fps float64) {
	s.fallbackRate = fps
	s.rig.SetFallbackRate(fps)
}

// FallbackRate returns the rate of that pacer, or 0.
func (s *Sandbox) FallbackRate() float64 { return s.fallbackRate }
