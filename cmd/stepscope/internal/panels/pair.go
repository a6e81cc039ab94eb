package panels

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/experiment"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay"
	"github.com/stepscope/stepscope/world"
)

// pairButtons returns a button that shows two loops or one, and a menu of other pairs.
func (p *Panels) pairButtons() overlay.Line {
	s, pairs := p.sandbox, experiment.Pairs()
	toggle := p.button("Side by side", pairs[0].Name+". "+pairs[0].About, func() { s.ShowPair(pairs[0]) })
	if _, game := s.Source().(*sandbox.Game); game {
		toggle.Tip += " A game cannot run twice, so this leaves yours. To keep its costs, save its frames from Files and open those."
	}
	if s.Sides() != nil {
		toggle = p.button("One loop", "Goes on with the loop on the left alone.", s.ShowAlone)
	}

	var items []overlay.Item
	var shows []func()
	offer := func(name, tip string, show func()) {
		items, shows = append(items, overlay.Item{Name: name, Tip: tip}), append(shows, show)
	}
	for _, pair := range pairs {
		offer(pair.Name, pair.About, func() { s.ShowPair(pair) })
	}
	for _, number := range s.Pins() {
		offer(fmt.Sprint("Yours and pin ", number), "The settings that you pinned in Compare.", func() { s.ShowPin(number) })
	}
	for _, preset := range engine.Presets() {
		offer("Yours and "+preset.Name, preset.About, func() { s.ShowPreset(preset.Name) })
	}
	menu := p.menu("Pairs", "Two loops on the same world, load and keys.", "Pairs", items, func(i int) { shows[i]() })
	menu.Label = ""
	return overlay.Line{toggle, menu}
}

// describePair fills in the two sides, and has the status line follow the one that is edited.
func (p *Panels) describePair(v *overlay.View) {
	s := p.sandbox
	sides := s.Sides()
	clear(v.Sides) // or the frames of two closed loops would be kept
	v.Sides = v.Sides[:0]
	for i, side := range sides {
		title := sideTitle(side.Settings, sides[1-i].Settings)
		control := p.bind([...]string{"left side", "right side"}[i], title, "Click to edit this loop. Scene, load and keys go to both.", func(string) error {
			s.EditSide(i)
			return nil
		})
		progress := side.Progress
		shown := overlay.Side{
			Control: control, Edited: side.Edited, History: side.History, Status: text(progress.Status),
			Underway: underway(progress), Dropped: side.History.Totals().Dropped, Behind: side.Behind,
		}
		if shown.Finding = mishapIn(side.World, side.Settings); len(side.Findings) > 0 {
			shown.Finding, shown.Tip = side.Findings[0].Title, side.Findings[0].Text+"\n"+shown.Tip
		}
		if v.Sides = append(v.Sides, shown); side.Edited {
			v.History, v.Dropped, v.Status, v.Underway = shown.History, shown.Dropped, shown.Status, shown.Underway
		}
	}
}

// tooHeavy returns a warning and its cure, if two worlds cannot keep real time.
func (p *Panels) tooHeavy() (rows []overlay.Row) {
	warning, bodies := p.sandbox.TooHeavy()
	if warning == "" {
		return nil
	}
	line := overlay.Line{overlay.Text{Text: warning, Tone: overlay.Bad}}
	if setting, _ := settings.Find("bodies"); bodies > 0 {
		fewer := strconv.Itoa(bodies)
		line = append(line, overlay.Button{Control: p.bind("fewer bodies", "Use "+fewer+" bodies", "", func(string) error {
			return p.sandbox.Set(setting, fewer)
		})})
	}
	return []overlay.Row{line}
}

// sideTitle names a loop by how it differs from the other.
func sideTitle(own, other rig.Settings) string {
	var parts []string
	say := func(part string) {
		if !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	byRule := ruleName(own) != ruleName(other)
	switch {
	case other.Variable && !own.Variable:
		say("fixed step")
	case byRule:
		say(ruleName(own))
	}
	for _, c := range settings.Changed(other, own) {
		switch guard := slices.ContainsFunc(history.Guards(), func(g history.Guard) bool { return g.Key == c.Name }); {
		case c.Name == "preset", c.Name == "timestep":
		case byRule && (guard || c.Name == "overflow" || c.Name == engine.JitterFix || c.Name == engine.DeltaSmoothing):
		case guard && guardsOn(own) != guardsOn(other):
			say(guardsOn(own))
		case c.Name == "hz", c.Name == "step":
			say(phrase.Rate(own.Clock.Step))
		case c.Name == "interp":
			say([...]string{world.Blend: "interpolated", world.None: "not interpolated", world.Extrapolate: "extrapolated"}[own.Interp])
		case c.Name == "fps":
			say(c.To + " fps")
		default:
			say(c.Label + " " + strings.NewReplacer("true", "on", "false", "off").Replace(c.To))
		}
	}
	if len(parts) == 0 {
		return "The same settings"
	}
	return phrase.Capital(strings.Join(parts, ", "))
}

func ruleName(s rig.Settings) string {
	switch {
	case s.Variable:
		return "variable step"
	case s.Preset == engine.PerFrame:
		return "one step a frame"
	case s.Engine() != nil || !s.Stepping().Accumulates():
		return s.Preset
	}
	return "accumulator"
}

func guardsOn(s rig.Settings) string {
	var on []string
	for _, g := range history.Guards() {
		if g.Limit(s.Config()) != 0 {
			on = append(on, g.Name)
		}
	}
	switch len(on) {
	case 0:
		return "unguarded"
	case len(history.Guards()):
		return "guarded"
	}
	return strings.Join(on, " and ") + " only"
}
