package capture

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// maxListTitles keeps a stray number in a page of text from passing for a list.
const maxListTitles = 12

// listValue strips a line of the quotes and empty cells that a spreadsheet adds.
func listValue(line []byte) []byte {
	if len(line) > 0 && isDigit(line[0]) && isDigit(line[len(line)-1]) {
		return line
	}
	return bytes.TrimSpace(bytes.TrimRight(bytes.TrimLeft(line, "\" ;\t|"+byteOrderMark), `" `+separators))
}

func startsList(line []byte) bool {
	value := listValue(line)
	return isNumber(value) || isInfinite(value)
}

// A list is a file with one frame time a line.
type list struct {
	in       *lines
	out      *collector
	unit     unit // from the header
	suffix   unit // the last that a value carried
	spelling spelling
}

// readList reads from the current line on.
func readList(in *lines, titles []title, c *collector) error {
	c.Format = formatList
	l := list{in: in, out: c}
	heading, err := l.readTitles(titles)
	if err != nil {
		return err
	}
	if l.unit, err = headingUnit(heading.text); err != nil {
		return fmt.Errorf("line %d: %w", heading.line, err)
	}
	quoted := in.text[0] == '"'
	for more := true; more; more = in.next() {
		if err := l.readLine(); err != nil {
			return in.errorf("%w", err)
		}
	}
	if in.err != nil || c.frames == 0 {
		return in.err
	}
	if !quoted {
		if err := l.checkOneColumn(heading); err != nil {
			return err
		}
	}
	if err := l.spelling.settle(c); err != nil {
		return err
	}
	switch frames := c.Streams[0].Frames; {
	case len(frames) < 2 || !rises(frames):
	case isOneOf(listValue(heading.text), "frame", "index"):
		return fmt.Errorf("line %d: the column %s holds frame numbers, not frame times", heading.line, quote(heading.text))
	case len(frames) >= 8:
		c.warnf("each value is larger than the last; they were read as frame times, which is wrong if they are timestamps")
	}
	if l.unit == noUnit && l.suffix == noUnit {
		return checkScale(c)
	}
	return nil
}

// readTitles returns the heading: the last line above the first number that
// cannot be a damaged value. Lines between the two count as skipped rows.
func (l *list) readTitles(titles []title) (heading title, err error) {
	prose, below := 0, 0
	for i, t := range titles {
		value := listValue(t.text)
		u, _ := headingUnit(value)
		switch {
		case isComment(t.text):
			if u != noUnit || heading.line == 0 {
				heading = t
			}
			continue
		case isMissing(value):
			continue
		case u != noUnit || !hasDigit(value):
			heading, below = t, i+1
		}
		if prose++; prose > maxListTitles || settingsArray.Match(t.text) {
			return heading, refuseByTitles(titles)
		}
	}
	for _, t := range titles[below:] {
		switch {
		case isComment(t.text):
		case isMissing(listValue(t.text)):
			l.out.skip(skipMissing, t.line)
		default:
			l.out.skip(skipText, t.line)
		}
	}
	return heading, nil
}

func (l *list) readLine() error {
	if isComment(l.in.text) {
		return nil
	}
	value := listValue(l.in.text)
	if !l.in.ended && l.cutShort(value) {
		l.out.skip(skipCut, l.in.number)
		return nil
	}
	n, ok := parseNumber(value)
	if !ok {
		return l.skipLine(value)
	}
	if n.unit != noUnit {
		l.suffix = n.unit
	}
	if err := l.spelling.see(n, value, l.in.number); err != nil {
		return err
	}
	frame, err := frameTime(n, value, cmp.Or(l.unit, milliseconds), MaxFrameTime)
	if err != nil {
		return err
	}
	return l.out.addFrame(0, frame)
}

