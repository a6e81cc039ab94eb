package overlay

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"
)

func TestWorldHasTwoFifthsOfTheDefaultWindow(t *testing.T) {
	size := image.Pt(1280, 720)
	world := arrange(size, scaleFor(size), withWorld, 0).world
	if share := float64(world.Dx()*world.Dy()) / float64(size.X*size.Y); share < 0.4 {
		t.Errorf("the world has %.1f%% of the window", 100*share)
	}
	if whole := arrange(size, 1, worldOnly, 0).world; whole != (image.Rectangle{Max: size}) {
		t.Errorf("with the overlay hidden the world is %v", whole)
	}
}

func TestPartsNeverOverlapAndTheWorldStaysWidescreen(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		size := image.Pt(320+random.IntN(4000), 240+random.IntN(2400))
		l := arrange(size, []float32{scaleFor(size), 0.5, 2, 4}[random.IntN(4)], withWorld, random.IntN(13))
		parts := []image.Rectangle{l.status, l.world, l.panel, l.scope}
		for i, part := range parts {
			if part.Empty() || !part.In(image.Rectangle{Max: size}) {
				t.Fatalf("%+v: part %d is empty or outside", l, i)
			}
			for _, other := range parts[:i] {
				if part.Overlaps(other) {
					t.Fatalf("%+v: %v overlaps %v", l, part, other)
				}
			}
		}
		if math.Abs(float64(l.world.Dx())*9/16-float64(l.world.Dy())) > 1 {
			t.Fatalf("%v: the world is %v", size, l.world.Size())
		}
	}
}

func TestSliderReturnsTheValueThatItShows(t *testing.T) {
	for _, n := range []Number{
		{Min: 1, Max: 1000, Whole: true, Value: 60},
		{Min: 1, Max: 256, Whole: true, Value: 8},
		{Min: 0, Max: 50, Value: 20},
		{Min: 0, Max: 50, Value: 0},
		{Min: 0.01, Max: 100, Value: 1},
		{Min: 0.01, Max: 100, Value: 0.01},
		{Min: 1, Max: 2_000_000, Whole: true, Value: 2_000_000},
	} {
		if got := n.valueAt(float64(n.place())); got != n.Value {
			t.Errorf("%v to %v: %v comes back as %v", n.Min, n.Max, n.Value, got)
		}
	}
}

func TestBareNumberGetsTheUnit(t *testing.T) {
	for typed, want := range map[string]string{"20": "20ms", " 1.5 ": "1.5ms", "2s": "2s", "off": "off", "%s": "%s"} {
		if got := (Number{Unit: "ms"}).withUnit(typed); got != want {
			t.Errorf("%q becomes %q, want %q", typed, got, want)
		}
	}
}
