package browser

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var (
	browserFlag = flag.String("browser", "", "run the tests that need a real browser, with this one")
	phaserFlag  = flag.String("phaser", "", "the path of phaser.min.js")
)

func needBrowser(t *testing.T) string {
	t.Helper()
	if *browserFlag == "" {
		t.Skip("needs a browser: run scripts/engines browser")
	}
	return *browserFlag
}

// folder returns a new folder with those files in it, as names and contents.
func folder(t *testing.T, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(files[i+1]), 0o644))
	}
	return dir
}

// pageOf returns a page that runs a script of testdata, as a module if asked.
func pageOf(t *testing.T, script string, module bool) string {
	t.Helper()
	tag := "<script>"
	if module {
		tag = "<script type=module>"
	}
	return `<body style="margin:0">` + tag + read(t, filepath.Join("testdata", script)) + "</script>"
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("got %q, want it to hold %q", got, part)
		}
	}
}
