package capture

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// A sighting is a value that a later message may need to point at.
type sighting struct {
	line int
	text string
}

// spelling watches how a column's numbers are written. One value cannot show
// whether 1,004 is a second or a millisecond, or whether 16.6 has lost its
// last digits, but the column can.
type spelling struct {
	mark      byte     // the decimal mark, once a value has one
	first     sighting // that value
	proven    bool     // some value's mark cannot be a thousands separator
	whole     bool     // some value has no mark
	elsewhere byte     // the decimal mark of other columns, if known

	unit     time.Duration // the last that a value carried
	count    int
	decimals int // of every value so far, or -1 if they vary
}

func (s *spelling) see(n number, text string, line int) error {
	switch {
	case n.mark == 0:
		s.whole = true
	case s.mark == 0:
		s.mark, s.first = n.mark, sighting{line, text}
	case s.mark != n.mark:
		return fmt.Errorf("%s is ambiguous beside %s on line %d; use one decimal mark and no thousands separators",
			quote(text), quote(s.first.text), s.first.line)
	}
	s.unit = cmp.Or(n.unit, s.unit)
	s.proven = s.proven || (n.mark != 0 && !n.doubtful)
	if s.count++; s.count == 1 {
		s.decimals = n.decimals
	} else if s.decimals != n.decimals {
		s.decimals = -1
	}
	return nil
}

// learnFrom takes the decimal mark from the other cells of one of the first rows.
func (s *spelling) learnFrom(cells []string) {
	for i := 0; i < len(cells) && s.elsewhere == 0 && s.count < 100; i++ {
		if n, ok := parseNumber(cell(cells, i)); ok && !n.doubtful {
			s.elsewhere = n.mark
		}
	}
}

// settle judges a column such as 17, 17, 1,004: whole numbers, and marks that
// all have three digits after them. With no whole numbers the marks must be
// decimal, or no frame would be under a second.
func (s *spelling) settle(c *collector) error {
	switch {
	case s.mark == 0 || s.proven || !s.whole || s.elsewhere == s.mark:
		return nil
	case s.mark == '.' && s.elsewhere == 0:
		c.warnf("line %d: the point in %s was read as a decimal point, not a thousands separator", s.first.line, quote(s.first.text))
		return nil
	}
	return fmt.Errorf("line %d: %s is ambiguous: its %q may mark decimals or thousands; use decimal points and no thousands separators",
		s.first.line, quote(s.first.text), s.mark)
}

// cutShort judges a value that the end of the file follows directly. Only a
// column with a fixed number of decimals can tell; otherwise it warns.
func (s *spelling) cutShort(text string, unit time.Duration, line int, c *collector) bool {
	n, ok := parseNumber(text)
	// A few values with one decimal could have been typed, and the last be round.
	fixedFormat := (s.decimals >= 2 && s.count >= 2) || (s.decimals == 1 && s.count >= 10)
	switch {
	case !ok:
		return text == "" || startsWithDigit(text)
	case strings.HasSuffix(text, ".") || strings.HasSuffix(text, ","):
		return true
	case n.unit == 0 && s.unit != 0 && s.unit != cmp.Or(unit, time.Millisecond): // it has lost its unit
		return true
	case n.unit == 0 && !fixedFormat:
		c.warnf("line %d: %s was kept, but it has no line end and so may be cut short", line, quote(text))
	}
	return n.unit == 0 && fixedFormat && n.decimals < s.decimals
}
