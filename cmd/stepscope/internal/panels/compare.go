package panels

import (
	"strconv"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/overlay"
)

var comparedColumns = []compare.Column{compare.Rate, compare.Speed, compare.Dropped, compare.P99, compare.Longest, compare.Burst, compare.Recovery, compare.Worst}

func (p *Panels) runComparison() {
	p.sandbox.Compare(p.overlay.LastInView(p.sandbox.History(), sandbox.MostComparedFrames+1)) // one more, so that it knows of the rest
}

func (p *Panels) compareColumns() [][]overlay.Row {
	s := p.sandbox
	if s.History().Len() == 0 && !s.Source().Simulated() {
		return [][]overlay.Row{{overlay.Text{Text: "There are no frames to compare yet."}}}
	}
	c := s.Comparison()
	buttons := overlay.Line{
		p.button("Compare the frames in view", "Takes what the game cost in those frames, and runs every row on it. "+compare.Legend, p.runComparison),
		p.button("Pin", "Keeps the present settings as a row. Change them, and see both.", s.Pin),
	}
	buttons = append(buttons, p.unpinMenu(),
		p.checkbox("Engines too", "Adds the rules of Godot, Unity, Bevy and others. Point at a row to draw it.", s.ComparesEngines(), s.CompareEngines))

	table := overlay.Table{Header: []string{"Settings"}}
	for _, column := range comparedColumns {
		table.Header = append(table.Header, column.Name)
	}
	for _, run := range c.Runs {
		cells := []string{p.runLabel(run)}
		for _, column := range comparedColumns {
			cells = append(cells, column.Cell(run.Row))
		}
		table.Rows = append(table.Rows, cells)
	}
	hint := overlay.Text{Text: "Point at a row to pick out its line. One with a hollow swatch is drawn only then."}
	if c.Warning != "" {
		hint = overlay.Text{Text: "Warning: " + c.Warning + ".", Tone: overlay.Bad}
	}
	var rows []overlay.Row
	if controls := p.line(append([]string{"hz"}, guardKeys...)...); len(controls) > 0 {
		rows = append(rows, overlay.Heading("Your settings (the row named now)"), controls)
	}
	return [][]overlay.Row{append(rows, buttons, overlay.Heading(describeComparison(c)), table, hint)}
}

// unpinMenu is there even with no pins, so that pinning moves nothing.
func (p *Panels) unpinMenu() overlay.Menu {
	const name = "Unpin"
	var items []overlay.Item
	pins := p.sandbox.Pins()
	for _, number := range pins {
		items = append(items, overlay.Item{Name: "pin " + strconv.Itoa(number)})
	}
	menu := p.menu(name, "Takes a pinned row out of the table.", name, items, func(i int) { p.sandbox.Unpin(pins[i]) })
	menu.Label = ""
	return menu
}

func describeComparison(c sandbox.Comparison) string {
	frames := "the " + phrase.Count(c.Frames, "frame") + " in view"
	if c.Shortened {
		frames = "the last " + phrase.Count(c.Frames, "frame") + " in view"
	}
	if c.TimesOnly {
		return "Each row reruns the frame times of " + frames
	}
	return "Each row reruns the step and draw costs of " + frames
}

// muted reports whether a run is drawn only while it is pointed at. Many lines
// cannot be read, so pins take the presets' place.
func (p *Panels) muted(run sandbox.Run) bool {
	return run.Stock && (run.Color == 0 || len(p.sandbox.Pins()) > 0)
}

// runLabel leads the name with a swatch, which is filled if the run is drawn.
func (p *Panels) runLabel(run sandbox.Run) string {
	if p.muted(run) {
		return "□ " + run.Name
	}
	return "■ " + run.Name
}

func (p *Panels) describeComparison(v *overlay.View) {
	if v.Curves = nil; p.tab != compareName {
		return
	}
	c := p.sandbox.Comparison()
	for _, run := range c.Runs {
		v.Curves = append(v.Curves, overlay.Curve{Name: run.Name, History: run.Frames, Start: c.Start, Color: run.Color, Muted: p.muted(run)})
	}
}
