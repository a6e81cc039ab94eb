// Package source tells what kind of file a user has given, and opens it. The
// readers are in the packages below.
package source

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
	"github.com/stepscope/stepscope/cmd/internal/source/recording"
	"github.com/stepscope/stepscope/cmd/internal/source/workload"
)

// Kind is a kind of file.
type Kind uint8

// The kinds of file.
const (
	Capture Kind = iota // frame times; a log is a capture that has steps too
	Phases
	Recording
	Settings
)

// misplaced says where a file belongs, for the kinds that announce themselves.
var misplaced = map[Kind]error{
	Phases:    errors.New("this file has phases, not frame times; give it as --workload"),
	Recording: errors.New("this is a Stepscope recording, not a capture; run it with stepsim replay"),
}

// headBytes is how far into a file its first phase is looked for.
const headBytes = 64 << 10

// File is a file that has been read. It has the field of its kind. Settings have
// none, since what they mean depends on the flags that they are resolved with.
type File struct {
	Path      string
	Kind      Kind
	Capture   *capture.Capture
	Phases    *workload.Workload
	Recording *recording.Recording
}

// Progress is told how many bytes of a capture have been read. It may be nil.
type Progress = func(done, total int64)

// Open reads a file, which may be a pipe, of one of the wanted kinds or else of
// any. Errors start with the path.
func Open(path string, progress Progress, want ...Kind) (File, error) {
	file, err := os.Open(path)
	if err != nil {
		return File{}, phrase.FileError(path, err)
	}
	defer file.Close()
	content := bufio.NewReaderSize(file, headBytes)
	head, _ := content.Peek(headBytes) // an error comes again with the next read

	f := File{Path: path, Kind: kindOf(path, head)}
	if len(want) > 0 && !slices.Contains(want, f.Kind) {
		if err := misplaced[f.Kind]; err != nil {
			return File{}, phrase.FileError(path, err)
		}
		f.Kind = want[0] // whose reader says what is wrong with it
	}
	if info, err := file.Stat(); err == nil && (info.Mode().IsRegular() || info.IsDir()) {
		err = f.readFile(content, progress)
		return f, err
	}
	err = f.readPipe(content)
	return f, err
}

func kindOf(path string, head []byte) Kind {
	switch {
	case recording.Begins(head):
		return Recording
	case workload.Begins(head):
		return Phases
	case strings.EqualFold(filepath.Ext(path), ".toml"):
		return Settings
	}
	return Capture
}

// readFile lets the readers of large files see the size, and read twice.
func (f *File) readFile(content io.Reader, progress Progress) (err error) {
	switch f.Kind {
	case Capture:
		f.Capture, err = capture.ReadFile(f.Path, progress)
	case Recording:
		f.Recording, err = recording.ReadFile(f.Path)
	case Phases:
		err = f.readPipe(content)
	}
	return err
}

func (f *File) readPipe(content io.Reader) (err error) {
	switch f.Kind {
	case Capture:
		f.Capture, err = capture.Read(content)
	case Recording:
		f.Recording, err = recording.Read(content)
	case Phases:
		f.Phases, err = workload.ReadPhases(content)
	case Settings:
		err = errors.New("settings in a pipe can be read only as --config")
	}
	if err != nil {
		return phrase.FileError(f.Path, err)
	}
	return nil
}

// Stream returns a capture's stream of that name, or for "" its main one. If the
// stream's steps could not be read, the capture gains a warning.
func (f File) Stream(name string) (*capture.Stream, error) {
	stream, err := f.Capture.Select(name)
	if err == nil && stream.LogErr != nil {
		f.Capture.Warnings = append(f.Capture.Warnings, stream.LogWarning())
	}
	return stream, err
}
