package screen

import (
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/stepscope/stepscope/loop"
)

// VSync is whether the display paces frames.
type VSync uint8

// The states of vsync.
const (
	Off VSync = iota
	On
	Refused // the driver said no
	Ignored // the driver said yes, but frames come faster than the display
)

type vsync struct {
	state   VSync
	refresh float64
	watch   watch
	probed  bool
	asked   time.Duration // when VSync was last called
}

// ProbeVSync forgets what is known of vsync, as after a move to another display.
func (s *Screen) ProbeVSync() {
	const usual = 60
	s.vsync = vsync{refresh: usual}
	if display, err := s.window.GetDisplayIndex(); err == nil {
		if mode, err := sdl.GetCurrentDisplayMode(display); err == nil && mode.RefreshRate > 0 {
			s.vsync.refresh = float64(mode.RefreshRate)
		}
	}
}

// Refresh returns the display's rate in Hz, or 60 if it does not say.
func (s *Screen) Refresh() float64 { return s.vsync.refresh }

// VSync asks for vsync or none, and returns what is really in force. Call it
// once a frame, with the time.
func (s *Screen) VSync(wanted bool, now time.Duration) VSync {
	v := &s.vsync
	frame := max(now-v.asked, 0)
	v.asked = now
	switch {
	case !v.probed || wanted != (v.state != Off):
		v.probed, v.state, v.watch = true, Off, watch{}
		if wanted {
			v.state = On
			if sdl.GLSetSwapInterval(1) == nil {
				return On
			}
			v.state = Refused
		}
	case v.state == On && v.watch.tooFast(frame, loop.Hz(v.refresh)):
		v.state = Ignored
	default:
		return v.state
	}
	_ = sdl.GLSetSwapInterval(0) // a driver that cannot change it has it off
	return v.state
}

// watch averages over enough frames that a driver's queue of two or three
// cannot pass for a lack of vsync.
type watch struct {
	frames int
	total  time.Duration
}

func (w *watch) tooFast(frame, period time.Duration) bool {
	const frames = 30
	w.frames++
	w.total += frame
	if w.frames < frames {
		return false
	}
	mean := w.total / frames
	*w = watch{}
	return mean < period*85/100
}
