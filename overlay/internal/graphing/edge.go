package graphing

// Edge is a straight line from one value to another, between two places.
type Edge struct{ Left, Right, From, To float64 }

// Empty reports whether the edge has no width.
func (e Edge) Empty() bool { return e.Right <= e.Left }

// At returns the value at a place.
func (e Edge) At(x float64) float64 { return e.From + (e.To-e.From)*(x-e.Left)/(e.Right-e.Left) }

// Where returns the place at which a value is reached. A level edge gives its right end.
func (e Edge) Where(value float64) float64 {
	if value == e.To {
		return e.Right
	}
	return e.Left + (e.Right-e.Left)*(value-e.From)/(e.To-e.From)
}

// Within returns the part of the edge between two places. Close up, a long
// frame is wider than a float32 can place to the pixel.
func (e Edge) Within(left, right float64) Edge {
	left, right = max(left, e.Left), min(right, e.Right)
	if right <= left {
		return Edge{}
	}
	return Edge{left, right, e.At(left), e.At(right)}
}
