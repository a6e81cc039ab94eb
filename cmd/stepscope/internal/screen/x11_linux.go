package screen

/*
#cgo LDFLAGS: -lX11
#include <stdlib.h>
#include <X11/Xlib.h>

static int lost;

static int note_loss(Display *display) { return lost = 1; }
static void carry_on(Display *display, void *data) {}

static void watch_connection(void *display) {
	XSetIOErrorHandler(note_loss);
	XSetIOErrorExitHandler(display, carry_on, NULL);
}

static int connection_lost(void) { return lost; }

static double xft_dpi(void) {
	Display *display = XOpenDisplay(NULL);
	if (!display) return 0;
	const char *text = XGetDefault(display, "Xft", "dpi");
	double dpi = text ? atof(text) : 0;
	XCloseDisplay(display);
	return dpi;
}
*/
import "C"

import "github.com/veandco/go-sdl2/sdl"

// watchConnection stops Xlib from ending the program when the server goes
// away, which would leave every file unfinished. Wayland's loss comes as a quit.
func watchConnection(window *sdl.Window) {
	if info, err := window.GetWMInfo(); err == nil && info.Subsystem == sdl.SYSWM_X11 {
		C.watch_connection(info.GetX11Info().Display)
	}
}

func connectionLost() bool { return C.connection_lost() != 0 }

// desktopScale returns how much larger the user wants things than SDL's points
// make them. Under X11 a point is a pixel, and desktops publish their scale as Xft.dpi.
func desktopScale(driver string) float64 {
	if driver != "x11" {
		return 1
	}
	return max(float64(C.xft_dpi())/96, 1)
}
