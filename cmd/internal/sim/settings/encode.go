package settings

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

// Encode returns a settings file that gives s when laid over the window's
// defaults. Unpaced frames and the display's vsync are left unsaid, since they
// mean nothing on virtual time, so stepsim reads the file too.
func Encode(s rig.Settings) []byte {
	text := []byte("# Stepscope settings, for --config. Each key is a flag's name.\n")
	var group Group
	for _, e := range Describe(s) {
		if s.FPS == 0 && (e.Name == "fps" || e.Name == "vsync" && s.VSync) {
			continue
		}
		setting, _ := Find(e.Name)
		if setting.Group != group {
			group = setting.Group
			text = fmt.Appendf(text, "\n# %s\n", group)
		}
		text = fmt.Appendf(text, "%-24s # %s\n", e.Name+" = "+tomlValue(e.Text), setting.Help)
	}
	return text
}

// tomlValue quotes all but switches and numbers. A seed may be too large for a
// TOML integer, and is then quoted too.
func tomlValue(text string) string {
	_, notWhole := strconv.ParseInt(text, 10, 64)
	_, notNumber := strconv.ParseFloat(text, 64)
	if text == "true" || text == "false" || notWhole == nil || notNumber == nil && strings.Contains(text, ".") {
		return text
	}
	return strconv.Quote(text)
}
