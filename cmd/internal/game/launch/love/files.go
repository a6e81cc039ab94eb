package love

import (
	"archive/zip"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/loop/probe"
)

//go:embed shim/*.lua
var shim embed.FS

const (
	// shimFolder is hidden from games that load all that they find in their folder.
	shimFolder = ".stepscope"
	// temporaryPrefix names the copies, which are not copied again if they lie in the game's folder.
	temporaryPrefix = "stepscope-love-"
	// largestGame keeps a wrong folder from filling the disk.
	largestGame = 4 << 30
)

// files are a game's, in a folder or a .love file.
type files struct {
	fs.FS
	name    string // from which LÖVE names the folder for saves
	archive *zip.ReadCloser
}

func openFiles(path string) (*files, error) {
	full, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(full); err == nil && info.IsDir() {
		return &files{FS: os.DirFS(full), name: filepath.Base(full)}, nil
	}
	archive, err := zip.OpenReader(full)
	if errors.Is(err, zip.ErrFormat) {
		return nil, fmt.Errorf("%s is not a zip archive, as a .love file is, or is cut short", phrase.Path(path))
	} else if err != nil {
		return nil, phrase.FileError(path, err)
	}
	if _, err := fs.Stat(archive, "main.lua"); err != nil {
		archive.Close()
		return nil, fmt.Errorf("%s has no main.lua at its top; zip the folder's contents, and not the folder", phrase.Path(path))
	}
	return &files{archive, filepath.Base(full), archive}, nil
}

func (f *files) close() {
	if f.archive != nil {
		f.archive.Close()
	}
}

// install makes a copy of the game under parent, with the shim and its plan, and returns its path.
func (f *files) install(ctx context.Context, parent, plan string) (string, error) {
	folder := filepath.Join(parent, f.name)
	own := filepath.Join(folder, shimFolder)
	c := copier{ctx, f.FS, folder, largestGame}
	if err := c.copyFolder(".", nil); err != nil {
		return "", fmt.Errorf("cannot copy the game: %w", err)
	}
	sources, _ := fs.Sub(shim, "shim")
	if err := os.CopyFS(own, sources); err != nil {
		return "", err
	}
	if err := os.Rename(filepath.Join(folder, "conf.lua"), filepath.Join(own, "game_conf.lua")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	probeSource, _ := probe.Source("love")
	return folder, errors.Join(
		os.Rename(filepath.Join(own, "conf.lua"), filepath.Join(folder, "conf.lua")),
		os.WriteFile(filepath.Join(own, "probe.lua"), []byte(probeSource), 0o600),
		os.WriteFile(filepath.Join(own, "plan.lua"), []byte(plan), 0o600))
}

// copier follows links, so that nothing in the copy leads back to the original.
// It leaves out hidden folders, such as .git.
type copier struct {
	ctx  context.Context
	from fs.FS
	to   string
	room int64
}

func (c *copier) copyFolder(folder string, above []fs.FileInfo) error {
	self, err := fs.Stat(c.from, folder)
	if err != nil || slices.ContainsFunc(above, func(info fs.FileInfo) bool { return os.SameFile(info, self) }) {
		return err // or it is a loop of links
	}
	entries, err := fs.ReadDir(c.from, folder)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Join(c.to, folder), 0o700); err != nil {
		return err
	}
	for _, entry := range entries {
		name := strings.TrimPrefix(folder+"/"+entry.Name(), "./")
		switch info, broken := fs.Stat(c.from, name); {
		case c.ctx.Err() != nil:
			err = c.ctx.Err()
		case broken != nil: // a link that leads nowhere
		case info.IsDir() && !strings.HasPrefix(entry.Name(), ".") && !strings.HasPrefix(entry.Name(), temporaryPrefix):
			err = c.copyFolder(name, append(above, self))
		case info.Mode().IsRegular():
			err = c.copyFile(name, info)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *copier) copyFile(name string, info fs.FileInfo) error {
	if c.room -= info.Size(); c.room < 0 {
		return fmt.Errorf("it holds over %d GiB; name the game's own folder", largestGame>>30)
	}
	local, err := filepath.Localize(name)
	if err != nil {
		return phrase.FileError(name, err)
	}
	from, err := c.from.Open(name)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(filepath.Join(c.to, local), os.O_WRONLY|os.O_CREATE, 0o600|info.Mode()&0o100)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}
