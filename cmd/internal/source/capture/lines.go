package capture

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// separators are tried in this order.
const separators = ",;\t|"

// lines steps through the lines of a text, but for blank ones and a spreadsheet's
// empty rows. It comes before encoding/csv, which has no bound on a row's length.
type lines struct {
	source *bufio.Reader
	text   string
	number int  // from 1
	ended  bool // false for a last line with no line end, which may be cut short
	err    error
}

func (l *lines) next() bool {
	for l.err == nil {
		text, err := l.source.ReadSlice('\n')
		l.number++
		switch l.ended = err == nil; {
		case l.ended:
			l.text = string(text[:len(text)-1])
		case errors.Is(err, io.EOF):
			l.text = strings.TrimRight(string(text), crashPadding)
			return strings.TrimLeft(l.text, ` "`+separators) != ""
		case errors.Is(err, bufio.ErrBufferFull):
			l.err = atLine(l.number, errors.New("longer than the limit of 1 MiB; a capture has one frame a line"))
		default:
			l.err = err
		}
		if l.ended && (startsWithDigit(l.text) || strings.TrimLeft(l.text, ` "`+separators) != "") {
			return true
		}
	}
	return false
}

func atLine(line int, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("line %d: %w", line, err)
}

// isComment is false for a spreadsheet's "#N/A" and "#DIV/0!".
func isComment(line string) bool {
	return strings.HasPrefix(line, "//") || line[0] == '#' && (len(line) == 1 || line[1] < 'A' || line[1] > 'Z')
}

// A splitter gives the cells of a line, valid until the next, and whether its
// last quote was closed.
type splitter func(line string) (cells []string, closed bool)

var paddedQuote = regexp.MustCompile(`" +`)

func newSplitter(separator byte) splitter {
	var (
		source strings.Reader
		cells  []string
	)
	quoted := csv.NewReader(&source)
	quoted.Comma, quoted.TrimLeadingSpace = rune(separator), separator != '\t'
	quoted.LazyQuotes, quoted.ReuseRecord, quoted.FieldsPerRecord = true, true, -1
	return func(line string) ([]string, bool) {
		if !strings.Contains(line, `"`) { // as tools write rows; encoding/csv would triple the time
			row, start := cells[:0], 0
			for i, b := range []byte(line) {
				if b == separator {
					row, start = append(row, line[start:i]), i+1
				}
			}
			cells = append(row, line[start:])
			return cells, true
		}
		if strings.Contains(line, `" `) { // encoding/csv would run on into the next cell
			line = paddedQuote.ReplaceAllString(line, `"`)
		}
		source.Reset(line + "\n")
		record, _ := quoted.Read() // lazy quotes cannot fail
		return record, !strings.HasSuffix(record[len(record)-1], "\n")
	}
}

// cell is empty for a column that the row or the table lacks.
func cell(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return strings.TrimSpace(cells[column])
}

// filled counts a row's cells, up to the last that is not empty.
func filled(cells []string) int {
	n := len(cells)
	for n > 0 && cell(cells, n-1) == "" {
		n--
	}
	return n
}
