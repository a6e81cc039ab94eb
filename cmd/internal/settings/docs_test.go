package settings

import (
	"os"
	"regexp"
	"testing"

	"github.com/stepscope/stepscope/loop"
)

func TestManualNamesEveryFlagAndPreset(t *testing.T) {
	page, err := os.ReadFile("../../../docs/command-line.md")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, s := range All() {
		names = append(names, "--"+s.Name)
	}
	for _, p := range loop.Presets() {
		names = append(names, p.Name)
	}
	for _, name := range names {
		if !regexp.MustCompile("`" + name + "[` ]").Match(page) {
			t.Errorf("docs/command-line.md does not have %s", name)
		}
	}
}
