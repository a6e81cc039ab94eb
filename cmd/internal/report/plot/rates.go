package plot

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/stepscope/stepscope/cmd/internal/game/verify"
)

// SaveRates writes a graph of each value that verify judged, with a line for each frame rate.
func (p *Picture) SaveRates(answer string, values []verify.Value) error {
	if p == nil {
		return nil
	}
	page := newPage(nil)
	page.addTitle(p.source, "Stepscope "+p.release)
	page.addText(plainText, answer)
	for _, v := range values {
		page.addRates(v, max(1.5*graphHeight, 360/vg.Length(len(values))))
	}
	return p.write(page)
}

func (p *page) addRates(v verify.Value, height vg.Length) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, run := range v.Runs {
		for at := range run.Points() {
			p.length = max(p.length, at)
		}
		if run.Least != nil {
			low, high = min(low, *run.Least), max(high, *run.Greatest)
		}
	}
	// A run that blows up is cut off, or it would flatten the others.
	const farthest = 10
	if base := v.Runs[slices.IndexFunc(v.Runs, verify.ValueRun.IsBase)]; base.Least != nil && *base.Greatest > *base.Least {
		room := farthest * (*base.Greatest - *base.Least)
		low, high = max(low, *base.Least-room), min(high, *base.Greatest+room)
	}
	p.addGraph(graph{title: v.Name, unit: plain}, plainScale(max(low, -largest), min(high, largest)), height, func(f field) {
		legend, others := f.notes(), 0
		for i, run := range v.Runs {
			// Each line is thinner than the last, so that lines which agree all show.
			style := solid(ink, 0.8+0.5*vg.Length(len(v.Runs)-1-i))
			label := run.Label()
			if run.Least != nil {
				label += ": " + v.Format(*run.Least) + " to " + v.Format(*run.Greatest)
			}
			if !run.IsBase() {
				label += ", " + string(run.Outcome)
				style.Color, others = rowColor(others), others+1
			}
			stroke(f.Canvas, style, f.trail(run)...)
			legend.key(style, label)
		}
	})
}

// trail joins a run's points, with a gap wherever the value was no number.
func (f field) trail(run verify.ValueRun) (pieces []vg.Path) {
	const invisible = 0.4
	var points []vg.Point
	for at, value := range run.Points() {
		point, n := vg.Point{X: f.x(at), Y: f.y(value)}, len(points)
		switch {
		case math.IsNaN(value):
			pieces, points = append(pieces, join(points)), nil
		case n == piece:
			pieces, points = append(pieces, join(points)), []vg.Point{points[n-1], point}
		case n == 0 || math.Hypot((point.X-points[n-1].X).Points(), (point.Y-points[n-1].Y).Points()) > invisible:
			points = append(points, point)
		}
	}
	return append(pieces, join(points))
}
