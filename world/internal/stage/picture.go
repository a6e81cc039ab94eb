package stage

// Picture is one frame of a scene as plain data, drawn in the order of its
// fields. Its box runs from (0, 0) at the top left to (Width, Height), is 16:9,
// and clips what is in it. It is valid until the world next steps or draws.
type Picture struct {
	Width, Height float32
	Discs         Discs
	Shapes        []Shape
	Labels        []Label
}

// Discs is a crowd of equal discs, drawn in one batch. The slices are the
// scene's own state, so that a frame copies nothing.
type Discs struct {
	Previous, Current []Point
	Tint              []uint8 // a place along the palette's ramp
	Radius            float32
	Mix               float32 // where to draw: 0 is previous, 1 is current
	Ghosts            bool    // also outline every disc at Previous and at Current
	Revision          uint64  // differs whenever the slices' contents do, across worlds too
}

// Point is a position or a velocity.
type Point struct{ X, Y float32 }

// Palette is the colours that a picture implies without listing them.
type Palette struct {
	Backdrop          Color    // fills the box
	Ramp              [4]Color // evenly spaced stops for the discs' tints
	Previous, Current Color    // the discs' ghosts
}

// Palette returns the colours to draw the picture with.
func (*Picture) Palette() Palette {
	return Palette{Backdrop: Backdrop, Ramp: Ramp, Previous: Previous, Current: Current}
}

// Shape is a rounded box turned about its centre, which also serves as a disc,
// a ring and a line.
type Shape struct {
	X, Y                  float32
	HalfWidth, HalfHeight float32
	Angle                 float32 // radians, clockwise
	Corner                float32 // radius
	Stroke                float32 // outline width, inside the edge; 0 fills
	Color                 Color
}

// Label is one line of text at the overlay's font size, centred on Y.
type Label struct {
	X, Y  float32
	Align float32 // which part lies at X: 0 the left end, 0.5 the middle, 1 the right end
	Color Color
	Text  string
}
