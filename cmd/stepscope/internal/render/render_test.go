//go:build linux

package render

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/stepscope/stepscope/world"
)

// routes makes a renderer draw its discs in each of the three ways.
var routes = map[string]func(*Renderer){
	"canvas": func(r *Renderer) { r.software = true },
	"points": func(r *Renderer) { r.software = false },
	"quads":  func(r *Renderer) { r.software, r.discs.largest = false, 0 },
}

// open returns a renderer on a hidden framebuffer, for this goroutine only.
func open(tb testing.TB, size image.Point, route string) *Renderer {
	must := func(err error) {
		if err != nil {
			tb.Fatal(err)
		}
	}
	runtime.LockOSThread()
	tb.Cleanup(runtime.UnlockOSThread)
	tb.Setenv("SDL_VIDEODRIVER", "offscreen")
	must(sdl.Init(sdl.INIT_VIDEO))
	tb.Cleanup(sdl.Quit)
	must(sdl.GLSetAttribute(sdl.GL_CONTEXT_MAJOR_VERSION, 3))
	must(sdl.GLSetAttribute(sdl.GL_CONTEXT_MINOR_VERSION, 3))
	must(sdl.GLSetAttribute(sdl.GL_CONTEXT_PROFILE_MASK, sdl.GL_CONTEXT_PROFILE_CORE))
	window, err := sdl.CreateWindow("", 0, 0, int32(size.X), int32(size.Y), sdl.WINDOW_OPENGL)
	if err != nil && os.Getenv("STEPSCOPE_REQUIRE_WINDOW_TESTS") == "" {
		tb.Skipf("no GL without a display, which takes libegl1: %v", err)
	}
	must(err)
	context, err := window.GLCreateContext()
	must(err)
	tb.Cleanup(func() { sdl.GLDeleteContext(context) })
	must(gl.InitWithProcAddrFunc(sdl.GLGetProcAddress))

	r, err := New()
	must(err)
	tb.Cleanup(func() {
		r.Close()
		if code := gl.GetError(); code != gl.NO_ERROR {
			tb.Errorf("GL error %#x", code)
		}
	})
	routes[route](r)
	return r
}

var (
	screen = image.Pt(400, 260)
	box    = image.Rect(60, 20, 380, 200) // ten pixels to a unit
)

func eachRoute(t *testing.T, test func(t *testing.T, shoot func(*world.Picture) *image.NRGBA)) {
	for route := range routes {
		t.Run(route, func(t *testing.T) {
			r := open(t, screen, route)
			test(t, func(p *world.Picture) *image.NRGBA {
				r.Draw(0, p, box.Size())
				r.Show(screen, box)
				return Screenshot(screen)
			})
		})
	}
}

var revision uint64

func oneDisc(previous, current world.Point, radius, mix float32) *world.Picture {
	revision++
	return &world.Picture{Width: 32, Height: 18, Discs: world.Discs{
		Previous: []world.Point{previous}, Current: []world.Point{current}, Tint: []uint8{0},
		Radius: radius, Mix: mix, Revision: revision,
	}}
}

// ink returns the area and the centre of what was painted in part of a shot.
func ink(shot *image.NRGBA, part image.Rectangle, under, paint color.NRGBA) (area, x, y float64) {
	for py := part.Min.Y; py < part.Max.Y; py++ {
		for px := part.Min.X; px < part.Max.X; px++ {
			covered := (float64(shot.NRGBAAt(px, py).G) - float64(under.G)) / float64(paint.G-under.G)
			area, x, y = area+covered, x+covered*(float64(px)+0.5), y+covered*(float64(py)+0.5)
		}
	}
	return area, x / area, y / area
}

func TestDiscsHaveTheirAreaAtTheirBlendedPlace(t *testing.T) {
	eachRoute(t, func(t *testing.T, shoot func(*world.Picture) *image.NRGBA) {
		for _, radius := range []float64{smallestRadius, 0.5, 0.9, 2.7, 6, 16, 50} {
			if radius < 2 && strings.HasSuffix(t.Name(), "quads") {
				continue // quads are only for the largest
			}
			for _, mix := range []float64{0, 0.31, 1, 1.77} {
				p := oneDisc(world.Point{X: 10, Y: 7}, world.Point{X: 14, Y: 9}, float32(radius/10), float32(mix))
				area, x, y := ink(shoot(p), box, p.Palette().Backdrop, p.Palette().Ramp[0])
				wantArea, wantX, wantY := math.Pi*radius*radius, 160+40*mix, 90+20*mix
				rounding := 4 / float64(p.Palette().Ramp[0].G-p.Palette().Backdrop.G) // one level in each of a small disc's four pixels
				if math.Abs(area-wantArea) > 0.2*radius+0.01*wantArea+rounding || !(math.Hypot(x-wantX, y-wantY) < 0.15) {
					t.Errorf("radius %v, mix %v: %.2f px² at (%.2f, %.2f), want %.2f at (%.2f, %.2f)", radius, mix, area, x, y, wantArea, wantX, wantY)
				}
			}
		}
	})
}

