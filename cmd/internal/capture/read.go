package capture

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/stepscope/stepscope/cmd/internal/phrase"
)

const (
	headBytes     = 4096 // enough to tell the encoding and the kind of file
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
func ReadFile(path string, progress func(done, total int64)) (*Capture, error) {
	c, err := readFile(path, progress)
	if err != nil {
		return nil, phrase.FileError(path, err)
	}
	return c, nil
}

func readFile(path string, progress func(done, total int64)) (*Capture, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()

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

// Read reads a capture from r.
func Read(r io.Reader) (*Capture, error) {
	return read(&meter{source: r, total: -1})
}

func read(m *meter) (*Capture, error) {
	text, err := decode(m)
	if err != nil {
		return nil, err
	}
	head, err := peek(text)
	if err != nil {
		return nil, err
	}
	if err := refuseByHead(head); err != nil {
		return nil, err
	}
	var c collector
	if isJSONObject(head) {
		err = readJSON(text, &c)
	} else {
		err = readText(&lines{source: text}, &c)
	}
	if err != nil {
		return nil, err
	}
	return c.finish()
}

func peek(r *bufio.Reader) ([]byte, error) {
	head, err := r.Peek(headBytes)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}

// decode gives the file as UTF-8 with no byte-order mark and LF line ends.
func decode(r io.Reader) (*bufio.Reader, error) {
	raw := bufio.NewReaderSize(r, headBytes)
	head, err := peek(raw)
	if err != nil {
		return nil, err
	}
	r = raw
	if wide := wideEncoding(head); wide != nil {
		r = wide.NewDecoder().Reader(raw)
	}
	text := bufio.NewReaderSize(&lineFeeds{source: r}, maxLineBytes)
	if head, err = peek(text); err != nil {
		return nil, err
	}
	_, err = text.Discard(len(head) - len(bytes.TrimLeft(head, byteOrderMark)))
	return text, err
}

// wideEncoding recognises UTF-16 and UTF-32, by a byte-order mark or by the
// zeros in the first two characters. It is nil for anything else.
func wideEncoding(head []byte) encoding.Encoding {
	if len(head) < 2 {
		return nil
	}
	starts := func(prefix string) bool { return bytes.HasPrefix(head, []byte(prefix)) }
	zerosFrom := func(i int) bool {
		return len(head) >= 4 && head[i] == 0 && head[i+2] == 0 && head[1-i] != 0 && head[3-i] != 0
	}
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), zerosFrom(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case starts("\xfe\xff"), zerosFrom(0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// A meter counts the bytes read, reports them, and holds them to MaxBytes.
type meter struct {
	source                io.Reader
	done, total, reported int64
	progress              func(done, total int64)
	err                   error // kept, so that a terminal is not read past its end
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
