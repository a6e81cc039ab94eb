package workload

import (
	"bufio"
	"bytes"
	"os"
	"path/filepath"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
	"github.com/stepscope/stepscope/cmd/internal/source/textfile"
)

// headBytes is how far into a file its first phase is looked for.
const headBytes = 64 << 10

// HasPhases reports whether a file holds phases, which tells it from a settings file.
func HasPhases(path string) bool { return Begins(textfile.Head(path, headBytes)) }

// Begins reports whether the start of a file has a phase, which tells it from a
// settings file. It sees through byte-order marks, and the zeros of UTF-16.
func Begins(head []byte) bool {
	return phaseHeader.Match(bytes.ReplaceAll(bytes.TrimLeft(head, "\xEF\xBB\xBF\xFE\xFF"), []byte{0}, nil))
}

// ReadFile reads a file that may be a pipe. It returns its phases if it has
// them, and otherwise reads it as a capture, which may be a log. Errors start
// with the path. Progress is as for [capture.ReadFile].
func ReadFile(path string, progress func(done, total int64)) (*Workload, *capture.Capture, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, phrase.FileError(path, err)
	}
	defer file.Close()
	content := bufio.NewReaderSize(file, headBytes)
	head, _ := content.Peek(headBytes) // an error comes again with the next read

	var phases *Workload
	var frames *capture.Capture
	if Begins(head) || strings.EqualFold(filepath.Ext(path), ".toml") {
		phases, err = ReadPhases(content)
	} else if info, statErr := file.Stat(); statErr == nil && (info.Mode().IsRegular() || info.IsDir()) {
		frames, err = capture.ReadFile(path, progress)
		return nil, frames, err
	} else {
		frames, err = capture.Read(content)
	}
	if err != nil {
		err = phrase.FileError(path, err)
	}
	return phases, frames, err
}
