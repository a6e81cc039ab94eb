package output

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Replace writes a file whole or not at all. On an error, any older file is untouched.
func Replace(path string, write func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	if err := f.fill(write); err != nil {
		return err
	}
	return f.Commit()
}

// Save writes a whole new file under the first free name, such as stem.csv or
// stem-2.csv, and returns its full path. Any goroutine may call it.
func Save(dir, stem, extension string, write func(io.Writer) error) (path string, err error) {
	f := &File{path: numbered(dir, stem, extension, 1)}
	f.target = f.path
	if f.file, err = createDraft(folderOf(f.path)); err != nil {
		return "", f.explain(err)
	}
	if err := f.fill(write); err != nil {
		return "", err
	}
	// Renaming would overwrite, so the name is first claimed with an empty file.
	claim, err := createFree(dir, stem, extension)
	if err != nil {
		f.Discard()
		return "", err
	}
	claim.Close()
	f.path, f.target = claim.Name(), claim.Name()
	if err := f.Commit(); err != nil {
		os.Remove(f.path)
		return "", err
	}
	return f.path, nil
}

// fill writes the draft, and discards it on an error.
func (f *File) fill(write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(f, 64<<10)
	err := write(buffer)
	if err == nil {
		err = buffer.Flush()
	}
	if err != nil {
		f.Discard()
	}
	return err
}

func createFree(dir, stem, extension string) (*os.File, error) {
	for n := 1; ; n++ {
		path := numbered(dir, stem, extension, n)
		if file, err := createNew(path); !errors.Is(err, fs.ErrExist) {
			return file, cannotWrite(path, err)
		}
	}
}

func numbered(dir, stem, extension string, n int) string {
	if n > 1 {
		stem = fmt.Sprintf("%s-%d", stem, n)
	}
	path := filepath.Join(dir, stem+"."+strings.TrimPrefix(extension, "."))
	full, _ := filepath.Abs(path) // with no working folder, the short path must do
	return cmp.Or(full, path)
}
