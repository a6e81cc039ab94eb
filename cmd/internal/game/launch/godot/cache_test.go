package godot

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	file := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

// read returns "missing" for a file that is not there.
func read(dir, name string) string {
	text, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		return "missing"
	}
	return string(text)
}

func newCache(t *testing.T) cache { return cache{dir: t.TempDir(), mostCopies: 3, mostBytes: 1 << 20} }

func newProject(t *testing.T) string {
	dir := t.TempDir()
	write(t, dir, projectFile, "config_version=5\n")
	write(t, dir, "player.gd", "extends Node\nvar speed := 1\n")
	write(t, dir, "art/hero.png", "picture")
	write(t, dir, "art/hero.png.import", "old")
	return dir
}

// use opens a project with an import that writes what Godot's does, and reports whether it ran.
func use(t *testing.T, c cache, project string) (copied projectCopy, didImport bool) {
	t.Helper()
	copied, err := c.open(t.Context(), project, "4.6", func(string) {}, func(dir string) error {
		didImport = true
		write(t, dir, "art/hero.png.import", "rewritten")
		write(t, dir, "player.gd.uid", "uid")
		write(t, dir, imported+"/hero.ctex", "texture")
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(copied.release)
	return copied, didImport
}

func TestOnlyWhatChangedIsCopiedAndImported(t *testing.T) {
	c, project := newCache(t), newProject(t)
	copied, _ := use(t, c, project)
	before, _ := os.Stat(filepath.Join(copied.dir, "art/hero.png"))

	for _, step := range []struct {
		what       string
		change     func()
		file, want string
		imports    bool
	}{
		{"nothing", func() {}, "art/hero.png.import", "rewritten", false},
		{"nothing", func() {}, "player.gd.uid", "uid", false},
		{"a script's body", func() { write(t, project, "player.gd", "extends Node\nvar speed := 2\n") }, "player.gd", "speed := 2", false},
		{"a class's name", func() { write(t, project, "player.gd", "class_name Hero\n") }, "player.gd", "Hero", true},
		{"a new file", func() { write(t, project, "art/foe.png", "foe") }, "art/foe.png", "foe", true},
		{"a picture", func() { write(t, project, "art/foe.png", "larger foe") }, "art/foe.png", "larger", true},
		{"a deleted file", func() { os.Remove(filepath.Join(project, "art/foe.png")) }, "art/foe.png", "missing", true},
		{"the user's overrides", func() { write(t, project, "override.cfg", "[a]\nb=1") }, "override.cfg", "b=1\n[autoload]", true},
		{"a hidden folder", func() { write(t, project, ".git/HEAD", "main") }, ".git/HEAD", "missing", false},
		{"a save in res://", func() { write(t, copied.dir, "save.json", "{}") }, "save.json", "missing", false},
		{"a file that the game wrote over", func() { write(t, copied.dir, "player.gd", "") }, "player.gd", "Hero", true},
		{"nothing", func() {}, imported + "/hero.ctex", "texture", false},
	} {
		step.change()
		_, didImport := use(t, c, project)
		if got := read(copied.dir, step.file); didImport != step.imports || !strings.Contains(got, step.want) {
			t.Errorf("after %s: import %v, and %s is %q; want %v and %q", step.what, didImport, step.file, got, step.imports, step.want)
		}
	}
	if after, _ := os.Stat(filepath.Join(copied.dir, "art/hero.png")); !after.ModTime().Equal(before.ModTime()) || !os.SameFile(before, after) {
		t.Error("a file that did not change was copied again")
	}
	if got := read(project, "art/hero.png.import"); got != "old" {
		t.Errorf("the user's file became %q", got)
	}
}

func TestAnImportThatFailedIsRunAgain(t *testing.T) {
	c, project := newCache(t), newProject(t)
	use(t, c, project)
	write(t, project, "art/foe.png", "foe")
	failure := errors.New("interrupted")
	if _, err := c.open(t.Context(), project, "4.6", func(string) {}, func(string) error { return failure }); !errors.Is(err, failure) {
		t.Fatal(err)
	}
	if _, didImport := use(t, c, project); !didImport {
		t.Error("a half-imported copy was used")
	}
}

func TestLinksAreCopiedAsFiles(t *testing.T) {
	project, shared := newProject(t), t.TempDir()
	c := cache{dir: filepath.Join(project, "cache"), mostCopies: 3, mostBytes: 1 << 20}
	write(t, shared, "hero.png.import", "shared")
	os.RemoveAll(filepath.Join(project, "art"))
	for link, target := range map[string]string{"art": shared, "loop": project, "broken": "nowhere"} {
		if err := os.Symlink(target, filepath.Join(project, link)); err != nil {
			t.Skip(err)
		}
	}
	copied, _ := use(t, c, project)
	if got := read(shared, "hero.png.import"); got != "shared" {
		t.Errorf("the import wrote %q through a link", got)
	}
	if _, didImport := use(t, c, project); didImport || read(copied.dir, "loop/player.gd") != "missing" {
		t.Error("the project, or the cache inside it, was copied into itself")
	}
}

func TestTheCacheDropsTheOldestCopyThatIsNotInUse(t *testing.T) {
	for limit, asset := range map[string]string{"copies": "", "bytes": strings.Repeat("x", 300_000)} {
		c := newCache(t)
		if limit == "bytes" {
			c.mostCopies = 100
		}
		var copies []projectCopy
		for i := range 4 {
			project := newProject(t)
			write(t, project, "music.ogg", asset)
			copied, _ := use(t, c, project)
			copies = append(copies, copied)
			if i > 0 {
				copied.release()
			}
			used := time.Now().Add(time.Duration(i+1) * time.Hour)
			if err := os.Chtimes(filepath.Join(copied.dir, "..", manifestFile), used, used); err != nil {
				t.Fatal(err)
			}
		}
		for i, copied := range copies {
			if gone := read(copied.dir, projectFile) == "missing"; gone != (i == 1) {
				t.Errorf("past the limit on %s, copy %d gone: %v", limit, i, gone)
			}
		}
	}
}
