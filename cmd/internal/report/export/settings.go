package export

import (
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

// CommandLine returns the shortest command that starts with these settings:
// the window, or stepsim if there is no scene to show.
func CommandLine(s rig.Settings) string {
	command, defaults := "stepscope", settings.Windowed()
	if s.Scene == "" {
		command, defaults = "stepsim run", settings.Headless()
	}
	return strings.Join(append([]string{command}, settings.Args(s, defaults)...), " ")
}
