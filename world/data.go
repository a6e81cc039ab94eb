package world

import "github.com/stepscope/stepscope/world/internal/stage"

// The plain data that goes into a world and comes out of it.
type (
	// Options is what a world is built from.
	Options = stage.Options
	// Input is what one step sees of each key.
	Input = stage.Input
	// Key indexes an Input.
	Key = stage.Key
	// View is how to draw a frame.
	View = stage.View
	// Interp is a way to draw between steps.
	Interp = stage.Interp
	// Picture is one frame to draw: discs, then shapes, then labels.
	Picture = stage.Picture
	// Discs is a crowd of equal discs, drawn in one batch.
	Discs = stage.Discs
	// Point is a place in a picture.
	Point = stage.Point
	// Palette is the colours that a picture implies without listing them.
	Palette = stage.Palette
	// Shape is a rounded box turned about its centre.
	Shape = stage.Shape
	// Label is one line of text.
	Label = stage.Label
	// Reading is a number that a scene measures about itself.
	Reading = stage.Reading
)

// The keys, and their count.
const (
	Left  = stage.Left
	Right = stage.Right
	Jump  = stage.Jump
	Keys  = stage.Keys
)

// The ways to draw between steps.
const (
	Blend       = stage.Blend
	None        = stage.None
	Extrapolate = stage.Extrapolate
)
