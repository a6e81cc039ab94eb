package settings

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
)

func TestManualNamesEveryFlagAndPreset(t *testing.T) {
	paths, err := filepath.Glob("../../../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	var manual []byte
	for _, path := range paths {
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		manual = append(manual, page...)
	}
	var names []string
	for _, s := range All() {
		names = append(names, "--"+s.Name)
	}
	for _, p := range engine.Presets() {
		names = append(names, p.Name)
	}
	for _, name := range names {
		if !regexp.MustCompile("`" + name + "[` ]").Match(manual) {
			t.Errorf("the manual does not have %s", name)
		}
	}
}
