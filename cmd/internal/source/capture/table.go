package capture

import (
	"cmp"
	"fmt"
	"strings"
)

// A table turns the rows below a header into frames. A list is a table of one column.
type table struct {
	rows
	out      *collector
	spelling spelling
	streams  streamIndex

	timeColumn, plusColumn, typeColumn, appStartColumn int // -1 if absent
	used                                               int // columns, up to the last that is read

	fraps    *fraps // each is nil in other formats
	mangoHud *mangoHud
	log      *logReader
}

func newTable(in *lines, h *header, c *collector) *table {
	c.format = h.format
	t := &table{
		out: c, streams: newStreamIndex(h), used: h.named,
		timeColumn: h.column(h.time), plusColumn: h.column(h.plus), typeColumn: h.column("frametype"), appStartColumn: h.column("msbetweenappstart"),
	}
	t.rows = newRows(in, h, 1+max(t.timeColumn, t.plusColumn, t.typeColumn, t.streams.lastColumn()))
	switch {
	case h.format == formatFraps:
		t.fraps = &fraps{numberColumn: h.column("frame")}
	case h.format == formatMangoHud:
		t.mangoHud = &mangoHud{fpsColumn: h.column("fps")}
	case h.format == formatStepscope && t.streams.lastColumn() < 0:
		t.log = newLogReader(h)
	default:
		t.used = max(t.needed, t.appStartColumn+1)
	}
	return t
}

// readAll reads from the next line on.
func (t *table) readAll() error {
	for t.in.next() {
		frames := t.out.frames
		err := t.readRow()
		if err == nil && t.log != nil && t.out.frames > frames {
			err = t.readWritten()
		}
		if err != nil {
			return atLine(t.in.number, err)
		}
	}
	if t.in.err != nil || t.out.frames == 0 {
		return t.in.err
	}
	if t.separator == ',' && t.spelling.mark == '.' {
		t.spelling.elsewhere = '.'
	}
	first := t.out.streams[0]
	if err := cmp.Or(t.checkList(first.Frames), t.spelling.settle(t.out)); err != nil {
		return err
	}
	var err error
	switch {
	case t.mangoHud != nil:
		err = t.mangoHud.finish(t.out)
	case t.log != nil:
		first.Log, first.LogErr = t.log.finish()
	case t.unit == 0 && t.spelling.unit == 0:
		err = t.out.checkScale(first.Frames)
	}
	for _, s := range t.streams.all {
		t.finishStream(s)
	}
	return err
}

func (t *table) readRow() error {
	unreal := t.format == formatUnreal // its rows start with an event, which may be any text
	switch {
	case unreal && isUnrealMetadata(t.in.text), t.separator == 0 && isComment(t.in.text):
		return nil
	case !unreal && isComment(t.in.text):
		return t.skip(skipText)
	}
	if err := t.read(); err != nil {
		return err
	}
	text := cell(t.cells, t.timeColumn)
	n, ok := parseNumber(text)
	switch {
	case !unreal && isTotalLabel(cell(t.cells, 0)):
		return t.skip(skipTotal)
	case !t.closed || !t.in.ended && t.cutShort():
		return t.skip(skipCut)
	case !ok && t.separator == 0:
		return t.readOddLine(text)
	case !ok:
		return t.readOddRow(text)
	}
	if whole, err := t.checkWidth(); !whole {
		return cmp.Or(err, t.skip(skipCut))
	}
	s := t.streams.find(t.cells)
	switch {
	case len(t.streams.all) > maxStreams:
		return errTooManyStreams
	case isGenerated(cell(t.cells, t.typeColumn)):
		s.seeGenerated(n.duration(t.unit))
		return t.skip(skipGenerated)
	case n.doubtful:
		t.spelling.learnFrom(t.cells)
	}
	return t.addFrame(s, n, text)
}

func (t *table) skip(reason string) error { return t.out.skip(reason, t.in.number) }

// cutShort judges a last row that has no line end.
func (t *table) cutShort() bool {
	switch last := len(t.cells) - 1; {
	case len(t.cells) < t.width:
		return true
	case !strings.HasSuffix(t.in.text, cell(t.cells, last)) || strings.HasSuffix(t.in.text, `"`): // a quote or a separator closes it
		return false
	case last == t.timeColumn || last == t.plusColumn:
		return t.spelling.cutShort(cell(t.cells, last), t.unit, t.in.number, t.out)
	default: // a stream's name cut short would start another stream
		return last == t.streams.lastColumn() && t.out.frames > 0 && t.streams.byName[t.streams.name(t.cells)] == nil
	}
}

// readOddRow deals with a row whose frame time is not a number.
func (t *table) readOddRow(text string) error {
	if unit := unitNamed(key(text)); unit != 0 && t.out.frames == 0 {
		if t.unit = cmp.Or(t.unit, unit); t.unit != unit && t.mangoHud == nil {
			return fmt.Errorf("the unit is ambiguous: this row says %s, which the header contradicts; remove the row", quote(text))
		}
		return nil
	}
	short := len(t.cells) <= t.timeColumn
	if short || !isMissing(text) {
		if again, err := parseHeader(t.in.text); again != nil && t.checked > 0 {
			return t.repeatHeader(again, t.used)
		} else if again != nil { // what passed for the header was a title
			*t = *newTable(t.in, again, t.out)
			return err
		}
	}
	switch {
	case len(t.cells) == 1 && !startsWithDigit(t.in.text): // a note or a code fence
		return t.skip(skipText)
	case short:
		return t.skip(skipCut)
	}
	return t.out.skipNonNumber(text, t.in.number)
}

func (t *table) addFrame(s *tableStream, n number, text string) error {
	frame, line := n.duration(t.unit), t.in.number
	err := t.spelling.see(n, text, line)
	if err == nil && (t.fraps == nil && t.mangoHud == nil || frame < 0) { // these two check it once they have converted it
		err = checkRange(frame, text)
	}
	switch {
	case err != nil:
	case t.plusColumn >= 0:
		text = cell(t.cells, t.plusColumn)
		wait, ok := parseNumber(text)
		if !ok {
			return t.readOddRow(text)
		}
		frame += wait.duration(t.unit)
		err = cmp.Or(t.spelling.see(wait, text, line), checkRange(wait.duration(t.unit), text), checkRange(frame, text))
	case t.fraps != nil:
		var ok bool
		if frame, ok, err = t.fraps.frame(frame, text, t.cells, line, t.out); !ok {
			return err
		}
	case t.mangoHud != nil:
		t.mangoHud.see(frame, text, t.cells, line)
	case t.log != nil:
		t.log.read(frame, t.cells, t.in.ended, line)
	case t.typeColumn >= 0 && t.time == "msbetweenpresents":
		s.seeOwn(frame, cell(t.cells, t.appStartColumn))
	}
	if err != nil {
		return err
	}
	if s.Frames == nil {
		s.firstRow = t.in.text
	} else if t.in.ended && t.separator != 0 { // with no line end, its timestamp may be cut short
		s.lastRow = t.in.text
	}
	return t.out.add(&s.Stream, frame)
}

// isUnrealMetadata recognises the last row, whose quotes are not escaped.
func isUnrealMetadata(line string) bool {
	if !strings.Contains(line, "[") {
		return false
	}
	line = strings.ToLower(line)
	return strings.Contains(line, "[hasheaderrowatend]") || strings.Contains(line, "[platform]")
}
