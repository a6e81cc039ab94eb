package plot

import (
	"math"
	"slices"
	"time"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

// field is a rectangle with the run's time across it and a scale up it.
type field struct {
	draw.Canvas
	length time.Duration
	scale  scale
}

func (f field) x(at time.Duration) vg.Length { return f.X(float64(at) / float64(f.length)) }
func (f field) y(value float64) vg.Length    { return f.Y(f.scale.height(value)) }

// drawAxes draws a grid in the field, and axes outside it.
func (f field) drawAxes() {
	p := gonum.New()
	p.BackgroundColor = nil
	p.X.Min, p.X.Max, p.X.Tick.Marker = 0, rig.Ms(f.length), timeTicks(f.length)
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker, p.Y.Scale = f.scale.bottom, f.scale.top, f.scale.ticks(f.Size().Y), f.scale
	for _, axis := range []*gonum.Axis{&p.X, &p.Y} {
		axis.Padding, axis.Tick.Length = 2, 3
		axis.LineStyle, axis.Tick.LineStyle = solid(muted, 0.6), solid(muted, 0.6)
		axis.Tick.Label.Font, axis.Tick.Label.Color = noteText.Font, muted
	}
	p.Add(&plotter.Grid{Vertical: solid(rule, 0.6), Horizontal: solid(rule, 0.6)})

	// A plot takes its labels' room out of its canvas, and that room depends a
	// little on the canvas. Grow it until the data falls exactly on the field.
	outer := f.Canvas
	for range 4 {
		inner := p.DataCanvas(outer)
		outer.Min, outer.Max = outer.Min.Add(f.Min.Sub(inner.Min)), outer.Max.Add(f.Max.Sub(inner.Max))
	}
	p.Draw(outer)
}

// stairs returns the corners of a line that holds each span's value for as
// long as the span lasts.
func (f field) stairs(spans []span, read reading) []vg.Point {
	const invisible = 0.01
	var points []vg.Point
	for i := range spans {
		s := &spans[i]
		y := f.y(read(s))
		if n := len(points); n > 0 && math.Abs((points[n-1].Y-y).Points()) < invisible {
			points[n-1].X = f.x(s.end)
			continue
		}
		points = append(points, vg.Point{X: f.x(s.start), Y: y}, vg.Point{X: f.x(s.end), Y: y})
	}
	return points
}

// The rasterizer's time grows with the square of a path's upright edges, so
// curves are drawn in pieces of about this many.
const piece = 32

func (f field) line(spans []span, read reading) (pieces []vg.Path) {
	for points := f.stairs(spans, read); len(points) > 1; {
		end := min(2*piece, len(points))
		pieces, points = append(pieces, join(points[:end])), points[end-1:]
	}
	return pieces
}

// band returns the shape between two readings.
func (f field) band(spans []span, low, high reading) (pieces []vg.Path) {
	const overlap = 4 // two pixels at least, which hides the seam
	for start := 0; start < len(spans); start += piece {
		part := spans[start:min(start+piece+overlap, len(spans))]
		back := f.stairs(part, low)
		slices.Reverse(back)
		pieces = append(pieces, join(append(f.stairs(part, high), back...)))
	}
	return pieces
}

func (f field) area(spans []span, read reading) []vg.Path {
	return f.band(spans, func(*span) float64 { return 0 }, read)
}

// dashes is a line without its upright parts, for a value that wraps round.
func (f field) dashes(spans []span, read reading, thickness vg.Length) vg.Path {
	var path vg.Path
	for ends := range slices.Chunk(f.stairs(spans, read), 2) {
		left, right := widen(ends[0].X, ends[1].X, thickness)
		path = append(path, box(left, ends[0].Y-thickness/2, right, ends[0].Y+thickness/2)...)
	}
	return path
}

// limit returns a setting's line, wherever it is on and within the scale.
func (f field) limit(spans []span, q quantity) vg.Path {
	var path vg.Path
	for ends := range slices.Chunk(f.stairs(spans, q.high), 2) {
		if y := ends[0].Y; y > f.y(0) && y < f.y(f.scale.top) {
			path = append(path, join(ends)...)
		}
	}
	return path
}

// bars returns a bar of the field's height wherever an event happened.
func (f field) bars(spans []span, event int) vg.Path {
	const narrowest = 2
	var path vg.Path
	for i := 0; i < len(spans); i++ {
		if !spans[i].events[event] {
			continue
		}
		start := spans[i].start
		for i+1 < len(spans) && spans[i+1].events[event] {
			i++
		}
		left, right := widen(f.x(start), f.x(spans[i].end), narrowest)
		path = append(path, box(left, f.Min.Y, right, f.Max.Y)...)
	}
	return path
}

func widen(left, right, least vg.Length) (vg.Length, vg.Length) {
	extra := max(least-(right-left), 0) / 2
	return left - extra, right + extra
}

func join(points []vg.Point) vg.Path {
	var path vg.Path
	for i, point := range points {
		if i == 0 {
			path.Move(point)
		} else {
			path.Line(point)
		}
	}
	return path
}
