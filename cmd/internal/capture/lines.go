package capture

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// lineFeeds turns CRLF and CR into LF.
type lineFeeds struct {
	source  io.Reader
	afterCR bool
}

func (l *lineFeeds) Read(p []byte) (int, error) {
	n, err := l.source.Read(p)
	kept := 0
	for rest := p[:n]; len(rest) > 0; {
		if l.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		var text []byte
		text, rest, l.afterCR = bytes.Cut(rest, []byte{'\r'})
		kept += copy(p[kept:], text)
		if l.afterCR {
			p[kept] = '\n'
			kept++
		}
	}
	return kept, err
}

// lines steps through the lines of a text that are not blank.
type lines struct {
	source *bufio.Reader
	text   []byte // valid until the next line
	number int    // from 1
	ended  bool   // false for a last line with no line end, which may be cut short
	err    error
}

func (l *lines) next() bool {
	for l.err == nil {
		text, err := l.source.ReadSlice('\n')
		l.number++
		l.ended = err == nil
		switch {
		case l.ended:
			text = text[:len(text)-1]
		case errors.Is(err, io.EOF):
			text = bytes.TrimRight(text, "\x00\x1a") // a crash pads a file with zeros
		case errors.Is(err, bufio.ErrBufferFull):
			l.err = l.errorf("longer than the limit of 1 MiB; a capture has one frame a line")
			return false
		default:
			l.err = err
			return false
		}
		if l.text = text; !isBlank(text) {
			return true
		}
		if !l.ended {
			break
		}
	}
	return false
}

func (l *lines) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", l.number, fmt.Errorf(format, args...))
}

// isBlank is also true of a spreadsheet's empty row, which is all separators.
func isBlank(line []byte) bool {
	for _, b := range line {
		switch b {
		case ' ', '"', ',', ';', '\t', '|':
		default:
			return false
		}
	}
	return true
}

// isComment is false for a spreadsheet's "#N/A" and "#DIV/0!".
func isComment(line []byte) bool {
	switch line[0] {
	case '#':
		return len(line) == 1 || line[1] < 'A' || line[1] > 'Z'
	case '/':
		return len(line) > 1 && line[1] == '/'
	}
	return false
}

// separators are tried in this order.
const separators = ",;\t|"

// split appends the cells of a line to cells, without their quotes and the
// spaces around them. It reports whether the last quote was closed.
//
// encoding/csv would allocate for each row, and has no bound on a row's length.
func split(cells [][]byte, line []byte, separator byte) (_ [][]byte, closed bool) {
	for more := true; more; {
		var cell []byte
		if start := bytes.TrimLeft(line, " "); len(start) > 0 && start[0] == '"' {
			if cell, line, closed = cutQuoted(start[1:], separator); !closed {
				return append(cells, cell), false
			}
			_, line, more = bytes.Cut(line, []byte{separator})
		} else {
			cell, line, more = bytes.Cut(line, []byte{separator})
		}
		cells = append(cells, bytes.TrimSpace(cell))
	}
	return cells, true
}

// cutQuoted cuts at the quote that ends a cell. Any other lone quote is text.
func cutQuoted(text []byte, separator byte) (cell, rest []byte, closed bool) {
	for i := 0; i < len(text); i++ {
		if text[i] != '"' {
			continue
		}
		if i+1 < len(text) && text[i+1] == '"' {
			i++
		} else if rest = bytes.TrimLeft(text[i+1:], " "); len(rest) == 0 || rest[0] == separator {
			return text[:i], rest, true
		}
	}
	return text, nil, false
}

// splitFirst is split for the first n cells of a line that has no quotes.
func splitFirst(cells [][]byte, line []byte, separator byte, n int) [][]byte {
	start := 0
	for i, b := range line {
		if b != separator {
			continue
		}
		if cells = append(cells, bytes.TrimSpace(line[start:i])); len(cells) == n {
			return cells
		}
		start = i + 1
	}
	return append(cells, bytes.TrimSpace(line[start:]))
}

// filled drops the empty cells at the end of a row.
func filled(cells [][]byte) [][]byte {
	for len(cells) > 0 && len(cells[len(cells)-1]) == 0 {
		cells = cells[:len(cells)-1]
	}
	return cells
}
