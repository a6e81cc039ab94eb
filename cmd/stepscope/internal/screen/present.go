package screen

import (
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/stepscope/stepscope/loop"
)

// Finish waits until what was drawn is done, so that it can be timed.
func (s *Screen) Finish() { gl.Finish() }

// Present shows what was drawn. With vsync on, it returns once the display is
// ready for the next frame.
func (s *Screen) Present() {
	s.vsync.suspend(false)
	start := s.clock.Now()
	s.window.GLSwap()
	if s.vsync.synced() {
		// Mesa returns from the swap at once, and waits in the next call that draws.
		// Left there, the wait would count as drawing and come after input was read.
		gl.Enable(gl.SCISSOR_TEST)
		gl.Scissor(0, 0, 1, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT)
		gl.Disable(gl.SCISSOR_TEST)
		gl.Finish()
	}
	s.waited = s.clock.Now() - start
}

// PresentAtOnce is Present with no wait for vsync, which could outlast the wait
// that a repaint has to fit into.
func (s *Screen) PresentAtOnce() {
	s.vsync.suspend(true)
	s.window.GLSwap()
}

// VSync asks for vsync or none, and returns what is really in force. Call it
// after each Present.
func (s *Screen) VSync(wanted bool) VSync { return s.vsync.update(wanted, s.clock.Now(), s.waited) }

// RetryVSync gives a vsync that has failed another chance, as when the window
// has come to the front or to another display.
func (s *Screen) RetryVSync() { s.vsync.retryNow = true }

// Refresh returns the display's rate in Hz, or 60 if it does not say.
func (s *Screen) Refresh() float64 { return s.vsync.refresh }

// MeasuredRefresh returns the rate at which the display really takes frames, or
// 0 if that is the one that it gives.
func (s *Screen) MeasuredRefresh() float64 { return s.vsync.measured }

// sdlDisplay is the display that a window is on.
type sdlDisplay struct {
	window  *sdl.Window
	wayland bool
}

func (sdlDisplay) setVSync(on bool) bool {
	if on {
		return sdl.GLSetSwapInterval(1) == nil
	}
	return sdl.GLSetSwapInterval(0) == nil
}

func (d sdlDisplay) refresh() float64 {
	const usual = 60
	if index, err := d.window.GetDisplayIndex(); err == nil {
		if mode, err := sdl.GetCurrentDisplayMode(index); err == nil && mode.RefreshRate > 0 {
			return float64(mode.RefreshRate)
		}
	}
	return usual
}

// Neither Wayland nor Xwayland says that a window is hidden. They only stop taking
// its frames: SDL then gives up after three periods, and Xwayland after a second.
func (d sdlDisplay) longestWait() time.Duration {
	if d.wayland {
		return loop.Hz(d.refresh()) * 5 / 2
	}
	return 500 * time.Millisecond
}
