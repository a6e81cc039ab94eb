package capture

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"time"
)

// A table turns the rows below a header into frames.
type table struct {
	*header
	rows     rows
	out      *collector
	spelling spelling
	streams  streamIndex

	timeColumn, plusColumn, typeColumn int // -1 if absent

	fraps    *fraps // each is nil in other formats
	mangoHud *mangoHud
	log      *logReader
}

func newTable(in *lines, h *header, c *collector) table {
	c.Format = h.format
	t := table{
		header: h, out: c, streams: newStreamIndex(h),
		timeColumn: h.column(h.time), plusColumn: h.column(h.plus), typeColumn: h.column("frametype"),
	}
	last := max(t.timeColumn, t.plusColumn, t.typeColumn, t.streams.lastColumn())
	extra := -1 // the last column that is read if it is there
	switch h.format {
	case formatFraps:
		t.fraps = &fraps{numberColumn: h.column("frame")}
		extra = t.fraps.numberColumn
	case formatStepscope:
		if t.streams.lastColumn() < 0 {
			t.log, extra = newLogReader(h), h.named-1
		}
	case formatMangoHud:
		t.mangoHud = &mangoHud{fpsColumn: h.column("fps"), elapsedColumn: h.column("elapsed")}
		extra = max(t.mangoHud.fpsColumn, t.mangoHud.elapsedColumn)
	}
	t.rows = newRows(in, h, last+1, max(last, extra)+1)
	return t
}

func readTable(in *lines, h *header, c *collector) error {
	t := newTable(in, h, c)
	for in.next() {
		if err := t.readRow(); err != nil {
			return in.errorf("%w", err)
		}
	}
	if in.err != nil {
		return in.err
	}
	return t.finish()
}

func (t *table) finish() error {
	if err := t.rows.checkGrowth(t.spelling.point.line != 0); err != nil {
		return err
	}
	if t.separator == ',' && t.spelling.point.line != 0 {
		t.spelling.elsewhere = '.'
	}
	if err := t.spelling.settle(t.out); err != nil {
		return err
	}
	switch {
	case t.mangoHud != nil:
		return t.mangoHud.finish(t.out)
	case t.log != nil && t.out.frames > 0:
		t.out.Streams[0].Log, t.out.Streams[0].LogErr = t.log.finish()
	case t.unit == noUnit:
		return checkScale(t.out)
	}
	return nil
}

func (t *table) skip(reason skipReason) error {
	if t.out.skip(reason, t.rows.in.number); t.out.mostlyText() {
		return fmt.Errorf("not a capture: most rows are text, such as %s", quote(t.rows.in.text))
	}
	return nil
}

func (t *table) readRow() error {
	in := t.rows.in
	unreal := t.format == formatUnreal // its rows start with an event, which may be any text
	switch {
	case unreal && isUnrealMetadata(in.text):
		return nil
	case !unreal && isComment(in.text):
		return t.skip(skipText)
	}
	cells, err := t.rows.split()
	if err != nil {
		return err
	}
	text := cell(cells, t.timeColumn)
	n, ok := parseNumber(text)
	switch {
	case isTotalLabel(cells[0]) && !unreal:
		return t.skip(skipTotal)
	case t.cutShort(text):
		return t.skip(skipCut)
	case !ok:
		return t.readOddRow(text)
	}
	if whole, err := t.rows.checkWidth(text); err != nil {
		return err
	} else if !whole {
		return t.skip(skipCut)
	}
	if isGenerated(cell(cells, t.typeColumn)) {
		return t.skip(skipGenerated)
	}
	if n.doubtful && t.spelling.elsewhere == 0 && t.spelling.count < 100 {
		t.spelling.learnFrom(t.rows.allCells())
	}
	return t.addFrame(n, text, cells)
}

