//go:build linux

package render

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stepscope/stepscope/world"
)

func TestVectorsPaintTheSamePixels(t *testing.T) {
	if !vectors {
		t.Skip("no AVX2")
	}
	defer func() { vectors = true }()

	// The two paint in different orders, so these discs keep apart. Some are out of sight.
	random := rand.New(rand.NewPCG(1, 2))
	p := &world.Picture{Width: 320, Height: 180, Discs: world.Discs{Radius: 0.4, Mix: 0.25, Ghosts: true}}
	add := func(at world.Point) {
		d := &p.Discs
		d.Previous, d.Tint = append(d.Previous, at), append(d.Tint, uint8(random.Uint32()))
		d.Current = append(d.Current, world.Point{X: at.X + 0.5, Y: at.Y - 0.25})
	}
	for _, far := range []float32{1e30, -1e30, float32(math.NaN()), 1 << 29} {
		add(world.Point{X: far, Y: 5})
		add(world.Point{X: 5, Y: far})
	}
	for i := range 70 * 40 {
		add(world.Point{X: float32(i%70*5-10) + float32(random.IntN(16))/16, Y: float32(i/70*5-10) + float32(random.IntN(16))/16})
	}

	r, size := open(t, screen, "canvas"), image.Pt(320, 180)
	var shots [2][]uint8
	for i := range shots {
		vectors = i == 0
		r.Draw(0, p, size)
		r.Show(screen, box)
		shots[i] = Screenshot(screen).Pix
	}
	if !slices.Equal(shots[0], shots[1]) {
		t.Error("the pictures differ")
	}
}
