//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/harness/drive"
)

// SDL needs the main thread, so the window is tested through the built binary.
// The tests run on real time, on machines that may be busy: they wait for what
// the CSV says, and never assert that anything was quick.

type frame = drive.Frame

var binaries string

func TestMain(m *testing.M) {
	var err error
	if binaries, err = os.MkdirTemp("", "stepscope-test-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binaries)
	m.Run()
}

var build = sync.OnceValue(func() error {
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", binaries, ".", "../stepsim").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	return nil
})

// desk is one test's display and folder.
type desk struct {
	*testing.T
	display *drive.Display
	folder  string
	env     []string
}

// bareDesk has no display. At the end, the folder must hold just the named files.
func bareDesk(t *testing.T, files ...string) *desk {
	t.Helper()
	t.Parallel()
	d := &desk{T: t, folder: t.TempDir()}
	d.must(build())
	t.Cleanup(func() {
		if got := d.files(); !t.Failed() && !t.Skipped() && !slices.Equal(got, slices.Sorted(slices.Values(files))) {
			t.Errorf("the folder holds %q, want %q", got, files)
		}
	})
	return d
}

func newDesk(t *testing.T, files ...string) *desk {
	t.Helper()
	if err := drive.Available(); err != nil {
		if os.Getenv("STEPSCOPE_REQUIRE_WINDOW_TESTS") != "" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	d := bareDesk(t, files...)
	var err error
	d.display, err = drive.OpenDisplay(drive.Size.Add(image.Pt(100, 100)))
	d.must(err)
	t.Cleanup(d.display.Close)
	return d
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// start starts the program, with few enough bodies to be light on the machine.
func (d *desk) start(args ...string) *drive.Window {
	if !slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--bodies") }) {
		args = append([]string{"--bodies=20"}, args...)
	}
	w := drive.Launch{
		Display: d.display, Binary: filepath.Join(binaries, "stepscope"), Folder: d.folder,
		Args: args, Env: d.env, Fail: d.must,
	}.Start()
	d.Cleanup(w.Close)
	return w
}

// open returns a window that has drawn a frame and has the keyboard.
func (d *desk) open(args ...string) *drive.Window {
	w := d.start(args...)
	w.Focus()
	return w
}

// run returns the frames of a run that ends by itself.
func (d *desk) run(args ...string) []frame {
	d.Helper()
	w := d.start(args...)
	if code := w.Exit(); code != 0 {
		d.Fatalf("exit %d: %s", code, w.Messages())
	}
	return w.Frames()
}

// stepsimResult is the part of stepsim's JSON that the tests read.
type stepsimResult struct {
	Frames, Steps int
	Hash          string
	Matches       bool
	CutShort      bool `json:"cut_short"`
}

func (d *desk) stepsim(args ...string) (result stepsimResult) {
	d.Helper()
	cmd := exec.Command(filepath.Join(binaries, "stepsim"), append(args, "--json")...)
	var messages strings.Builder
	cmd.Dir, cmd.Stderr = d.folder, &messages
	out, err := cmd.Output()
	if err != nil {
		d.Fatalf("stepsim %q: %v: %s", args, err, &messages)
	}
	d.must(json.Unmarshal(out, &result))
	return result
}

func (d *desk) files() (names []string) {
	entries, err := os.ReadDir(d.folder)
	d.must(err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// read returns a file's text, or none if it is not there yet.
func (d *desk) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(d.folder, name))
	return string(text)
}

func (d *desk) write(name, text string) {
	d.must(os.WriteFile(filepath.Join(d.folder, name), []byte(text), 0o666))
}

// each fails at the first frame that breaks a rule.
func (d *desk) each(frames []frame, rule string, holds func(frame) bool) {
	d.Helper()
	if len(frames) == 0 {
		d.Fatalf("want %s, got no frames", rule)
	}
	for _, f := range frames {
		if !holds(f) {
			d.Fatalf("want %s, got %+v", rule, f)
		}
	}
}

func capIs(steps int) func(frame) bool { return func(f frame) bool { return f.MaxSteps == steps } }

func stepped(f frame) bool { return f.Steps > 0 }
func stalled(f frame) bool { return f.Stall > 0 }
func edited(f frame) bool  { return f.Edited }

func totalSteps(frames []frame) (steps int) {
	for _, f := range frames {
		steps += f.Steps
	}
	return steps
}
