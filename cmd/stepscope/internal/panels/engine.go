package panels

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/overlay"
)

// engineColumns returns the clock and its guards, sorted into the settings that
// the engine has and those that it lacks.
func (p *Panels) engineColumns(e *engine.Engine) (own, lacked []overlay.Row) {
	s := p.sandbox.Settings()
	own = p.column("Settings of "+e.Name, "preset")
	for _, knob := range e.Knobs {
		own = append(own, p.knobRows(e, knob)...)
	}
	if e.ReadsRefreshRate {
		own = append(own, p.renamedRow("snap", "Display Hz", "The refresh rate that it snaps frames to. While off, that is 60 Hz."))
	}
	if note := settings.NoInterpolation(s); note != "" {
		own = append(own, overlay.Text{Text: note})
	}

	others := slices.DeleteFunc(settings.NotInEngine(s), func(name string) bool { return !slices.Contains(guardKeys, name) })
	if len(others) > 0 {
		lacked = p.column("Not in "+e.Name, others...)
	}
	return own, lacked
}

// attachedEngineColumn returns the settings that a game's probe can change, under its engine's names.
func (p *Panels) attachedEngineColumn(e *engine.Engine) []overlay.Row {
	rows := p.column("Settings of " + e.Name)
	for _, knob := range e.Knobs {
		if p.sandbox.Source().Locked(knob.Setting) == "" {
			rows = append(rows, p.knobRows(e, knob)...)
		}
	}
	speed := p.column("", "speed")[1:]
	if len(speed) > 0 && e.TimeScale != "" {
		rows = append(rows, overlay.Text{Text: fmt.Sprintf("%s = %.4g", e.TimeScale, p.sandbox.Settings().Clock.Speed), Tone: overlay.Plain})
	}
	return append(rows, speed...)
}

// knobRows returns an engine's setting in its own name and unit, over the control
// that edits it. Few of those names would fit beside a control.
func (p *Panels) knobRows(e *engine.Engine, knob engine.Knob) []overlay.Row {
	name, label, stepping := knob.Setting, cmp.Or(knob.Label, knob.Name), p.sandbox.Settings().Stepping()
	if name == engine.StepRate && e.StepIsTime {
		name = "step"
	}
	setting, _ := settings.Find(name)
	tip := "In " + e.Name + ": " + knob.Entry(stepping) + "\n" + cmp.Or(knob.Tip, setting.Tip)
	if name == engine.JitterFix || name == engine.DeltaSmoothing { // short enough, and no status line names them
		return []overlay.Row{p.renamedRow(name, label, tip)}
	}
	return []overlay.Row{
		overlay.Text{Text: label + " = " + knob.Value(stepping), Tone: overlay.Plain},
		p.renamedRow(name, setting.Label, tip),
	}
}

func (p *Panels) renamedRow(name, label, tip string) overlay.Row {
	setting, _ := settings.Find(name)
	setting.Label, setting.Tip = label, tip
	return p.settingRow(setting, p.sandbox.Options())
}
