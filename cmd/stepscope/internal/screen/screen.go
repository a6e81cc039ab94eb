// Package screen is the SDL window, its GL context, its vsync, its keyboard and
// its clock. Everything in it must be called on the main thread.
package screen

import (
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/veandco/go-sdl2/sdl"
)

// Screen is an open window with a current GL 3.3 core context.
type Screen struct {
	window *sdl.Window
	clock  Clock
	vsync  vsync
	waited time.Duration // in the latest Present
}

// Options say what window to open. Sizes are in points.
type Options struct {
	Title       string
	Size, Least image.Point
	Fit         bool // Size is only a default, to be suited to the display
}

// Open shows a window.
func Open(o Options) (*Screen, error) {
	const orStepsim = "stepsim runs the same loop with no window"
	if err := startVideo(); err != nil {
		sdl.Quit()
		return nil, fmt.Errorf("no display (%w): %s; %s", err, displayAdvice(runtime.GOOS), orStepsim)
	}
	driver, _ := sdl.GetCurrentVideoDriver()
	if o.Fit {
		o.Size = fit(o.Size, o.Least, desktopScale(driver), room())
	}
	window, err := openWindow(o)
	if err != nil {
		sdl.Quit()
		return nil, fmt.Errorf("no OpenGL 3.3 (%w): %s; %s", err, openGLAdvice(runtime.GOOS), orStepsim)
	}
	watchConnection(window)
	setIcon(window)
	typeOnlyInFields()

	s := &Screen{window: window, vsync: vsync{display: sdlDisplay{window, driver == "wayland"}}}
	s.clock.Start()
	return s, nil
}

func displayAdvice(system string) string {
	if system == "windows" || system == "darwin" {
		return "run this from a desktop"
	}
	return "run this from a desktop or set DISPLAY"
}

func openGLAdvice(system string) string {
	switch system {
	case "windows":
		return "install the graphics card's own driver; in a virtual machine or over Remote Desktop, put Mesa's opengl32.dll beside stepscope.exe"
	case "darwin":
		return "every Mac has it, but a virtual machine may not"
	}
	return "update the graphics driver, or install Mesa (libgl1-mesa-dri on Debian, mesa-dri-drivers on Fedora, mesa on Arch) and set LIBGL_ALWAYS_SOFTWARE=1"
}

func startVideo() error {
	sdl.SetHint(sdl.HINT_NO_SIGNAL_HANDLERS, "1")
	sdl.SetHint("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
	sdl.SetHint(sdl.HINT_VIDEO_ALLOW_SCREENSAVER, "1")
	sdl.SetHint(sdl.HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0")
	sdl.SetHint("SDL_WINDOWS_DPI_SCALING", "1") // or Windows would stretch a blurred picture
	sdl.SetHint("SDL_IME_SHOW_UI", "1")         // an input method shows its own list of candidates
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY")+os.Getenv("XDG_RUNTIME_DIR")+os.Getenv("SDL_VIDEODRIVER") == "" {
		return errors.New("DISPLAY is not set") // asking Wayland would only print a complaint of its own
	}
	if err := sdl.Init(sdl.INIT_VIDEO); err != nil {
		return err
	}
	// With no display SDL falls back on a driver that shows nothing.
	driver, err := sdl.GetCurrentVideoDriver()
	if (driver == "offscreen" || driver == "dummy") && os.Getenv("SDL_VIDEODRIVER") == "" {
		return errors.New("no desktop answers")
	}
	return err
}

func openWindow(o Options) (*sdl.Window, error) {
	attributes := map[sdl.GLattr]int{
		sdl.GL_CONTEXT_MAJOR_VERSION: 3,
		sdl.GL_CONTEXT_MINOR_VERSION: 3,
		sdl.GL_CONTEXT_PROFILE_MASK:  sdl.GL_CONTEXT_PROFILE_CORE,
		sdl.GL_DOUBLEBUFFER:          1,
		sdl.GL_DEPTH_SIZE:            0,
	}
	if runtime.GOOS == "darwin" { // whose core contexts are all of this kind
		attributes[sdl.GL_CONTEXT_FLAGS] = sdl.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG
	}
	for attribute, value := range attributes {
		if err := sdl.GLSetAttribute(attribute, value); err != nil {
			return nil, err
		}
	}
	window, err := sdl.CreateWindow(o.Title, sdl.WINDOWPOS_CENTERED, sdl.WINDOWPOS_CENTERED, int32(o.Size.X), int32(o.Size.Y),
		sdl.WINDOW_OPENGL|sdl.WINDOW_RESIZABLE|sdl.WINDOW_ALLOW_HIGHDPI)
	if err != nil {
		return nil, err
	}
	window.SetMinimumSize(int32(o.Least.X), int32(o.Least.Y))
	if _, err := window.GLCreateContext(); err != nil {
		return nil, err
	}
	return window, gl.InitWithProcAddrFunc(sdl.GLGetProcAddress)
}

// Err returns an error once the display has gone away.
func (s *Screen) Err() error {
	if connectionLost() {
		return errors.New("lost the connection to the display")
	}
	return nil
}

// Close closes the window.
func (s *Screen) Close() {
	if s.Err() == nil { // SDL would wait for the display to answer
		sdl.Quit()
	}
}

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

// Minimised reports whether the desktop says that nothing of the window can be seen.
func (s *Screen) Minimised() bool {
	return s.window.GetFlags()&(sdl.WINDOW_MINIMIZED|sdl.WINDOW_HIDDEN) != 0
}
