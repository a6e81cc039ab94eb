//go:build linux

package main

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/sim/experiment"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/harness/drive"
	"github.com/stepscope/stepscope/world"
)

var (
	largestSize = image.Pt(1920, 1200)
	sizes       = []image.Point{{1, 1}, {640, 480}, {641, 1199}, {1919, 481}, {1000, 600}, {1600, 900}, largestSize}

	tabs = []string{"Tuning", "Scene", "Frames", "Compare", "Advice", "Code", "Files", "Loop"}

	// No text holds a slash and no key pastes, so that whatever is taken for a
	// file's name stays in the scratch folder.
	texts = []string{
		"0", "1", "2", "8", "30", "59.94", "144", "1000", "10000", "100000", "2000000", "0.01", "100",
		"off", "auto", "1ns", "5ms", "20ms", "250ms", "1s", "60s", "168h",
		"", " ", "-1", "-0", "1e12", "1e999", "1e-999", "NaN", "Inf", "0x10", "1,5", "18446744073709551616", "9999999h",
		"%s%s%n", "100%", "##", "a###b", "\\", "\"'`$(", "..", "ж", "日本", "😀", "\u202e1",
		"99999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999",
	}
	keys = []string{
		"x", "Escape", "p", "period", "r", "space", "Left", "Right", "Up", "Down", "a", "d", "w",
		"Tab", "shift+Tab", "Return", "BackSpace", "Delete", "Home", "End", "ctrl+a", "ctrl+c", "ctrl+x", "ctrl+Tab",
		"ctrl+z", "ctrl+y", "g", "f", "t", "c", "j", "k", "b", "n", "equal", "minus",
	}
)

var actions = []struct {
	name   string
	weight int
	do     func(*soak)
}{
	{"click anywhere", 3, func(s *soak) { s.click(s.anywhere(), 1+s.random.IntN(3), 1+s.random.IntN(2)) }},
	{"click a control", 10, func(s *soak) { s.ClickAt(s.control("")) }},
	{"open a tab", 5, func(s *soak) { s.clickEach(pick(s, tabs...)) }},
	{"drag anywhere", 2, func(s *soak) { s.Drag(s.anywhere(), s.anywhere()) }},
	{"drag a slider", 5, func(s *soak) {
		from := s.control(" slider")
		s.Drag(from, from.Add(image.Pt(s.random.IntN(101)-50, 0)))
	}},
	{"turn the wheel", 1, func(s *soak) { s.click(s.anywhere(), 4+s.random.IntN(2), 3) }},
	{"study the graphs", 3, func(s *soak) {
		at := image.Pt(drive.Size.X*3/4, 0).Add(s.within(image.Pt(drive.Size.X/4, drive.Size.Y)))
		s.click(at, 4+s.random.IntN(2), 1+s.random.IntN(20))
		s.Drag(at, at.Sub(image.Pt(s.random.IntN(100), 0)))
		s.ClickAt(at)
	}},
	{"press keys", 6, func(s *soak) { s.Press(pick(s, keys...), pick(s, keys...)) }},
	{"type a value", 10, func(s *soak) { s.EnterAt(s.control(" field"), pick(s, texts...)) }},
	{"change the scene", 2, func(s *soak) { s.chooseScene(pick(s, world.Scenes()...)) }},
	{"start a lesson", 2, func(s *soak) {
		s.clickEach("Lessons", "Lessons "+pick(s, experiment.All()...).Name)
	}},
	{"show two loops", 2, func(s *soak) {
		s.clickEach("Pairs", "Pairs "+pick(s, experiment.Pairs()...).Name, pick(s, "left side", "right side"))
	}},
	{"show one loop", 3, func(s *soak) { s.clickEach("One loop") }},
	{"open a file", 2, func(s *soak) { s.openFile(pick(s, stockNames...)) }},
	{"attach a game", 2, (*soak).visitGame},
	{"hide the overlay", 1, (*soak).hideOverlay},
	{"change the bodies", 1, func(s *soak) { s.enterBodies(pick(s, 0, 1, 50_000, world.MaxBodies), pick(s, 20, 2000)) }},
	{"lose the focus", 1, func(s *soak) { s.briefly(s.Blur, s.Focus) }},
	{"resize", 2, func(s *soak) {
		size := pick(s, sizes...)
		s.briefly(func() { s.Resize(size) }, func() {
			s.Drag(s.within(size), s.within(size))
			s.keepAlive()
			s.Resize(drive.Size)
		})
	}},
}

