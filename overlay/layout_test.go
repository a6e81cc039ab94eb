package overlay

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func firstScreen(size image.Point) layout {
	return arrange(size, scaleFor(size), contents{lesson: true, toolbarWidth: 450, tabsWidth: 400})
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

func TestTheGraphsGetTheExtraRoom(t *testing.T) {
	usual, large := firstScreen(image.Pt(1280, 720)), firstScreen(image.Pt(1920, 1080))
	if area(usual.scope) < 2*area(usual.world) || area(large.scope)*area(usual.world) <= area(usual.scope)*area(large.world) {
		t.Errorf("the world and the graphs are %v and %v, and then %v and %v", usual.world, usual.scope, large.world, large.scope)
	}
	size := image.Pt(1280, 720)
	if whole := arrange(size, 1, contents{parts: worldOnly}).world; whole != (image.Rectangle{Max: size}) {
		t.Errorf("with the overlay hidden the world is %v", whole)
	}
}

func TestPartsNeverOverlapAndWorldsStayWidescreen(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 4000 {
		size := image.Pt(640+random.IntN(4000), 360+random.IntN(2400))
		c := contents{
			parts: arrangement(random.IntN(int(worldOnly) + 1)), sides: random.IntN(2) == 0, lesson: random.IntN(2) == 0,
			toolbarWidth: random.IntN(900), tabsWidth: random.IntN(900), hintHeight: random.IntN(200), accountHeight: random.IntN(2) * random.IntN(600),
		}
		l := arrange(size, min([]float32{scaleFor(size), 0.5, 2, 4}[random.IntN(4)], largestScale(size)), c)
		parts := []image.Rectangle{l.status, l.toolbar, l.lesson, l.world, l.panel, l.scope, l.tabs, l.hint, l.sides[0], l.sides[1]}
		for i, part := range parts {
			if !part.In(image.Rectangle{Max: size}) || slices.ContainsFunc(parts[:i], part.Overlaps) {
				t.Fatalf("%+v in %+v: part %d is outside, or over another", c, l, i)
			}
		}
		if l.account.Overlaps(l.scope) || l.sideWorlds[0].Size() != l.sideWorlds[1].Size() {
			t.Fatalf("%+v in %+v: the account covers the graphs, or the worlds differ", c, l)
		}
		for _, world := range []image.Rectangle{l.world, l.sideWorlds[0]} {
			if math.Abs(float64(world.Dx())*9/16-float64(world.Dy())) > 1 {
				t.Fatalf("%v: a world is %v", size, world.Size())
			}
		}
	}
}

func TestAGameHasGraphsInTheSmallestWindow(t *testing.T) {
	u := newUnseen(t, 100)
	u.size, u.NoWorld = image.Pt(640, 360), true
	u.frames(100, 16*ms)
	if graphs := u.place("graphs"); graphs.Dy() < 180 {
		t.Errorf("they are %v", graphs)
	}
}

func TestTheTabsNeverMove(t *testing.T) {
	u := newUnseen(t, 100)
	u.frames(100, 16*ms)
	u.Tabs = []Button{{Control: Control{ID: "Loop", Label: "Loop"}}}
	want := u.place("Loop")
	for name, change := range map[string]func(){
		"a large panel": func() { u.LargePanel = true },
		"no world":      func() { u.NoWorld = true },
		"two sides":     func() { u.Sides = []Side{{History: u.History}, {History: u.History}} },
		"a long hint":   func() { u.Hint = []Row{Text{Text: strings.Repeat("word ", 100)}} },
	} {
		before := u.View
		change()
		if u.draw(2); u.place("Loop") != want {
			t.Errorf("with %s the tab moves from %v to %v", name, want, u.place("Loop"))
		}
		u.View = before
	}
}
