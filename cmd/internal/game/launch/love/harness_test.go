package love

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/game/verify"
	"github.com/stepscope/stepscope/cmd/internal/game/verify/verifytest"
)

var program = flag.String("love", "", "LÖVE's program, for the tests that need it and a display; scripts/engines passes this")

// noWindow is the conf.lua of most of these games, since a window is most of what a run costs.
const noWindow = "function love.conf(t) t.window, t.modules.graphics, t.modules.audio, t.modules.joystick = nil, false, false, false end"

// folderOf writes a game. It has no window unless it has a conf.lua.
func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "my game")
	if _, ok := files["conf.lua"]; !ok {
		files["conf.lua"] = noWindow
	}
	for name, text := range files {
		path := filepath.Join(folder, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(text), 0o600))
	}
	return folder
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func gameAt(t *testing.T, path string, watch ...string) play.Game {
	t.Helper()
	if *program == "" {
		t.Skip("needs LÖVE: run scripts/engines love")
	}
	return play.Game{Path: path, Engine: *program, Watch: watch}
}

func verified(t *testing.T, path string, flags verify.Flags) *verify.Result {
	t.Helper()
	player, err := Launcher.Verify(t.Context(), gameAt(t, path))
	must(t, err)
	return verifytest.Verify(t, player, flags)
}

// brief is for the tests of the shim, which need no more than one other rate.
func brief(watch ...string) verify.Flags {
	f := verifytest.Flags()
	f.Watch, f.Rates = watch, "144"
	return f
}

func want(t *testing.T, r *verify.Result, outcome verify.Outcome, fragments ...string) {
	t.Helper()
	text := strings.Join(append(append(r.Problems, r.Notes...), r.Output...), "\n")
	if r.Outcome != outcome {
		t.Errorf("the outcome is %s, want %s: %s", r.Outcome, outcome, text)
	}
	for _, fragment := range fragments {
		if !strings.Contains(text, fragment) {
			t.Errorf("no %q in %s", fragment, text)
		}
	}
}

// wantJudged wants that many values, all of which moved and agreed.
func wantJudged(t *testing.T, r *verify.Result, values int) {
	t.Helper()
	if want(t, r, verify.Same); len(r.Values) != values {
		t.Errorf("there are %d values, want %d", len(r.Values), values)
	}
	for _, v := range r.Values {
		if !v.Judged() {
			t.Errorf("%s is %s", v.Name, v.Outcome)
		}
	}
}
