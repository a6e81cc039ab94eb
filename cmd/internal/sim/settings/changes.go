package settings

import (
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

// Change is a setting that differs between two sets of them.
type Change struct{ Name, Label, From, To string }

// Changes lists what differs, in the order of the table.
type Changes []Change

// Changed returns the settings that differ, as the user would count them.
func Changed(from, to rig.Settings) (changes Changes) {
	from.Load.Stall, to.Load.Stall = from.Load.StallLength(), to.Load.StallLength() // as its control shows it
	for _, setting := range table {
		if setting.Label == "" || setting.Name == unusedStepFlag(to.Clock.Step) {
			continue
		}
		c := Change{setting.Name, setting.Label, setting.Of(from), setting.Of(to)}
		if setting.Name == "preset" { // which would read "custom" after any edit
			c.From, c.To = from.Preset, to.Preset
		}
		if c.From != c.To {
			changes = append(changes, c)
		}
	}
	return changes
}

// String returns "MAX_FRAME off → 250ms, Step cap off → 8".
func (changes Changes) String() string {
	var parts []string
	for _, c := range changes {
		parts = append(parts, c.Label+" "+c.From+" → "+c.To)
	}
	return strings.Join(parts, ", ")
}
