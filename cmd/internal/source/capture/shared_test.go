package capture

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The tools' own files are not ours to keep, so they live beside the repository.
const realCaptures = "../../../../../shared/captures"

func TestRealCapturesMatchAnIndependentReader(t *testing.T) {
	answers, err := os.ReadFile(filepath.Join(realCaptures, "answers.tsv"))
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("no real captures in", realCaptures)
	}
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimSpace(string(answers)), "\n")[1:]
	if len(rows) == 0 {
		t.Fatal("answers.tsv has no rows")
	}
	inMs := func(d time.Duration) float64 { return float64(d) / 1e6 }
	for _, row := range rows {
		file, want, _ := strings.Cut(strings.TrimSpace(row), "\t")
		t.Run(file, func(t *testing.T) {
			c, err := ReadFile(filepath.Join(realCaptures, file), nil)
			if err != nil {
				t.Fatal(err)
			}
			stream, err := c.Select("")
			if err != nil {
				t.Fatal(err)
			}
			s := Summarize(stream.Frames)
			got := fmt.Sprintf("%d\t%s\t%d\t%.3f\t%.3f", len(c.Streams), cmp.Or(stream.Application, "-"), s.Count, inMs(s.Total), inMs(s.Max))
			if got != want || len(c.Warnings) > 0 {
				t.Errorf("got %q with warnings %q, want %q and none", got, c.Warnings, want)
			}
		})
	}
}