// cutShort judges a last line that has no line end.
func (l *list) cutShort(value []byte) bool {
	if len(value) == 0 || !isDigit(value[0]) {
		return false
	}
	if !bytes.HasSuffix(l.in.text, value) { // a quote or a separator closes it
		return false
	}
	lostQuote := l.in.text[0] == '"'
	lostUnit := l.suffix != noUnit && l.suffix != cmp.Or(l.unit, milliseconds) && isDigit(value[len(value)-1])
	return lostQuote || lostUnit || l.spelling.cutShort(value, l.in.number, l.out)
}

func (l *list) skipLine(value []byte) error {
	reason, err := whyNoNumber(value)
	if end := bytes.IndexAny(value, `": `+separators); end > 0 && isTotalLabel(value[:end]) {
		reason, err = skipTotal, nil
	}
	if err != nil {
		return fmt.Errorf("%w; a file with no known header must have one frame time a line", err)
	}
	if reason == skipText {
		if u, err := headingUnit(value); err != nil || (u != noUnit && u != cmp.Or(l.unit, milliseconds)) {
			return fmt.Errorf("%s starts a list in another unit; keep one list to a file", quote(value))
		}
	}
	if l.out.skip(reason, l.in.number); l.out.mostlyText() {
		return fmt.Errorf("not a capture: most lines are text, such as %s", quote(value))
	}
	return nil
}

// checkOneColumn refuses rows such as "1,16" and "2,17" where the comma more
// likely parts a frame number or a timestamp from a frame time.
func (l *list) checkOneColumn(heading title) error {
	first, frames := l.spelling.comma, l.out.Streams[0].Frames
	if first.line == 0 || l.suffix != noUnit {
		return nil
	}
	names, _ := split(nil, heading.text, ',')
	twoNames := len(filled(names)) == 2 && !isComment(heading.text)

	one := number{digits: 1}.duration(cmp.Or(l.unit, milliseconds))
	counts := len(frames) >= 3 || (len(frames) == 2 && frames[0]/one <= 1)
	climbs := len(frames) >= 8
	for i := 1; i < len(frames) && (counts || climbs); i++ {
		step := frames[i]/one - frames[i-1]/one
		counts, climbs = counts && step == 1, climbs && step > 0
	}
	if twoNames || (!l.spelling.whole && (counts || climbs)) {
		return fmt.Errorf(`line %d: %s is ambiguous: it may be two columns or have a decimal comma; `+
			`use decimal points, or a header such as "frame,frametime"`, first.line, first.text)
	}
	return nil
}

func rises(frames []time.Duration) bool {
	return slices.IsSorted(frames) && frames[0] < frames[1] && frames[len(frames)-2] < frames[len(frames)-1]
}

var (
	camelHump   = regexp.MustCompile(`(\p{Ll})([A-Z])`)
	headingWord = regexp.MustCompile(`[\pL\d'’]+`)
)

// headingUnit finds the unit in a heading such as "Frame time (µs)" or
// "deltaSeconds". A unit after a number, as in "30 s at 60 fps", is part of a
// title. A heading of frame rates is an error.
func headingUnit(heading []byte) (unit, error) {
	words := headingWord.FindAllString(strings.ToLower(camelHump.ReplaceAllString(string(heading), "$1 $2")), -1)
	found, rate, previous := noUnit, false, " "
	for i, word := range words {
		u, afterNumber := unitNamed(word), isDigit(previous[0])
		switch {
		case afterNumber:
		case word == "fps", word == "hz", word == "framerate", word == "rate", u == seconds && previous == "per":
			rate = true
		case u == noUnit, (word == "s" || word == "us" || word == "second") && i < len(words)-1:
		case found != noUnit && found != u:
			return noUnit, fmt.Errorf("the header %s is ambiguous: it names two units", quote(heading))
		default:
			found = u
		}
		previous = word
	}
	if rate && found == noUnit {
		return noUnit, fmt.Errorf("the header %s names frame rates, not frame times; use a log with the milliseconds of each frame", quote(heading))
	}
	return found, nil
}
