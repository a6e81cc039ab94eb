package world_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world"
)

// Recordings store these hashes, so a change to one breaks every recording of that scene.
var lessonHashes = map[string]uint64{
	"jump":       0x31f02110b053f494,
	"tunnel":     0xcef1d79a4b696d7a,
	"spring":     0x181dc53f82c6aa20,
	"platformer": 0x8d16b157c8af6895,
	"smoothness": 0xeb381e09af9dde38,
}

var sixtieth = loop.Hz(60)

// eachLesson runs a test on every scene but the swarm, which has its own.
func eachLesson(t *testing.T, test func(t *testing.T, name string)) {
	t.Helper()
	for _, scene := range world.Scenes() {
		if scene.Name != "swarm" {
			t.Run(scene.Name, func(t *testing.T) { test(t, scene.Name) })
		}
	}
}

func newLesson(t *testing.T, name string) *world.World {
	t.Helper()
	w, err := world.New(name, world.Options{Seed: 7})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return w
}

// mash is a player who runs to and fro and jumps a lot.
func mash(step int) world.Input {
	var in world.Input
	in[world.Right].Held = step%700 < 520
	in[world.Left].Held = step%700 >= 560
	if step%53 == 0 || step%71 == 0 {
		in[world.Jump].Pressed = 1
	}
	return in
}

func randomView(r *rand.Rand) world.View {
	flip := func() bool { return r.IntN(2) == 0 }
	return world.View{
		Alpha: r.Float64(), Interp: world.Interp(r.IntN(3)), Variable: flip(),
		Ghosts: flip(), TeleportReset: flip(), PixelSnap: flip(), Scale: float32(r.IntN(8)) / 4,
	}
}

// playUneven runs a minute or so of uneven steps, and calls between after each.
func playUneven(w *world.World, between func()) {
	for i := range 3000 {
		w.Step(4_000_001+time.Duration(i)*7_919_333%36_000_000, mash(i))
		between()
	}
}

func TestLessonHashesArePinned(t *testing.T) {
	eachLesson(t, func(t *testing.T, name string) {
		w := newLesson(t, name)
		var all uint64 // every step counts, since rounds and walls wipe out small errors
		playUneven(w, func() { all = all*31 + w.Hash() })
		if all != lessonHashes[name] {
			t.Errorf("the hashes fold to %#016x, want %#016x", all, lessonHashes[name])
		}
	})
}

func TestWatchingALessonNeverChangesItsHash(t *testing.T) {
	eachLesson(t, func(t *testing.T, name string) {
		unseen, seen, r := newLesson(t, name), newLesson(t, name), rand.New(rand.NewPCG(1, 2))
		playUneven(unseen, func() {})
		playUneven(seen, func() {
			view := randomView(r)
			seen.Animate(time.Duration(r.IntN(50))*time.Millisecond, view)
			seen.Draw(view)
			seen.Hash()
			seen.Readings()
		})
		if seen.Hash() != unseen.Hash() {
			t.Errorf("hash %x when watched, %x when not", seen.Hash(), unseen.Hash())
		}
	})
}

func TestAnyDtLeavesALessonFinite(t *testing.T) {
	eachLesson(t, func(t *testing.T, name string) {
		w, r := newLesson(t, name), rand.New(rand.NewPCG(3, 4))
		for i := range 4000 {
			dt := max(time.Duration(r.Int64()>>r.IntN(63)), 1) // a nanosecond to centuries
			if i%400 < 200 {
				dt = dt%(60*time.Millisecond) + 1
			}
			view := randomView(r)
			w.Step(dt, mash(i))
			w.Animate(dt, view)

			p, sum := w.Draw(view), 0.0
			for _, s := range p.Shapes {
				sum += float64(s.X + s.Y + s.HalfWidth + s.HalfHeight + s.Angle + s.Corner)
			}
			for _, reading := range w.Readings() {
				sum += reading.Value
			}
			if math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Fatalf("step %d of %v leaves a number that is %v; readings %v", i, dt, sum, w.Readings())
			}
		}
	})
}

func TestAPausedLessonHoldsStill(t *testing.T) {
	eachLesson(t, func(t *testing.T, name string) {
		w, view := newLesson(t, name), world.View{Alpha: 0.4, Ghosts: true}
		for i := range 57 { // ends in mid-jump, with sparks in the air
			w.Step(sixtieth, mash(i))
			w.Animate(sixtieth, view)
		}
		p := w.Draw(view)
		shapes, labels := slices.Clone(p.Shapes), slices.Clone(p.Labels)
		for range 5 {
			w.Animate(0, view)
			if p := w.Draw(view); !slices.Equal(p.Shapes, shapes) || !slices.Equal(p.Labels, labels) {
				t.Fatal("the picture changed while paused")
			}
		}
		w.Step(sixtieth, world.Input{})
		if slices.Equal(w.Draw(view).Shapes, shapes) {
			t.Error("nothing was moving, so the pause proves nothing")
		}
	})
}

func TestALessonAllocatesNothingInASteadyFrame(t *testing.T) {
	eachLesson(t, func(t *testing.T, name string) {
		w, view := newLesson(t, name), world.View{Alpha: 0.5, Ghosts: true, Scale: 1}
		stepping := func() { playUneven(w, func() { w.Animate(sixtieth, view) }) }
		if n := testing.AllocsPerRun(10, stepping); n != 0 {
			t.Errorf("3000 steps allocate %v times", n)
		}
		frames := func() {
			for range 900 {
				w.Step(sixtieth, world.Input{})
				w.Animate(sixtieth, view)
				w.Draw(view)
			}
		}
		frames()
		// A label is formatted again when its number changes, which is rare.
		if n := testing.AllocsPerRun(1, frames); n > 90 {
			t.Errorf("900 frames allocate %v times", n)
		}
	})
}

func TestLessonLabelsFitAndNeverOverlap(t *testing.T) {
	const charWidth, lineHeight = 6.5, 14 // pixels
	type box struct{ left, top, right, bottom float32 }
	eachLesson(t, func(t *testing.T, name string) {
		w, step := newLesson(t, name), 0
		playUneven(w, func() {
			w.Animate(sixtieth, world.View{})
			if step++; step%20 != 0 {
				return
			}
			for _, scale := range []float32{0.5, 0.9, 1.05} {
				p := w.Draw(world.View{Scale: scale})
				var taken []box
				for _, label := range p.Labels {
					width, half := charWidth*float32(len(label.Text))/scale, lineHeight/2/scale
					b := box{label.X - width*label.Align, label.Y - half, label.X + width*(1-label.Align), label.Y + half}
					if b.left < 0 || b.top < 0 || b.right > p.Width || b.bottom > p.Height {
						t.Fatalf("at scale %v, %q leaves the picture", scale, label.Text)
					}
					if i := slices.IndexFunc(taken, func(o box) bool {
						return b.left < o.right && o.left < b.right && b.top < o.bottom && o.top < b.bottom
					}); i >= 0 {
						t.Fatalf("at scale %v, %q overlaps %q", scale, label.Text, p.Labels[i].Text)
					}
					taken = append(taken, b)
				}
			}
		})
	})
}
