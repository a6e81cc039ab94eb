package output

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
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
	target, mode := f.path, fs.FileMode(0o666)
	if info, err := os.Stat(f.path); err == nil {
		// Opening it first respects a file that is read-only, and refuses a folder.
		if f.file, err = os.OpenFile(f.path, os.O_WRONLY, 0); err != nil || !info.Mode().IsRegular() {
			return err
		}
		f.file.Close()
		if target, err = filepath.EvalSymlinks(f.path); err != nil {
			return err
		}
		mode = info.Mode().Perm()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}

	var err error
	draft := filepath.Join(filepath.Dir(target), fmt.Sprintf(".stepscope-%016x.part", rand.Uint64()))
	f.file, err = os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	f.target = target
	return err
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

// explain names the user's path rather than the draft's.
func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %q: %w", f.path, err)
}
