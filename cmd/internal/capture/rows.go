package capture

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// maxCellLines bounds a quoted cell, so that a stray quote cannot swallow rows.
const maxCellLines = 8

// rows splits a table's lines into cells, and checks that the cells line up
// with the header. A row with a cell too many or too few would put another
// column's number in the place of the frame time.
type rows struct {
	in     *lines
	header *header
	needed int // cells without which a row gives no frame
	wanted int // cells that are read

	cells    [][]byte // of the current row: at least the wanted ones, if it has them
	count    int      // of all its cells
	unclosed bool     // it ends inside quotes
	joined   []byte   // its text, if it spans lines

	checked  int // rows so far
	width    int // cells in a whole row
	latest   int // cells in the row before
	hardware int // where OCAT's columns for the first row only start, or -1

	// Unreal adds columns as it runs, and names them in a header at the end.
	widest     int
	widestLine int
	repeated   bool
}

func newRows(in *lines, h *header, needed, wanted int) rows {
	r := rows{in: in, header: h, needed: needed, wanted: wanted, width: h.named, hardware: -1}
	if column := h.column("motherboard"); column >= needed {
		r.hardware, r.width = column, column
	}
	r.latest = r.width
	return r
}

func (r *rows) split() ([][]byte, error) {
	line, separator := r.in.text, r.header.separator
	r.unclosed = false
	if bytes.IndexByte(line, '"') < 0 {
		// Most of a usual row is never read, and counting is faster than splitting.
		r.count = bytes.Count(line, []byte{separator}) + 1
		n := r.count
		if n == r.width {
			n = r.wanted
		}
		r.cells = splitFirst(r.cells[:0], line, separator, n)
		return r.cells, nil
	}
	return r.splitQuoted()
}

// splitQuoted reads on while a quote is open.
func (r *rows) splitQuoted() ([][]byte, error) {
	line, first := r.in.text, r.in.number
	for spanned := 1; ; spanned++ {
		var closed bool
		r.cells, closed = split(r.cells[:0], line, r.header.separator)
		r.count, r.unclosed = len(r.cells), !closed
		if closed {
			return r.cells, nil
		}
		r.joined = append(append(r.joined[:0], line...), ' ')
		if spanned == maxCellLines || !r.in.next() {
			r.in.number = first
			if spanned > 1 {
				return nil, errors.New("a quote is opened and never closed")
			}
			r.in.text = r.joined // the last row, cut short
			r.cells, _ = split(r.cells[:0], r.joined, r.header.separator)
			return r.cells, nil
		}
		r.joined = append(r.joined, r.in.text...)
		line = r.joined
	}
}

// allCells is slower than the cells from split, which may stop at those wanted.
func (r *rows) allCells() [][]byte {
	if len(r.cells) == r.count {
		return r.cells
	}
	cells, _ := split(nil, r.in.text, r.header.separator)
	return cells
}

// checkWidth reports whether the row is whole, and refuses one that is too wide.
func (r *rows) checkWidth(frameTime []byte) (whole bool, err error) {
	r.checked++
	r.latest = r.count
	switch {
	case r.count == r.width:
		return true, nil
	case r.count < r.needed:
		return false, nil
	case r.header.format == formatUnreal:
		if n := len(filled(r.cells)); n > r.widest {
			r.widest, r.widestLine = n, r.in.number
		}
		return true, nil
	case r.count > r.width && r.shifted(frameTime):
		return false, r.tooWide(r.count)
	case r.count < r.width && r.checked <= 2: // some tools name columns that they leave out
		r.width = r.count
	}
	return r.count >= r.width, nil
}

// shifted tells whether cells past the usual width mean that others have moved.
func (r *rows) shifted(frameTime []byte) bool {
	h := r.header
	if r.hardware >= 0 {
		return isNumber(cell(r.cells, r.hardware))
	}
	if len(filled(r.cells)) > h.named {
		// Early OCAT ends its first row with hardware that the header does not name.
		surplus := r.cells[h.named]
		return r.checked > 1 || h.time != "msbetweenpresents" || isNumber(surplus) || isMissing(surplus)
	}
	// Only empty cells spill over, but a decimal comma may have pushed them.
	next := cell(r.cells, h.column(h.time)+1)
	return r.count > len(h.keys) && h.separator == ',' && !bytes.ContainsRune(r.in.text, '.') &&
		countDigits(frameTime) == len(frameTime) && len(next) > 0 && countDigits(next) == len(next)
}

func (r *rows) tooWide(count int) error {
	fix := "quote any text that holds the separator"
	if r.header.separator == ',' {
		fix = "if its numbers hold commas, separate the cells with semicolons or use decimal points"
	}
	return fmt.Errorf("the row is ambiguous: it has %d cells where %d are expected; %s", count, r.width, fix)
}

// repeatHeader accepts a header among the rows, as in files that were joined,
// if the columns that are read have not moved.
func (r *rows) repeatHeader(again *header) error {
	h := r.header
	if again.separator != h.separator || again.time != h.time || len(again.keys) < r.wanted ||
		!slices.Equal(again.keys[:r.wanted], h.keys[:r.wanted]) {
		return errors.New("a second header has other columns than the first; keep one capture to a file")
	}
	if again.named != h.named {
		r.width, r.latest = again.named, again.named
	}
	r.header, r.repeated = again, true
	return nil
}

// checkGrowth refuses Unreal rows that are wider than any header explains. If
// the last header is lost, decimal points show that no number was split.
func (r *rows) checkGrowth(decimalPoints bool) error {
	if r.widest > r.header.named && r.header.separator == ',' && (r.repeated || !decimalPoints) {
		return fmt.Errorf("line %d: %w", r.widestLine, r.tooWide(r.widest))
	}
	return nil
}
