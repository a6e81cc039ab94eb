package capture

import (
	"bufio"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/source/textfile"
)

const (
	headBytes     = 4096 // enough to tell the kind of file
	progressBytes = 1 << 20
	byteOrderMark = "\uFEFF"
)

var (
	errEmpty    = errors.New("the file is empty")
	errTooLarge = errors.New("the file is over the limit of 1 GiB; record a shorter capture, or one process only")
)

// ReadFile reads the capture at path, which may be a pipe. Errors start with
// the path.
//
// Unless it is nil, progress is called on the caller's goroutine after about
// each MiB, and at the end. Both figures are in bytes; total is -1 for a pipe.
func ReadFile(path string, progress func(done, total int64)) (_ *Capture, err error) {
	defer func() {
		if err != nil {
			err = phrase.FileError(path, err)
		}
	}()
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	m := &meter{source: file, total: -1, progress: progress}
	switch {
	case info.IsDir():
		return nil, errors.New("this is a directory; name a capture file in it")
	case info.Size() > MaxBytes:
		return nil, errTooLarge
	case info.Mode().IsRegular():
		m.total = info.Size()
	}
	return read(m)
}

// Read is [ReadFile] for a pipe that is already open.
func Read(r io.Reader) (*Capture, error) { return read(&meter{source: r, total: -1}) }

func read(m *meter) (*Capture, error) {
	in := &lines{source: bufio.NewReaderSize(textfile.Decode(m), maxLineBytes)}
	head, err := in.source.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if err := refuseByHead(string(head)); err != nil {
		return nil, err
	}
	var c collector
	if !jsonStart.Match(head) {
		err = readText(in, &c)
	} else if err = refuseOtherJSON(in.source); err == nil {
		err = readJSON(in.source, &c)
	}
	if err != nil {
		return nil, err
	}
	return c.finish()
}

// A meter counts the bytes read, reports them, and holds them to MaxBytes.
type meter struct {
	source                io.Reader
	done, total, reported int64
	progress              func(done, total int64)
	err                   error // kept, so that a Peek cannot lose it and a terminal is not read past its end
}

func (m *meter) Read(p []byte) (n int, err error) {
	if m.err != nil {
		return 0, m.err
	}
	n, m.err = m.source.Read(p)
	m.done += int64(n)
	if m.done > MaxBytes {
		n, m.err = 0, errTooLarge
	}
	if m.total >= 0 {
		m.total = max(m.total, m.done) // the tool may still be writing
	}
	if m.progress != nil && (m.done-m.reported >= progressBytes || errors.Is(m.err, io.EOF)) {
		m.reported = m.done
		m.progress(m.done, m.total)
	}
	return n, m.err
}

// maxTitleLines bounds the search for a header, so that a refusal is quick.
const maxTitleLines = 200

// readText passes over the titles, which are the lines above the data, then reads a table or a list.
func readText(in *lines, c *collector) error {
	var titles []sighting
	for len(titles) < maxTitleLines && in.next() {
		if value := listValue(in.text); isNumber(value) || isInfinite(value) {
			return readList(in, titles, c)
		}
		h, err := parseHeader(strings.TrimPrefix(in.text, "# "))
		if err != nil {
			return atLine(in.number, err)
		}
		if h != nil {
			if h.format == formatPresentMon && slices.ContainsFunc(titles, isCapFrameXTitle) {
				h.format = formatCapFrameX
			}
			return newTable(in, h, c).readAll()
		}
		titles = append(titles, sighting{in.number, strings.Clone(clip(in.text, headBytes))})
	}
	if in.err != nil {
		return in.err
	}
	return refuseByTitles(titles)
}

func isCapFrameXTitle(title sighting) bool {
	return strings.HasPrefix(strings.TrimLeft(title.text, `"`), "//") && strings.Contains(title.text, "=")
}
