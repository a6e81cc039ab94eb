package capture

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxCellLines bounds a quoted cell, so that a stray quote cannot swallow rows.
const maxCellLines = 8

// rows splits a table's lines into cells, and checks that the cells line up
// with the header. A row with a cell too many or too few would put another
// column's number in the place of the frame time.
type rows struct {
	*header
	in     *lines
	split  splitter
	needed int // cells without which a row gives no frame

	cells  []string
	closed bool // the row does not end inside quotes

	checked  int // rows so far
	width    int // cells in a whole row
	widest   int // cells in a row of Unreal, which adds columns as it runs and names them at the end
	hardware int // where OCAT's columns for the first row only start, or -1
}

func newRows(in *lines, h *header, needed int) rows {
	r := rows{header: h, in: in, split: newSplitter(h.separator), needed: needed, width: h.named, hardware: -1}
	if h.separator == 0 {
		r.split = splitList()
	}
	if column := h.column("motherboard"); column >= needed {
		r.hardware, r.width = column, column
	}
	return r
}

// read splits the current line, and reads on while a quote is open.
func (r *rows) read() error {
	text, line := r.in.text, r.in.number
	for spanned := 1; ; spanned++ {
		if r.cells, r.closed = r.split(text); r.closed {
			r.in.text = text
			return nil
		}
		if spanned == maxCellLines || !r.in.next() {
			if r.in.text, r.in.number = text, line; spanned > 1 {
				return errors.New("a quote is opened and never closed")
			}
			return nil // the last row, cut short
		}
		text += " " + r.in.text
	}
}

// checkWidth reports whether the row is whole, and refuses one that is too wide.
func (r *rows) checkWidth() (whole bool, err error) {
	if r.checked++; r.format == formatUnreal {
		r.widest = max(r.widest, filled(r.cells))
	}
	switch count := len(r.cells); {
	case count > r.width && r.shifted():
		fix := "quote any text that holds the separator"
		if r.separator == ',' {
			fix = "if its numbers hold commas, separate the cells with semicolons or use decimal points"
		}
		return false, fmt.Errorf("the row is ambiguous: it has %d cells where %d are expected; %s", count, r.width, fix)
	case count >= r.needed && count < r.width && (r.checked <= 2 || r.format == formatUnreal):
		r.width = count // some tools name columns that they leave out
	}
	// A spreadsheet may leave out empty cells at the end of a row, as a log's marks mostly are.
	return len(r.cells) >= r.width || r.format == formatStepscope && len(r.cells) >= r.needed && cell(r.keys, len(r.cells)) == "mark", nil
}

// shifted tells whether cells past the usual width mean that others have moved.
func (r *rows) shifted() bool {
	switch surplus := cell(r.cells, r.named); {
	case r.hardware >= 0:
		return isNumber(cell(r.cells, r.hardware))
	case filled(r.cells) > r.named && r.format != formatUnreal:
		// Early OCAT ends its first row with hardware that the header does not name.
		return r.checked > 1 || r.time != "msbetweenpresents" || isNumber(surplus) || isMissing(surplus)
	case len(r.cells) <= len(r.keys) || r.separator != ',' || strings.Contains(r.in.text, "."):
		return false
	}
	// With no decimal point in the row, a decimal comma may have parted the frame time.
	whole, next := cell(r.cells, r.column(r.time)), cell(r.cells, r.column(r.time)+1)
	return next != "" && countDigits(whole+next) == len(whole+next)
}

// repeatHeader accepts a header among the rows, as in files that were joined,
// if the first so many columns have not moved.
func (r *rows) repeatHeader(again *header, read int) error {
	if again.separator != r.separator || again.time != r.time || len(again.keys) < read || !slices.Equal(again.keys[:read], r.keys[:read]) {
		return errors.New("a second header has other columns than the first; keep one capture to a file")
	}
	if r.widest > again.named {
		return fmt.Errorf("a row above is ambiguous: it has %d cells where this header names %d; quote any cell that holds the separator", r.widest, again.named)
	}
	if again.named != r.named {
		r.width = again.named
	}
	r.names, r.keys, r.named = again.names, again.keys, again.named
	return nil
}
