package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
)

const ownModule = "github.com/stepscope/stepscope"

// playOnSyntheticTime runs the game's main without waiting out its sleeps.
const playOnSyntheticTime = `package main

import (
	"os"
	"testing"
	"testing/synctest"
)

func TestPlay(t *testing.T) {
	defer func(stdout, stderr *os.File) { os.Stdout, os.Stderr = stdout, stderr }(os.Stdout, os.Stderr)
	os.Stdout, _ = os.Create("game.csv")
	os.Stderr, _ = os.Create("screen")
	synctest.Test(t, func(*testing.T) { main() })
}
`

func TestTheManualsGameWorksInAModuleOfItsOwn(t *testing.T) {
	game := newOutsideModule(t)
	game.goTool(t, "build")

	compiled := strings.Fields(game.goTool(t, "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}"))
	if want := []string{ownModule + "/loop", ownModule + "/loop/history", "game"}; !slices.Equal(compiled, want) {
		t.Errorf("beside the standard library it compiles %v; want %v", compiled, want)
	}

	game.goTool(t, "test", "-vet=off")

	// At 60 columns a second, the ball goes out, back and out again.
	var columns []int
	for _, line := range strings.Split(game.read(t, "screen"), "\r")[1:] {
		columns = append(columns, strings.Index(line, "o"))
	}
	for second, want := range []int{60, 0, 60} {
		if got := columns[(second+1)*len(columns)/3-1]; got < want-3 || got > want+3 {
			t.Errorf("after %d s the ball is in column %d; want about %d", second+1, got, want)
		}
	}

	csv := filepath.Join(string(game), "game.csv")
	read, err := capture.ReadFile(csv, nil)
	if err != nil {
		t.Fatal(err)
	}
	want := slices.Repeat([]time.Duration{7 * time.Millisecond}, len(columns))
	want[0] = 0
	if got := read.Streams[0].Frames; !slices.Equal(got, want) || len(read.Warnings) > 0 {
		t.Errorf("read %v with warnings %q; want %v", got, read.Warnings, want)
	}

	var replayed strings.Builder
	root := rootCommand()
	root.SetOut(&replayed)
	if code := cli.Run(t.Context(), root, []string{"run", "--capture", csv, "--csv", "-"}); code != 0 {
		t.Fatalf("--capture exits %d", code)
	}
	if !slices.Equal(clockColumns(replayed.String()), clockColumns(game.read(t, "game.csv"))) {
		t.Errorf("--capture steps otherwise than the game did:\n%s", &replayed)
	}
}

// clockColumns returns each row from frame to dropped_ms.
func clockColumns(csv string) (rows []string) {
	for row := range strings.Lines(csv) {
		rows = append(rows, strings.Join(strings.Split(row, ",")[:6], ","))
	}
	return rows
}

// outsideModule is a folder that holds the first program of docs/library.md.
type outsideModule string

func newOutsideModule(t *testing.T) outsideModule {
	t.Helper()
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	manual, err := os.ReadFile(filepath.Join(checkout, "docs", "library.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, program, _ := strings.Cut(string(manual), "```go")
	program, _, _ = strings.Cut(program, "```")

	m := outsideModule(t.TempDir())
	for name, text := range map[string]string{"main.go": program, "main_test.go": playOnSyntheticTime} {
		if err := os.WriteFile(filepath.Join(string(m), name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	m.goTool(t, "mod", "init", "game")
	m.goTool(t, "mod", "edit", "-require", ownModule+"@v0.0.0", "-replace", ownModule+"="+checkout)
	return m
}

// goTool runs go with no cgo, no network and an empty module cache.
func (m outsideModule) goTool(t *testing.T, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir = string(m)
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED=0", "GOPROXY=off", "GOWORK=off", "GOFLAGS=-buildvcs=false", "GOMODCACHE="+t.TempDir())
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

func (m outsideModule) read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(string(m), name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
