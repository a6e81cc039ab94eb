package capture

import (
	"bytes"
	"math"
	"math/bits"
	"time"
)

// A unit is a power of ten of nanoseconds, plus one so that zero is no unit.
type unit int

const (
	noUnit       unit = 0
	nanoseconds  unit = 1
	microseconds unit = 4
	milliseconds unit = 7
	seconds      unit = 10
)

// unitNamed looks up a word in lower case.
func unitNamed(word string) unit {
	switch word {
	case "ns", "nsec", "nanos", "nanosecond", "nanoseconds":
		return nanoseconds
	case "us", "µs", "μs", "usec", "micros", "microsecond", "microseconds":
		return microseconds
	case "ms", "msec", "msecs", "millis", "millisecond", "milliseconds":
		return milliseconds
	case "s", "sec", "secs", "second", "seconds":
		return seconds
	}
	return noUnit
}

// A number is a decimal, digits × 10^exponent, and how it was written. Floats
// would not give exact nanoseconds.
type number struct {
	digits   uint64 // the first 19, which is four more than a week has in ns
	exponent int
	negative bool
	unit     unit

	mark     byte // the decimal mark that the spelling shows: '.', ',' or 0
	decimals int  // digits after the mark
	doubtful bool // like 1,004, where the mark could also part thousands
}

// parseNumber reads "16.7", "16,7", "1.67e1", "1,004.5", "1 004,5" or "16.7 ms".
func parseNumber(text []byte) (n number, ok bool) {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		n.negative, text = text[0] == '-', text[1:]
	}
	whole, text := n.scanWhole(text)
	if len(text) > 0 && (text[0] == '.' || text[0] == ',') {
		// ",5" is more likely an empty cell and a 5 than a half.
		if (n.mark != 0 && n.mark != text[0]) || (whole == 0 && text[0] == ',') {
			return n, false
		}
		leads := n.mark == 0 && whole <= 3 && n.digits > 0
		n.mark = text[0]
		n.decimals = n.scanDigits(text[1:])
		n.exponent -= n.decimals
		n.doubtful = leads && n.decimals == 3
		text = text[1+n.decimals:]
	}
	if whole+n.decimals == 0 {
		return n, false
	}
	n.negative = n.negative && n.digits > 0
	if text = n.scanExponent(text); len(text) == 0 {
		return n, true
	}
	text = bytes.TrimSpace(text)
	if n.unit = unitNamed(string(text)); n.unit == noUnit {
		n.unit = unitNamed(string(bytes.ToLower(text)))
	}
	return n, n.unit != noUnit
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func countDigits(text []byte) int {
	for i, b := range text {
		if !isDigit(b) {
			return i
		}
	}
	return len(text)
}

func (n *number) scanDigits(text []byte) int {
	for i, b := range text {
		switch {
		case !isDigit(b):
			return i
		case n.digits < 1e18:
			n.digits = n.digits*10 + uint64(b-'0')
		default:
			n.exponent++
		}
	}
	return len(text)
}

// scanWhole reads the digits before the decimal mark, through any thousands
// separators. A point or comma is one only if another point or comma follows.
func (n *number) scanWhole(text []byte) (count int, rest []byte) {
	count = n.scanDigits(text)
	text = text[count:]
	if count > 3 || n.digits == 0 || len(text) < 4 {
		return count, text
	}
	separator := text[:1]
	switch text[0] {
	case '.', ',':
		if len(text) == 4 || (text[4] != '.' && text[4] != ',') || countDigits(text[1:]) != 3 {
			return count, text
		}
		n.mark = otherMark(text[0])
	case ' ', '\'':
	default:
		separator = text[:len(text)-len(bytes.TrimLeft(text, "\u00a0\u2009\u202f’"))]
	}
	for {
		group, ok := bytes.CutPrefix(text, separator)
		if !ok || countDigits(group) != 3 {
			return count, text
		}
		count += n.scanDigits(group)
		text = group[3:]
	}
}

func otherMark(mark byte) byte {
	if mark == '.' {
		return ','
	}
	return '.'
}

func (n *number) scanExponent(text []byte) (rest []byte) {
	if len(text) < 2 || (text[0] != 'e' && text[0] != 'E') {
		return text
	}
	rest, sign := text[1:], 1
	if rest[0] == '-' {
		sign = -1
	}
	if rest[0] == '-' || rest[0] == '+' {
		rest = rest[1:]
	}
	count, power := countDigits(rest), 0
	if count == 0 {
		return text
	}
	for _, b := range rest[:count] {
		power = min(power*10+int(b-'0'), 10*maxLineBytes)
	}
	n.exponent += sign * power
	n.doubtful = false
	return rest[count:]
}

var powersOfTen = [...]uint64{
	1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9,
	1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
}

// duration gives the number's size to the nearest nanosecond, in its own unit
// or else in u. It saturates.
func (n number) duration(u unit) time.Duration {
	if n.unit != noUnit {
		u = n.unit
	}
	power := n.exponent + int(u-nanoseconds)
	switch {
	case n.digits == 0 || -power >= len(powersOfTen):
		return 0
	case power >= len(powersOfTen):
		return math.MaxInt64
	case power < 0:
		divisor := powersOfTen[-power]
		return time.Duration((n.digits + divisor/2) / divisor)
	}
	high, low := bits.Mul64(n.digits, powersOfTen[power])
	if high > 0 || low > math.MaxInt64 {
		return math.MaxInt64
	}
	return time.Duration(low)
}

// parseCount reads a whole number such as a process ID, however a spreadsheet
// has dressed it.
func parseCount(text []byte) (count int64, ok bool) {
	n, ok := parseNumber(text)
	if n.doubtful {
		n.exponent += 3
	}
	return int64(n.duration(nanoseconds)), ok && !n.negative && n.unit == noUnit
}
