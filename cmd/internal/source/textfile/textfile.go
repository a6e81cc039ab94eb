// Package textfile reads text as people's editors and tools save it.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// ErrTooLarge is what [ReadAll] returns past its limit.
var ErrTooLarge = errors.New("too large")

// Decode gives UTF-8 with LF line ends. Only a byte-order mark picks another encoding.
func Decode(source io.Reader) io.Reader {
	raw := bufio.NewReader(source)
	decoder := unicode.BOMOverride(transform.Nop)
	if mark, _ := raw.Peek(4); string(mark) == "\xff\xfe\x00\x00" || string(mark) == "\x00\x00\xfe\xff" {
		decoder = utf32.UTF32(utf32.LittleEndian, utf32.UseBOM).NewDecoder()
	}
	return &lineFeeds{source: transform.NewReader(raw, decoder)}
}

// ReadAll returns a whole text, decoded, if that comes to limit bytes at most.
func ReadAll(source io.Reader, limit int) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(Decode(source), int64(limit)+1))
	if err == nil && len(text) > limit {
		return nil, ErrTooLarge
	}
	return text, err
}

// lineFeeds turns CRLF and CR into LF. Neither bufio nor encoding/csv ends a line at a CR.
type lineFeeds struct {
	source  io.Reader
	afterCR bool
}

func (l *lineFeeds) Read(p []byte) (int, error) {
	n, err := l.source.Read(p)
	kept := p[:0]
	for rest := p[:n]; len(rest) > 0; {
		if l.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		var text []byte
		text, rest, l.afterCR = bytes.Cut(rest, []byte{'\r'})
		if kept = append(kept, text...); l.afterCR {
			kept = append(kept, '\n')
		}
	}
	return len(kept), err
}
