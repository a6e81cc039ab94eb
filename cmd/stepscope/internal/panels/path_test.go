package panels

import (
	"path/filepath"
	"testing"
)

func TestAPathMayBeQuotedOrStartAtHome(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for typed, want := range map[string]string{
		`game.csv`:             `game.csv`,
		` "C:\My Games\a.csv"`: `C:\My Games\a.csv`,
		`'/tmp/a b.csv' `:      `/tmp/a b.csv`,
		`~/game.csv`:           filepath.Join(home, "game.csv"),
		`"~/a b.csv"`:          filepath.Join(home, "a b.csv"),
		`~game.csv`:            `~game.csv`,
		`it's "here"`:          `it's "here"`,
		`"`:                    `"`,
		``:                     ``,
	} {
		if got := typedPath(typed); got != want {
			t.Errorf("%q is read as %q, want %q", typed, got, want)
		}
	}
}
