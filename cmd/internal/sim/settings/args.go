package settings

import (
	"cmp"
	"slices"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

// Describe returns an entry for each part of the settings, with no source.
func Describe(s rig.Settings) []Entry {
	redundant := []string{"preset", unusedStepFlag(s.Clock.Step)}
	if !isGodot(s) {
		redundant = append(redundant, engine.JitterFix, engine.DeltaSmoothing)
	}
	if s.Scene == "" {
		redundant = append(redundant, "scene")
	}
	entries := []Entry{{Name: "preset", Text: cmp.Or(s.Preset, engine.Default)}} // by name, even when edited
	for _, setting := range table {
		if setting.Label != "" && !slices.Contains(redundant, setting.Name) {
			entries = append(entries, Entry{Name: setting.Name, Text: setting.Of(s)})
		}
	}
	return entries
}

// Args returns the fewest flags that turn a command's defaults into s.
func Args(s rig.Settings, defaults Options) []string {
	var args []string
	if s.Preset != defaults.Preset && defaults.UsePreset(s.Preset) {
		args = append(args, "--preset", s.Preset)
	}
	usual := Describe(defaults.Settings)
	paced := s.FPS != defaults.FPS
	for _, e := range Describe(s) {
		needed := !slices.Contains(usual, e)
		if e.Name == "vsync" && paced {
			needed = s.VSync // --fps switches it off by itself
		}
		switch setting, _ := Find(e.Name); {
		case !needed:
		case !setting.IsSwitch():
			args = append(args, "--"+e.Name, e.Text)
		case e.Text == "true":
			args = append(args, "--"+e.Name)
		default:
			args = append(args, "--"+e.Name+"=false")
		}
	}
	return args
}
