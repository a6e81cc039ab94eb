// Package settings is the one table of everything a user can set. Flags, help,
// settings files and the overlay all read it, and all go through its parsers.
package settings

import (
	"image"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/world"
)

// Options is a whole command line.
type Options struct {
	rig.Settings
	Plan rig.Plan

	ConfigFile      string
	Capture, Stream string
	Workload        string

	CSV, Trace, Record string
	JSON               bool

	Expect []string
	Plot   string

	Listen int // the port on which to wait for a game, or 0

	Size       image.Point
	UIScale    float64 // or 0 to follow the window's size
	NoOverlay  bool
	Screenshot string
	Replay     string

	Given []Entry // what the user set, by flag or settings file

	// Window says that these options are for real time, with a world to show.
	Window bool
}

// Headless returns the defaults of stepsim.
func Headless() Options { return Options{Settings: rig.Defaults()} }

// Windowed returns the defaults of stepscope.
func Windowed() Options {
	o := Options{Settings: rig.Defaults(), Size: image.Pt(1280, 720), Window: true}
	o.Scene = world.Scenes()[0].Name
	o.FPS, o.VSync = 0, true
	return o
}
