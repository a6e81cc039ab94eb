package output

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

// File is a file that appears whole, on Commit, or not at all. A device or a
// pipe cannot be replaced, so it is written directly.
type File struct {
	path   string // as the user gave it
	target string // what Commit replaces, or "" when writing directly
	file   *os.File
}

// Create starts a file, and fails at once if it could never be committed.
func Create(path string) (*File, error) {
	f := &File{path: path}
	if err := f.open(); err != nil {
		return nil, f.explain(err)
	}
	return f, nil
}

func (f *File) open() error {
	older, err := os.Stat(f.path)
	if err == nil {
		// Opening it first respects a file that is read-only, and refuses a folder.
		if f.file, err = os.OpenFile(f.path, os.O_WRONLY, 0); err != nil || !older.Mode().IsRegular() {
			return err
		}
		f.file.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}

	f.target = followLinks(f.path)
	if f.file, err = createDraft(folderOf(f.target)); err == nil && older != nil {
		_ = f.file.Chmod(older.Mode().Perm()) // some file systems have no modes
	}
	return err
}

func createDraft(dir string) (*os.File, error) {
	return createNew(dir + fmt.Sprintf(".stepscope-%016x.part", rand.Uint64()))
}

func createNew(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// followLinks returns the file that writing to path would reach, though that
// may not exist yet.
func followLinks(path string) string {
	const mostLinks = 40
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = folderOf(path) + target
		}
		path = target
	}
	return path
}

// folderOf returns a prefix for path's neighbours. Cleaning it, as filepath.Dir
// does, would change where a ".." after a link leads.
func folderOf(path string) string {
	dir, _ := filepath.Split(path)
	return dir
}

func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.explain(err)
}

// Commit puts the file in its place. On an error, any older file is untouched.
func (f *File) Commit() error {
	if f.target == "" {
		return f.explain(f.file.Close())
	}
	err := f.file.Sync()
	if err == nil {
		err = f.file.Close()
	}
	if err == nil {
		err = os.Rename(f.file.Name(), f.target)
	}
	if err != nil {
		f.Discard()
	}
	return f.explain(err)
}

// Discard gives the file up.
func (f *File) Discard() {
	f.file.Close()
	if f.target != "" {
		os.Remove(f.file.Name())
	}
}

func (f *File) explain(err error) error { return cannotWrite(f.path, err) }

// cannotWrite names the user's path rather than the draft's.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", phrase.Path(path), err)
}