// cutShort judges a last row that has no line end or no closing quote.
func (t *table) cutShort(text []byte) bool {
	r := &t.rows
	switch {
	case r.unclosed:
		return true
	case r.in.ended:
		return false
	case r.count < min(r.latest, r.width):
		return true
	case bytes.HasSuffix(r.in.text, []byte{'"'}):
		return false
	}
	if r.count == t.plusColumn+1 {
		text = r.cells[t.plusColumn]
	} else if r.count != t.timeColumn+1 {
		// A stream's name cut short would start another stream.
		return r.count == t.streams.lastColumn()+1 && t.out.frames > 0 && !t.streams.knows(r.cells)
	}
	return len(text) == 0 || t.spelling.cutShort(text, r.in.number, t.out)
}

// readOddRow deals with a row whose frame time is not a number.
func (t *table) readOddRow(text []byte) error {
	line := t.rows.in.text
	if u := unitNamed(key(text)); u != noUnit && t.out.frames == 0 {
		if t.unit != noUnit && t.unit != u && t.mangoHud == nil {
			return fmt.Errorf("the unit is ambiguous: this row says %s, which the header contradicts; remove the row", quote(text))
		}
		t.unit = cmp.Or(t.unit, u)
		return nil
	}
	if !isMissing(text) || t.rows.count <= t.timeColumn {
		switch again, err := parseHeader(line); {
		case again == nil:
		case t.rows.checked > 0:
			return t.rows.repeatHeader(again)
		default: // what passed for the header was a title
			*t = newTable(t.rows.in, again, t.out)
			return err
		}
	}
	reason, err := whyNoNumber(text)
	switch {
	case t.rows.count == 1 && !isDigit(line[0]): // a note or a code fence
		reason = skipText
	case t.rows.count <= t.timeColumn:
		reason = skipCut
	case err != nil:
		return err
	}
	return t.skip(reason)
}

func (t *table) addFrame(n number, text []byte, cells [][]byte) error {
	line := t.rows.in.number
	limit := MaxFrameTime
	if t.fraps != nil || t.mangoHud != nil {
		limit = math.MaxInt64 // the value is not yet a frame time; these check their own
	}
	frame, err := t.value(n, text, limit)
	if err != nil {
		return err
	}
	switch {
	case t.plusColumn >= 0:
		text = cells[t.plusColumn]
		n, ok := parseNumber(text)
		if !ok {
			return t.readOddRow(text)
		}
		wait, err := t.value(n, text, limit-frame)
		if err != nil {
			return err
		}
		frame += wait
	case t.fraps != nil:
		var ok bool
		if frame, ok, err = t.fraps.frame(frame, text, cells, line, t.out); !ok {
			return err
		}
	case t.mangoHud != nil:
		t.mangoHud.see(frame, text, cells, line)
	case t.log != nil:
		t.log.read(frame, cells, t.rows.in.ended, line, t.out)
	}
	stream, err := t.streams.find(cells, t.out)
	if err != nil {
		return err
	}
	return t.out.addFrame(stream, frame)
}

func (t *table) value(n number, text []byte, limit time.Duration) (time.Duration, error) {
	if err := t.spelling.see(n, text, t.rows.in.number); err != nil {
		return 0, err
	}
	return frameTime(n, text, cmp.Or(t.unit, milliseconds), limit)
}

// cell is empty for a column that the row or the table lacks.
func cell(cells [][]byte, column int) []byte {
	if column < 0 || column >= len(cells) {
		return nil
	}
	return cells[column]
}

// isGenerated reads PresentMon's FrameType. Generated frames carry a product's
// name, such as "AMD AFMF", so the list here is of the other kinds.
func isGenerated(frameType []byte) bool {
	return len(frameType) > 0 && string(frameType) != "Application" && !isMissing(frameType) &&
		!isOneOf(frameType, "Application", "NotSet", "Repeated", "Unspecified", "Unknown") && !isNumber(frameType)
}

// isUnrealMetadata recognises the last row, whose quotes are not escaped.
func isUnrealMetadata(line []byte) bool {
	if bytes.IndexByte(line, '[') < 0 {
		return false
	}
	line = bytes.ToLower(line)
	return bytes.Contains(line, []byte("[hasheaderrowatend]")) || bytes.Contains(line, []byte("[platform]"))
}