// act does one thing, chosen by weight.
func (s *soak) act() {
	total := 0
	for _, a := range actions {
		total += a.weight
	}
	lot := s.random.IntN(total)
	for _, a := range actions {
		if lot -= a.weight; lot < 0 {
			s.done = append(s.done, a.name)
			s.briefly(func() { a.do(s) })
			return
		}
	}
}

// tour is the warm-up. Fonts, shaders and buffers are made on first use and kept
// at their largest, so it visits every size, scene, tab and kind of file, a game,
// and the most bodies.
func (s *soak) tour() {
	s.withGame(func() {
		s.Until("the game to attach", s.attached)
		s.clickEach(tabs...)
	})
	s.goLive()
	s.Settle()
	s.Resize(largestSize)
	s.hideOverlay()
	for _, size := range append(slices.Clone(sizes), drive.Size) {
		s.briefly(func() { s.Resize(size) })
	}
	for _, scene := range slices.Backward(world.Scenes()) {
		s.chooseScene(scene)
		s.Settle()
	}
	s.clickEach("Side by side", "One loop")
	s.enterBodies(world.MaxBodies, 2000)
	s.clickEach(tabs...)
	s.clickEach("Files", "Frames as CSV", "Frames as a Perfetto trace", "Screenshot")
	for _, name := range stockNames {
		s.openFile(name)
		s.Painted() // a log adds no frames to wait for
	}
}

// briefly lets the window draw after each move.
func (s *soak) briefly(moves ...func()) {
	for _, move := range moves {
		move()
		s.keepAlive()
	}
}

func (s *soak) chooseScene(scene world.Scene) { s.clickEach("Scene", "scene", "scene "+scene.Name) }

func (s *soak) enterBodies(counts ...int) {
	s.clickEach("Scene")
	for _, count := range counts {
		s.briefly(func() { s.enter("bodies", strconv.Itoa(count)) }, s.keepAlive)
	}
}

func (s *soak) hideOverlay() {
	toggle := func() { s.Press("F1") }
	s.briefly(func() { s.ClickAt(drive.Nowhere) }, s.keepAlive, toggle, toggle)
}

// clickEach passes over a control that is not on screen, as after any random key.
func (s *soak) clickEach(names ...string) {
	s.showPanel()
	for _, name := range names {
		if place, shown := s.Look(name); shown {
			s.briefly(func() { s.ClickAt(image.Pt(place.Max.X-4, place.Min.Y+4)) })
		}
	}
}

// showPanel undoes F1 and G, either of which may have hidden the controls.
func (s *soak) showPanel() {
	for _, key := range []string{"g", "F1", "g"} {
		if _, shown := s.Look("Loop"); !shown {
			s.briefly(func() { s.Press(key) })
		}
	}
}

func (s *soak) enter(name, text string) {
	if place, shown := s.Look(name + " field"); shown {
		s.EnterAt(place.Min.Add(image.Pt(4, 4)), text)
	}
}

func (s *soak) openFile(name string) {
	s.goLive()
	s.enter("Open file", name)
}

func (s *soak) click(at image.Point, button, times int) {
	s.Do(append(drive.MoveTo(at), "click", "--delay", "1", "--repeat", strconv.Itoa(times), strconv.Itoa(button))...)
}

// control returns a place on any control whose name ends so.
func (s *soak) control(suffix string) image.Point {
	names := slices.DeleteFunc(s.Controls(), func(name string) bool { return !strings.HasSuffix(name, suffix) })
	if len(names) == 0 {
		return s.anywhere()
	}
	place, _ := s.Look(pick(s, names...))
	return place.Min.Add(s.within(place.Size().Add(image.Pt(1, 1))))
}

func (s *soak) anywhere() image.Point { return s.within(drive.Size) }

func (s *soak) within(size image.Point) image.Point {
	return image.Pt(s.random.IntN(size.X), s.random.IntN(size.Y))
}

func pick[T any](s *soak, choices ...T) T { return choices[s.random.IntN(len(choices))] }
