// Package screen is the SDL window, its GL context, its vsync and its clock.
// Everything in it must be called on the main thread.
package screen

import (
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/veandco/go-sdl2/sdl"
)

// Screen is an open window with a current GL 3.3 core context.
type Screen struct {
	window *sdl.Window
	vsync  vsync
}

// Open shows a window of a size in points, which cannot shrink below least.
func Open(title string, size, least image.Point) (*Screen, error) {
	if err := startVideo(); err != nil {
		sdl.Quit()
		return nil, fmt.Errorf("no display (%w): run this from a desktop or set DISPLAY; stepsim runs the same loop with no window", err)
	}
	window, err := openWindow(title, size)
	if err != nil {
		sdl.Quit()
		return nil, fmt.Errorf("no OpenGL 3.3 (%w): update the graphics driver, or install Mesa (libgl1-mesa-dri) and set "+
			"LIBGL_ALWAYS_SOFTWARE=1; stepsim runs the same loop with no window", err)
	}
	window.SetMinimumSize(int32(least.X), int32(least.Y))
	s := &Screen{window: window}
	s.ProbeVSync()
	return s, nil
}

func startVideo() error {
	sdl.SetHint(sdl.HINT_NO_SIGNAL_HANDLERS, "1")
	sdl.SetHint("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
	sdl.SetHint(sdl.HINT_VIDEO_ALLOW_SCREENSAVER, "1")
	sdl.SetHint(sdl.HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0")
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY")+os.Getenv("XDG_RUNTIME_DIR")+os.Getenv("SDL_VIDEODRIVER") == "" {
		return errors.New("DISPLAY is not set") // asking Wayland would only print a complaint of its own
	}
	if err := sdl.Init(sdl.INIT_VIDEO); err != nil {
		return err
	}
	// With no display SDL falls back on a driver that shows nothing.
	driver, err := sdl.GetCurrentVideoDriver()
	if (driver == "offscreen" || driver == "dummy") && os.Getenv("SDL_VIDEODRIVER") == "" {
		return errors.New("neither X11 nor Wayland answers")
	}
	return err
}

func openWindow(title string, size image.Point) (*sdl.Window, error) {
	for attribute, value := range map[sdl.GLattr]int{
		sdl.GL_CONTEXT_MAJOR_VERSION: 3,
		sdl.GL_CONTEXT_MINOR_VERSION: 3,
		sdl.GL_CONTEXT_PROFILE_MASK:  sdl.GL_CONTEXT_PROFILE_CORE,
		sdl.GL_DOUBLEBUFFER:          1,
		sdl.GL_DEPTH_SIZE:            0,
	} {
		if err := sdl.GLSetAttribute(attribute, value); err != nil {
			return nil, err
		}
	}
	window, err := sdl.CreateWindow(title, sdl.WINDOWPOS_CENTERED, sdl.WINDOWPOS_CENTERED, int32(size.X), int32(size.Y),
		sdl.WINDOW_OPENGL|sdl.WINDOW_RESIZABLE|sdl.WINDOW_ALLOW_HIGHDPI)
	if err != nil {
		return nil, err
	}
	if _, err := window.GLCreateContext(); err != nil {
		return nil, err
	}
	return window, gl.InitWithProcAddrFunc(sdl.GLGetProcAddress)
}

// Close closes the window.
func (s *Screen) Close() { sdl.Quit() }

// Size returns the window's size in points.
func (s *Screen) Size() image.Point {
	width, height := s.window.GetSize()
	return image.Pt(int(width), int(height))
}

// Framebuffer returns the window's size in pixels.
func (s *Screen) Framebuffer() image.Point {
	width, height := s.window.GLGetDrawableSize()
	return image.Pt(int(width), int(height))
}

// Minimised reports whether nothing of the window can be seen.
func (s *Screen) Minimised() bool {
	return s.window.GetFlags()&(sdl.WINDOW_MINIMIZED|sdl.WINDOW_HIDDEN) != 0
}

// Finish waits until what was drawn is done, so that it can be timed.
func (s *Screen) Finish() { gl.Finish() }

// Present shows what was drawn.
func (s *Screen) Present() { s.window.GLSwap() }

// PresentAtOnce is Present with no wait for vsync, which could outlast the wait
// that a repaint has to fit into.
func (s *Screen) PresentAtOnce() {
	if s.vsync.state == On {
		_ = sdl.GLSetSwapInterval(0) // a driver that took 1 takes 0
		defer func() { _ = sdl.GLSetSwapInterval(1) }()
	}
	s.Present()
}
