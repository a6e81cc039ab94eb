package phrase_test

import (
	"errors"
	"io/fs"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

func TestTimesChangeUnitAfterRounding(t *testing.T) {
	for ms, want := range map[float64]string{
		0: "0 ms", 16.666: "16.7 ms", 99.996: "100 ms", 999.4: "999 ms", 999.96: "1 s", -4930: "-4.93 s",
	} {
		if got := phrase.Ms(ms); got != want {
			t.Errorf("Ms(%v) = %q, want %q", ms, got, want)
		}
	}
}

func TestAFileIsNamedOnceInFullAndAsText(t *testing.T) {
	long := strings.Repeat("folder/", 20) + "my game.csv"
	for path, want := range map[string]string{
		long:           long,
		`C:\игра.csv`:  `C:\игра.csv`,
		"":             `""`,
		"a\x1b[2J.csv": `"a\x1b[2J.csv"`,
	} {
		err := phrase.FileError(path, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist})
		if err.Error() != want+": file does not exist" || !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("for %q: %v, want the name %s and then the cause", path, err, want)
		}
	}
}

func TestOnlyOneIsSingular(t *testing.T) {
	for n, want := range []string{"0 steps", "1 step", "2 steps"} {
		if got := phrase.Count(n, "step"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
