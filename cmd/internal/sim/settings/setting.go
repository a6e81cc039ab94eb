package settings

import (
	"slices"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

// Group is a heading in the help.
type Group string

// The groups, in the order of the help.
const (
	Clock   Group = "Clock"
	World   Group = "World"
	Drawing Group = "Drawing and input"
	Load    Group = "Load"
	Frames  Group = "Frames"
	End     Group = "End"
	Output  Group = "Output"
	Check   Group = "Checks and pictures"
	Game    Group = "Your own game"
	Window  Group = "Window"
)

// Setting is one row of the table.
type Setting struct {
	Name  string // of the flag, and of the key in a settings file
	Group Group
	Help  string
	Label string // in the overlay; "" if it has no control there
	Tip   string // what it does, and what goes wrong without it
	Value
}

// Value is how a setting reads and writes its part of the options.
type Value struct {
	Arg     string // its placeholder in the help; "" for a switch
	Get     func(*Options) string
	Set     func(*Options, string) error // changes nothing on an error
	Choices []Choice
	Slider  Slider
	Bare    string // what its flag sets when given no value, if it may be
	On      string // what switching it on sets, if it can be Off
}

// Off is the value of a guard that is switched off.
const Off = "off"

// Choice is one of a setting's named values.
type Choice struct{ Name, About string }

// Slider is the part of a number's range that is worth dragging through.
type Slider struct {
	Min, Max float64
	Unit     string // to put after a bare number
	Whole    bool
	Position func(*Options) float64 // nil if the setting is no number
}

// IsSwitch reports whether the setting is true or false.
func (s Setting) IsSwitch() bool { return s.Arg == "" }

// Of returns the setting's value, as its flag would take it.
func (s Setting) Of(in rig.Settings) string { return s.Get(&Options{Settings: in}) }

// All returns the table, in the order of the help.
func All() []Setting { return table }

// Find returns the named setting.
func Find(name string) (Setting, bool) {
	i := slices.IndexFunc(table, func(s Setting) bool { return s.Name == name })
	if i < 0 {
		return Setting{}, false
	}
	return table[i], true
}

// In returns the names of the settings in the given groups.
func In(groups ...Group) (names []string) {
	for _, s := range table {
		if slices.Contains(groups, s.Group) {
			names = append(names, s.Name)
		}
	}
	return names
}
