package capture

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"
)

// maxListTitles keeps a stray number in a page of text from passing for a list.
const maxListTitles = 12

// listValue strips a line of the quotes and empty cells that a spreadsheet adds.
func listValue(line string) string {
	if startsWithDigit(line) && isDigit(line[len(line)-1]) {
		return line
	}
	return strings.TrimSpace(strings.TrimRight(strings.TrimLeft(line, "\" ;\t|"+byteOrderMark), `" `+separators))
}

// splitList gives each line one cell. A line that lost its closing quote is cut short.
func splitList() splitter {
	var cells [1]string
	return func(line string) ([]string, bool) {
		cells[0] = listValue(line)
		return cells[:], line[0] != '"' || strings.Count(line, `"`) > 1
	}
}

// readList reads one frame time a line, from the current line on.
func readList(in *lines, titles []sighting, c *collector) error {
	heading, err := findHeading(titles, c)
	if err != nil {
		return err
	}
	h := &header{signature: signature{format: formatList, time: "value"}, names: []string{heading.text}, keys: []string{"value"}, named: 1}
	if h.unit, err = headingUnit(heading.text); err != nil {
		return atLine(heading.line, err)
	}
	t := newTable(in, h, c)
	if err := t.readRow(); err != nil {
		return atLine(in.number, err)
	}
	return t.readAll()
}

// findHeading gives the last title that cannot be a damaged value. Those between
// it and the first number count as skipped rows.
func findHeading(titles []sighting, c *collector) (heading sighting, err error) {
	prose := 0
	for _, t := range titles {
		value := listValue(t.text)
		switch unit, _ := headingUnit(value); {
		case isComment(t.text):
			if unit != 0 || heading.line == 0 {
				heading = t
			}
			continue
		case isMissing(value):
			_ = c.skip(skipMissing, t.line)
			continue
		case unit != 0 || !hasDigit(value):
			heading, c.skips = t, nil
		default:
			_ = c.skip(skipText, t.line) // the next check fails first
		}
		if prose++; prose > maxListTitles || settingsArray.MatchString(t.text) {
			return heading, refuseByTitles(titles)
		}
	}
	return heading, nil
}

// readOddLine deals with a line of a list that is not a number.
func (t *table) readOddLine(text string) error {
	if end := strings.IndexAny(text, `": `+separators); end > 0 && isTotalLabel(text[:end]) {
		return t.skip(skipTotal)
	}
	if err := t.out.skipNonNumber(text, t.in.number); err != nil {
		return fmt.Errorf("%w; a file with no known header must have one frame time a line", err)
	}
	if unit, err := headingUnit(text); err != nil || (unit != 0 && unit != cmp.Or(t.unit, time.Millisecond)) {
		return fmt.Errorf("%s starts a list in another unit; keep one list to a file", quote(text))
	}
	return nil
}

// checkList looks for signs that numbers which no known tool wrote are not frame times.
func (t *table) checkList(frames []time.Duration) error {
	name := listValue(t.names[t.timeColumn])
	switch {
	case t.format != formatList:
	case t.separator == 0 && t.mayBeTwoColumns(frames):
		return fmt.Errorf(`line %d: %s is ambiguous: it may be two columns or have a decimal comma; `+
			`use decimal points, or a header such as "frame,frametime"`, t.spelling.first.line, quote(t.spelling.first.text))
	case isOneOf(name, "frame", "index") && rises(frames):
		return fmt.Errorf("the column %s holds frame numbers, not frame times", quote(name))
	default:
		t.out.checkTimestamps(name, frames)
	}
	return nil
}

// mayBeTwoColumns is true of rows such as "1,16" and "2,17", where the comma more
// likely parts a frame number or a timestamp from a frame time.
func (t *table) mayBeTwoColumns(frames []time.Duration) bool {
	if t.spelling.mark != ',' || t.spelling.unit != 0 || strings.HasPrefix(t.streams.all[0].firstRow, `"`) {
		return false
	}
	names, _ := newSplitter(',')(t.names[0])
	one := cmp.Or(t.unit, time.Millisecond)
	counts, climbs := len(frames) >= 3 || (len(frames) == 2 && frames[0]/one <= 1), len(frames) >= 8
	for i := 1; i < len(frames) && (counts || climbs); i++ {
		step := frames[i]/one - frames[i-1]/one
		counts, climbs = counts && step == 1, climbs && step > 0
	}
	return filled(names) == 2 && !isComment(t.names[0]) || !t.spelling.whole && (counts || climbs)
}

var (
	camelHump   = regexp.MustCompile(`(\p{Ll})([A-Z])`)
	headingWord = regexp.MustCompile(`[\pL\d'’\x{FFFD}]+`)
)

// headingUnit finds the unit in a heading such as "Frame time (µs)" or
// "deltaSeconds". A unit after a number, as in "30 s at 60 fps", is part of a
// title. A heading of frame rates is an error.
func headingUnit(heading string) (found time.Duration, err error) {
	words := headingWord.FindAllString(strings.ToLower(camelHump.ReplaceAllString(heading, "$1 $2")), -1)
	rate, previous := false, ""
	for i, word := range words {
		switch unit := unitNamed(word); {
		case startsWithDigit(previous):
		case word == "\uFFFDs": // a µ in some other encoding
			return 0, fmt.Errorf("the unit in the header %s is not UTF-8; save the file as UTF-8", quote(heading))
		case word == "fps", word == "hz", word == "framerate", word == "rate", unit == time.Second && previous == "per":
			rate = true
		case unit == 0, (word == "s" || word == "us" || word == "second") && i < len(words)-1:
		case found != 0 && found != unit:
			return 0, fmt.Errorf("the header %s is ambiguous: it names two units", quote(heading))
		default:
			found = unit
		}
		previous = word
	}
	if rate && found == 0 {
		return 0, fmt.Errorf("the header %s names frame rates, not frame times; use a log with the milliseconds of each frame", quote(heading))
	}
	return found, nil
}
