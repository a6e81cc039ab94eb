//go:build linux

package main

import (
	"image"
	"slices"
	"strconv"

	"github.com/stepscope/stepscope/cmd/internal/experiment"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/drive"
	"github.com/stepscope/stepscope/world"
)

var (
	largestSize = image.Pt(1920, 1200)
	sizes       = []image.Point{{1, 1}, {640, 480}, {641, 1199}, {1919, 481}, {1000, 600}, {1600, 900}, largestSize}

	tabs = []image.Point{drive.SceneTab, drive.FramesTab, drive.CompareTab, drive.FilesTab, drive.LoopTab}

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
		"Tab", "shift+Tab", "Return", "BackSpace", "Delete", "Home", "End", "ctrl+a", "ctrl+c", "ctrl+x", "ctrl+z", "ctrl+Tab",
	}
)

var actions = []struct {
	name   string
	weight int
	do     func(*soak)
}{
	{"click anywhere", 3, func(s *soak) { s.click(s.anywhere(), 1+s.random.IntN(3), 1+s.random.IntN(2)) }},
	{"click a control", 8, func(s *soak) { s.Click(s.control(pick(s, drive.Switch, drive.Slider, drive.Field))) }},
	{"click the toolbar", 2, func(s *soak) { s.Click(image.Pt(s.random.IntN(drive.Field(drive.Columns-1, 0).X), drive.LoopTab.Y)) }},
	{"open a tab", 5, func(s *soak) { s.Click(pick(s, tabs...)) }},
	{"drag anywhere", 2, func(s *soak) { s.Drag(s.anywhere(), s.anywhere()) }},
	{"drag a slider", 5, func(s *soak) {
		from := s.control(drive.Slider)
		s.Drag(from, from.Add(image.Pt(s.random.IntN(101)-50, 0)))
	}},
	{"turn the wheel", 1, func(s *soak) { s.click(s.anywhere(), 4+s.random.IntN(2), 3) }},
	{"press keys", 6, func(s *soak) { s.Press(pick(s, keys...), pick(s, keys...)) }},
	{"type a value", 10, func(s *soak) { s.Enter(s.control(drive.Field), pick(s, texts...)) }},
	{"change the scene", 2, func(s *soak) { s.chooseScene(s.random.IntN(len(world.Scenes()))) }},
	{"start an experiment", 2, func(s *soak) {
		s.clickEach(drive.Experiments, drive.ExperimentItem(s.random.IntN(len(experiment.All()))))
	}},
	{"open a file", 2, func(s *soak) { s.openFile(pick(s, stockNames...)) }},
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
// at their largest, so it visits every size, scene, tab and kind of file, and the
// most bodies.
func (s *soak) tour() {
	s.Settle()
	s.Resize(largestSize)
	s.hideOverlay()
	for _, size := range append(slices.Clone(sizes), drive.Size) {
		s.briefly(func() { s.Resize(size) })
	}
	for scene := range slices.Backward(world.Scenes()) {
		s.chooseScene(scene)
		s.Settle()
	}
	s.enterBodies(world.MaxBodies, 2000)
	s.clickEach(tabs...)
	s.clickEach(drive.FilesTab, drive.CSVButton, drive.TraceButton, drive.ScreenshotButton)
	for _, name := range stockNames {
		s.openFile(name)
		s.Settle()
	}
}

// briefly lets the window draw after each move.
func (s *soak) briefly(moves ...func()) {
	for _, move := range moves {
		move()
		s.keepAlive()
	}
}

func (s *soak) chooseScene(index int) {
	s.clickEach(drive.SceneTab, drive.SceneMenu, drive.SceneItem(index))
}

func (s *soak) enterBodies(counts ...int) {
	s.clickEach(drive.LoopTab)
	for _, count := range counts {
		s.briefly(func() { s.Enter(drive.BodiesField, strconv.Itoa(count)) }, s.keepAlive)
	}
}

func (s *soak) hideOverlay() {
	toggle := func() { s.Press("F1") }
	s.briefly(func() { s.Click(drive.Nowhere) }, s.keepAlive, toggle, toggle)
}

func (s *soak) clickEach(places ...image.Point) {
	for _, place := range places {
		s.briefly(func() { s.Click(place) })
	}
}

func (s *soak) openFile(name string) {
	s.clickEach(drive.FramesTab, drive.CloseCapture, drive.CloseReplay)
	s.Enter(drive.OpenField, name)
}

func (s *soak) click(at image.Point, button, times int) {
	s.Do(append(drive.MoveTo(at), "click", "--delay", "1", "--repeat", strconv.Itoa(times), strconv.Itoa(button))...)
}

func (s *soak) control(part func(column, row int) image.Point) image.Point {
	return part(s.random.IntN(drive.Columns), s.random.IntN(drive.Rows))
}

func (s *soak) anywhere() image.Point { return s.within(drive.Size) }

func (s *soak) within(size image.Point) image.Point {
	return image.Pt(s.random.IntN(size.X), s.random.IntN(size.Y))
}

func pick[T any](s *soak, choices ...T) T { return choices[s.random.IntN(len(choices))] }
