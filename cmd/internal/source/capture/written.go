package capture

import (
	"bytes"
	"slices"
	"time"
)

// A long log is nearly all rows as [history.CSV] wrote them. This file reads those
// where they lie in the buffer, several times as fast as a table reads any row. It
// judges nothing: at a row that is spelt otherwise, or is wrong, the table takes over.

// longestWritten is room for any row with no mark.
const longestWritten = 512

// readWritten follows a row of a log that gave a frame, and reads on while the rows
// differ from it only in their numbers. What the table found of that row holds for them.
func (t *table) readWritten() error {
	var row logRow
	tail, ok := t.log.scan([]byte(t.in.text+"\n"), t.separator, &row)
	if !ok || t.log.err != nil || len(t.cells) > t.width || cell(t.cells, t.log.markColumn) != "" {
		return nil
	}
	s := t.streams.all[0]
	line := []byte(s.lastRow)
	for {
		ahead, _ := t.in.source.Peek(longestWritten) // an error comes again with the next read
		rest, ok := t.log.scan(ahead, t.separator, &row)
		if !ok || !bytes.HasPrefix(rest, tail) || t.log.take(&row) != nil {
			s.lastRow = string(line)
			return nil
		}
		size := len(ahead) - len(rest) + len(tail)
		line = append(line[:0], ahead[:size-1]...)
		_, _ = t.in.source.Discard(size) // they are in the buffer
		t.in.number++
		t.checked++
		t.spelling.count++
		if err := t.out.add(&s.Stream, time.Duration(row[colReal])); err != nil {
			return err
		}
	}
}

// layOut returns the log's column for each of the file's, or -1, up to the last that is read.
func layOut(columns *[logColumns]int) []int {
	layout := make([]int, slices.Max(columns[:])+1)
	for i := range layout {
		layout[i] = slices.Index(columns[:], i)
	}
	return layout
}

// scan reads the cells at the start of a text into a row, and returns what follows them.
func (r *logReader) scan(text []byte, separator byte, row *logRow) (rest []byte, ok bool) {
	for i, column := range r.layout {
		value, size, whole := asWritten(text)
		last := i == len(r.layout)-1
		if size == 0 || size == len(text) || text[size] != separator && (!last || text[size] != '\n') {
			return nil, false
		}
		if column >= 0 {
			const longest = 15 // characters, which a float64 holds too
			if kind := &logTable[column].cellKind; whole != kind.whole || size > longest || value < kind.least || value > kind.most {
				return nil, false
			}
			row[column] = value
		}
		rest, text = text[size:], text[size+1:]
	}
	return rest, true
}

// asWritten reads the digits at the start of a text. If a point and six more
// follow, the value is in millionths. The size is 0 if there is no number.
func asWritten(text []byte) (value int64, size int, whole bool) {
	sign := 0
	if len(text) > 0 && text[0] == '-' {
		sign = 1
	}
	for size = sign; size < len(text) && isDigit(text[size]); size++ {
		value = value*10 + int64(text[size]-'0')
	}
	if size == sign {
		return 0, 0, false
	}
	const fraction = len(".000000")
	if whole = size+fraction > len(text) || text[size] != '.'; !whole {
		for _, digit := range text[size+1 : size+fraction] {
			if !isDigit(digit) {
				return 0, 0, false
			}
			value = value*10 + int64(digit-'0')
		}
		size += fraction
	}
	if sign > 0 {
		value = -value
	}
	return value, size, whole
}
