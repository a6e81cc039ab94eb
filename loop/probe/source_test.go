package probe

import (
	"os"
	"testing"
)

func TestSourceIsTheFileThatTheTestsRun(t *testing.T) {
	for name, file := range map[string]string{"love": "stepscope.lua", "rust": "stepscope.rs", "c": "stepscope.h"} {
		want, err := os.ReadFile(file)
		if got, ok := Source(name); err != nil || !ok || got != string(want) {
			t.Errorf("Source(%q) is not %s: %v", name, file, err)
		}
	}
	if _, ok := Source("go"); ok {
		t.Error(`Source("go") returned a file`)
	}
}
