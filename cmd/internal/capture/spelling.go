package capture

import (
	"fmt"
	"slices"
	"time"
)

// A sighting is a value that a later message may need to point at.
type sighting struct {
	line int
	text string // quoted
}

func (s *sighting) keepFirst(line int, text []byte) {
	if s.line == 0 {
		*s = sighting{line, quote(text)}
	}
}

// spelling watches how a column's numbers are written. One value cannot show
// whether 1,004 is a second or a millisecond, or whether 16.6 has lost its
// last digits, but the column can.
type spelling struct {
	point, comma sighting // the first value with each decimal mark
	proven       bool     // some value's mark cannot be a thousands separator
	whole        bool     // some value has no mark
	elsewhere    byte     // the decimal mark of other columns, if known

	count    int
	decimals int // of every value so far, or -1 if they vary
}

func (s *spelling) see(n number, text []byte, line int) error {
	switch n.mark {
	case '.':
		s.point.keepFirst(line, text)
	case ',':
		s.comma.keepFirst(line, text)
	default:
		s.whole = true
	}
	if s.point.line != 0 && s.comma.line != 0 {
		other := s.point
		if n.mark == '.' {
			other = s.comma
		}
		return fmt.Errorf("%s is ambiguous beside %s on line %d; use one decimal mark and no thousands separators",
			quote(text), other.text, other.line)
	}
	s.proven = s.proven || (n.mark != 0 && !n.doubtful)
	if s.count == 0 {
		s.decimals = n.decimals
	} else if s.decimals != n.decimals {
		s.decimals = -1
	}
	s.count++
	return nil
}

// learnFrom takes the decimal mark from the other cells of a row.
func (s *spelling) learnFrom(cells [][]byte) {
	for _, cell := range cells {
		if n, ok := parseNumber(cell); ok && n.mark != 0 && !n.doubtful {
			s.elsewhere = n.mark
			return
		}
	}
}

// settle judges a column such as 17, 17, 1,004: whole numbers, and marks that
// all have three digits after them. With no whole numbers the marks must be
// decimal, or no frame would be under a second.
func (s *spelling) settle(c *collector) error {
	mark, first := byte('.'), s.point
	if s.comma.line != 0 {
		mark, first = ',', s.comma
	}
	switch {
	case first.line == 0 || s.proven || !s.whole || s.elsewhere == mark:
		return nil
	case mark == '.' && s.elsewhere == 0:
		c.warnf("line %d: the point in %s was read as a decimal point, not a thousands separator", first.line, first.text)
		return nil
	}
	return fmt.Errorf("line %d: %s is ambiguous: its %q may mark decimals or thousands; use decimal points and no thousands separators",
		first.line, first.text, mark)
}

// cutShort judges a value that the end of the file follows directly. Only a
// column with a fixed number of decimals can tell; otherwise it warns.
func (s *spelling) cutShort(text []byte, line int, c *collector) bool {
	n, ok := parseNumber(text)
	if !ok {
		return hasDigit(text)
	}
	// A few values with one decimal could have been typed, and the last be round.
	fixedFormat := (s.decimals >= 2 && s.count >= 2) || (s.decimals == 1 && s.count >= 10)
	last := text[len(text)-1]
	switch {
	case last == '.' || last == ',':
		return true
	case n.unit != noUnit:
	case fixedFormat && n.decimals < s.decimals:
		return true
	case !fixedFormat:
		c.warnf("line %d: %s was kept, but it has no line end and so may be cut short", line, quote(text))
	}
	return false
}

// checkScale catches times in another unit, in a file that does not name one.
func checkScale(c *collector) error {
	if c.frames == 0 {
		return nil
	}
	frames := c.Streams[0].Frames
	sample := slices.Sorted(slices.Values(frames[:min(len(frames), 1001)]))
	const fix = `name the unit in the header, as in "frametime (s)", "(ms)" or "(us)"`
	switch typical := sample[len(sample)/2]; {
	case typical > 0 && typical < 100*time.Microsecond:
		return fmt.Errorf("the unit is ambiguous: a typical value is %g, which looks like seconds, not milliseconds; %s",
			float64(typical)/1e6, fix)
	case typical >= 2*time.Second:
		c.warnf("the values were read as milliseconds, which makes a typical frame %v; if that is wrong, %s", typical, fix)
	}
	return nil
}
