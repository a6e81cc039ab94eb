package settings_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

func TestARunSaysWhereItIsNotItsEngines(t *testing.T) {
	for line, want := range map[string][]string{
		"--max-steps 3 --snap 60":                  nil,
		"--preset gaffer --max-steps 3":            nil,
		"--preset unity --hz 60 --max-frame 100ms": nil,
		"--preset glaiel --snap 144":               nil,
		"--preset godot --max-steps 3":             nil,
		"--preset mainloop-js":                     nil, // its cap is built in
		"--preset phaser --timestep variable":      nil,
		"--preset unity --max-steps 3":             {"Unity has no setting like --max-steps, so it cannot run this way."},
		"--preset godot --overflow carry":          {"Godot has no setting like --overflow, so it cannot run this way."},
		"--preset monogame":                        {"MonoGame does not interpolate, though this run does."},
		"--preset monogame --interp none":          {"MonoGame does not interpolate."},
		"--preset phaser --snap 60 --interp blend": {"Phaser has no setting like --snap, so it cannot run this way.", "Phaser does not interpolate."},
	} {
		o, err := parseLine(settings.Headless(), strings.Fields(line)...)
		if got := settings.EngineNotes(o.Settings); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %q, error %v; want %q", line, got, err, want)
		}
	}
}
