package capture

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// unitNamed looks up a word in lower case. It gives 0 for one that is no unit.
func unitNamed(word string) time.Duration {
	switch word {
	case "ns", "nsec", "nanos", "nanosecond", "nanoseconds":
		return time.Nanosecond
	case "us", "µs", "μs", "usec", "micros", "microsecond", "microseconds":
		return time.Microsecond
	case "ms", "msec", "msecs", "millis", "millisecond", "milliseconds":
		return time.Millisecond
	case "s", "sec", "secs", "second", "seconds":
		return time.Second
	}
	return 0
}

// A number is a value and how it was written.
type number struct {
	value    float64
	unit     time.Duration // or 0
	mark     byte          // the decimal mark that the spelling shows: '.', ',' or 0
	decimals int           // digits after the mark
	doubtful bool          // like 1,004, where the mark could also part thousands
}

// grouped matches the thousands of "1,004.5", "1.000.000" or "1 004", then any decimals.
var grouped = regexp.MustCompile(`^([-+]?[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+|(?:[\pZ'’]\d{3})+))([.,]\d*)?$`)

// parseNumber reads "16.7", "16,7", "1.67e1", "1,004.5", "1 004,5" or "16.7 ms".
func parseNumber(text string) (n number, ok bool) {
	if text != "" && !isDigit(text[len(text)-1]) {
		digits := strings.TrimRightFunc(text, unicode.IsLetter)
		if n.unit = unitNamed(strings.ToLower(text[len(digits):])); n.unit == 0 && digits != text {
			return n, false
		}
		text = strings.TrimSpace(digits)
	}
	if text == "" || text[0] == ',' { // ",5" is more likely an empty cell and a 5 than a half
		return n, false
	}
	plain, comma := text, strings.IndexByte(text, ',')
	if comma >= 0 {
		plain = text[:comma] + "." + text[comma+1:]
	}
	value, err := strconv.ParseFloat(plain, 64)
	if err != nil && !math.IsInf(value, 0) {
		return n.ungroup(text)
	}
	n.value = value
	if i := max(strings.IndexByte(text, '.'), comma); i >= 0 {
		n.mark, n.decimals = text[i], countDigits(text[i+1:])
		n.doubtful = n.decimals == 3 && len(text) == i+4 && math.Abs(value) >= 1 && math.Abs(value) < 1000
	}
	return n, true
}

func (n number) ungroup(text string) (_ number, ok bool) {
	parts := grouped.FindStringSubmatch(text)
	if parts == nil || parts[2] != "" && strings.Contains(parts[1], parts[2][:1]) {
		return n, false
	}
	whole := strings.FieldsFunc(parts[1], func(r rune) bool { return !strings.ContainsRune("-0123456789", r) })
	plain, ok := parseNumber(strings.Join(whole, "") + parts[2])
	if plain.unit = n.unit; strings.Contains(parts[1], ",") {
		plain.mark = '.'
	} else if strings.Contains(parts[1], ".") {
		plain.mark = ','
	}
	return plain, ok
}

// duration gives the number to the nearest nanosecond, in its own unit, else in
// unit, else in milliseconds. It saturates. A float64 holds a week to an eighth
// of a nanosecond, and Nextafter makes a half round up however it was stored.
func (n number) duration(unit time.Duration) time.Duration {
	const most = 1 << 62
	ns := n.value * float64(cmp.Or(n.unit, unit, time.Millisecond))
	return time.Duration(min(max(math.Round(math.Nextafter(ns, 2*ns)), -most), most))
}

// parseCount reads a whole number such as a process ID, however a spreadsheet has dressed it.
func parseCount(text string) (count int64, ok bool) {
	n, ok := parseNumber(text)
	if n.doubtful {
		n.value *= 1000
	}
	return int64(n.duration(time.Nanosecond)), ok && n.value >= 0 && n.unit == 0
}

func isNumber(text string) bool {
	_, ok := parseNumber(text)
	return ok
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func startsWithDigit(text string) bool { return text != "" && isDigit(text[0]) }

func countDigits(text string) (n int) {
	for startsWithDigit(text[n:]) {
		n++
	}
	return n
}