func TestGhostsRingBothStates(t *testing.T) {
	eachRoute(t, func(t *testing.T, shoot func(*world.Picture) *image.NRGBA) {
		p := oneDisc(world.Point{X: 4, Y: 9}, world.Point{X: 28, Y: 9}, 1, 0.5)
		p.Discs.Ghosts = true
		shot, colors := shoot(p), p.Palette()
		for centre, paint := range map[int]color.NRGBA{100: colors.Previous, 340: colors.Current} {
			area, x, _ := ink(shot, image.Rect(centre-20, 90, centre+20, 130), colors.Backdrop, paint)
			if want := 0.7 * math.Pi * (10*10 - 9*9); math.Abs(area-want) > 2 || math.Abs(x-float64(centre)) > 0.1 {
				t.Errorf("a ring of %.1f px² at x = %.1f, want %.1f at %d", area, x, want, centre)
			}
		}
	})
}

func TestNothingIsDrawnOutsideTheBox(t *testing.T) {
	eachRoute(t, func(t *testing.T, shoot func(*world.Picture) *image.NRGBA) {
		for _, at := range []world.Point{{}, {X: 32, Y: 18}, {X: -1.1, Y: -1.1}, {X: 33.1, Y: 19.1}, {X: 1e30, Y: -1e30}} {
			p := oneDisc(at, at, 1, 0)
			p.Shapes = []world.Shape{{X: 16, Y: 9, HalfWidth: 99, HalfHeight: 1, Color: color.NRGBA{R: 0xff, A: 0xff}}}
			shot := shoot(p)
			for i := range screen.X * screen.Y {
				pixel := image.Pt(i%screen.X, i/screen.X)
				if got := shot.NRGBAAt(pixel.X, pixel.Y); (got == panel) == pixel.In(box) {
					t.Fatalf("a disc at %v: pixel %v is %v", at, pixel, got)
				}
			}
		}
	})
}

func TestShapesHaveTheirAreaAndTurnClockwise(t *testing.T) {
	r := open(t, screen, "points")
	white := color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
	shoot := func(s world.Shape) (*image.NRGBA, float64) {
		s.X, s.Y, s.Color = 16, 9, white
		p := &world.Picture{Width: 32, Height: 18, Shapes: []world.Shape{s}}
		r.Draw(0, p, box.Size())
		r.Show(screen, box)
		shot := Screenshot(screen)
		area, _, _ := ink(shot, box, p.Palette().Backdrop, white)
		return shot, area
	}
	for shape, want := range map[world.Shape]float64{
		{HalfWidth: 3, HalfHeight: 2}:                         2400,
		{HalfWidth: 3, HalfHeight: 2, Angle: 1}:               2400,
		{HalfWidth: 3, HalfHeight: 2, Stroke: 0.5}:            900,
		{HalfWidth: 3, HalfHeight: 2, Corner: 1}:              2000 + 100*math.Pi,
		{HalfWidth: 2, HalfHeight: 2, Corner: 9, Stroke: 0.1}: 39 * math.Pi,
		{HalfWidth: 8, HalfHeight: 0.01, Angle: 0.3}:          32,
	} {
		if _, got := shoot(shape); math.Abs(got-want) > 0.02*want {
			t.Errorf("%+v covers %.1f px², want %.1f", shape, got, want)
		}
	}
	if shot, _ := shoot(world.Shape{HalfWidth: 6, HalfHeight: 0.5, Angle: math.Pi / 4}); shot.NRGBAAt(250, 140) != white {
		t.Error("a bar turned clockwise misses the bottom right")
	}
}

func swarm(tb testing.TB, bodies int) *world.World {
	w, err := world.New("swarm", world.Options{Bodies: bodies})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(w.Close)
	return w
}

func TestACrowdOfDiscsFarSmallerThanPixelsCanBeSeen(t *testing.T) {
	for _, route := range []string{"canvas", "points"} {
		t.Run(route, func(t *testing.T) {
			r, p, small := open(t, screen, route), swarm(t, 100_000).Draw(world.View{}), image.Rect(0, 0, 96, 54)
			p.Shapes = nil
			r.Draw(0, p, small.Size())
			r.Show(screen, small)
			area, _, _ := ink(Screenshot(screen), small, p.Palette().Backdrop, p.Palette().Ramp[0])
			if share := area / (96 * 54); share < 0.25 { // the share of the box that is under discs
				t.Errorf("they colour %.2f of the box", share)
			}
		})
	}
}

func TestFrameAllocatesNothingInAnyBox(t *testing.T) {
	for route := range routes {
		t.Run(route, func(t *testing.T) {
			r, w := open(t, screen, route), swarm(t, 300)
			for _, box := range []image.Rectangle{box, image.Rect(0, 0, 2, 1), image.Rect(-99, -99, 541, 261)} {
				if n := testing.AllocsPerRun(5, func() {
					w.Step(time.Millisecond, world.Input{})
					r.Draw(0, w.Draw(world.View{Ghosts: true}), box.Size())
					r.Show(screen, box)
				}); n != 0 {
					t.Errorf("in %v: %v allocations a frame", box, n)
				}
			}
		})
	}
}

func BenchmarkDraw(b *testing.B) {
	size := image.Pt(1280, 720)
	for _, bodies := range []int{2000, 10_000, 100_000, 1_000_000} {
		for _, route := range []string{"canvas", "points"} {
			b.Run(fmt.Sprintf("bodies=%d/%s", bodies, route), func(b *testing.B) {
				r, p := open(b, size, route), swarm(b, bodies).Draw(world.View{Alpha: 0.5})
				frame := func() {
					r.Draw(0, p, size)
					r.Show(size, image.Rectangle{Max: size})
					gl.Finish()
				}
				for frame(); b.Loop(); {
					frame()
				}
			})
		}
	}
}
