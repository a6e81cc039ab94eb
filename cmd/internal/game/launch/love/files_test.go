package love

import (
	"archive/zip"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func zipOf(t *testing.T, files map[string]string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.LOVE")
	file, err := os.Create(path)
	must(t, err)
	archive := zip.NewWriter(file)
	for name, text := range files {
		w, err := archive.Create(name)
		must(t, err)
		_, err = w.Write([]byte(text))
		must(t, err)
	}
	must(t, archive.Close())
	must(t, file.Close())
	return path
}

func TestALoveFile(t *testing.T) {
	path := zipOf(t, map[string]string{"conf.lua": "\uFEFF" + noWindow + "\r\n", "main.lua": "\uFEFFrequire 'src.a'\r\n", "src/a.lua": "function love.update() x = os.clock() end"})
	if !Launcher.Matches(path) {
		t.Error("it does not match")
	}
	wantJudged(t, verified(t, path, brief("x")), 1)
}

func TestABadLoveFileIsExplained(t *testing.T) {
	nested := zipOf(t, map[string]string{"game/main.lua": ""})
	cut := zipOf(t, map[string]string{"main.lua": ""})
	must(t, os.Truncate(cut, 20))
	for path, want := range map[string]string{nested: "zip the folder's contents", cut: "cut short"} {
		if _, err := openFiles(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestACopyStaysInItsFolder(t *testing.T) {
	files, err := openFiles(zipOf(t, map[string]string{"main.lua": "", "../../escaped": ""}))
	must(t, err)
	defer files.close()
	outer := t.TempDir()
	_, err = files.install(t.Context(), filepath.Join(outer, "inner"), "")
	if entries, _ := os.ReadDir(outer); err != nil || len(entries) != 1 {
		t.Errorf("got %v and %v", entries, err)
	}
}

func TestACopyFollowsLinksAndLeavesOutHiddenFolders(t *testing.T) {
	folder := folderOf(t, map[string]string{"main.lua": "", ".git/HEAD": "", "../lib/a.lua": "shared"})
	for name, target := range map[string]string{"lib": "../lib", "dangling": "nowhere", "loop": "."} {
		if err := os.Symlink(target, filepath.Join(folder, name)); err != nil {
			t.Skip(err)
		}
	}
	files, err := openFiles(folder)
	must(t, err)
	copied, err := files.install(t.Context(), t.TempDir(), "")
	must(t, err)
	entries, _ := os.ReadDir(copied)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name()+entry.Type().String()[:1])
	}
	if got := strings.Join(names, " "); got != ".stepscoped conf.lua- libd main.lua-" {
		t.Errorf("the copy holds %s", got)
	}
}
