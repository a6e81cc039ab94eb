package settings

import (
	"slices"

	"github.com/stepscope/stepscope/cmd/internal/rig"
)

// Describe returns an entry for each part of the settings, with no source.
func Describe(s rig.Settings) []Entry {
	o := &Options{Settings: s}
	redundant := []string{"preset", "step"}
	if _, exact := FormatRate(s.Clock.Step); !exact {
		redundant[1] = "hz"
	}
	if s.Scene == "" {
		redundant = append(redundant, "scene")
	}
	var entries []Entry
	for _, setting := range table {
		if setting.Label != "" && !slices.Contains(redundant, setting.Name) {
			entries = append(entries, Entry{Name: setting.Name, Text: setting.Get(o)})
		}
	}
	return entries
}

// Args returns the fewest flags that turn a command's defaults into s.
func Args(s rig.Settings, defaults Options) []string {
	usual := Describe(defaults.Settings)
	paced := s.FPS != defaults.FPS
	var args []string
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
