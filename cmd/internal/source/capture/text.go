package capture

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// crashPadding is what a crash may fill the end of a file with.
const crashPadding = "\x00\x1a"

// clip shortens text to at most limit bytes, between characters.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "")
}

// cleanName makes a name from a file fit to show and to type. It replaces
// whatever could move a terminal's cursor or reorder a line.
func cleanName(name string) string {
	return strings.TrimSpace(norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return utf8.RuneError
		}
		return r
	}, strings.Trim(clip(name, maxNameBytes), "\x00"+byteOrderMark))))
}

// quote shows a value from a file in a message.
func quote(text string) string {
	if short := clip(text, 60); short != text {
		text = short + "…"
	}
	return strconv.Quote(text)
}

// key reduces a column's name to what survives retyping: "Frame Time (ms)" and
// "frame_time_ms" are both "frametimems".
func key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(`_-()[]"'`+byteOrderMark, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(name))
}

// isOneOf compares text with ASCII words, in any letter case.
func isOneOf(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return len(text) == len(word) && strings.EqualFold(text, word) })
}

// isMissing recognises the ways that tools and spreadsheets write "no value".
func isMissing(text string) bool {
	return text == "" || text[0] == '#' || isOneOf(text, "NA", "N/A", "NaN", "-NaN", "-NaN(ind)", "null", "none", "-")
}

func isInfinite(text string) bool {
	return isOneOf(strings.TrimLeft(text, "+-"), "inf", "infinity", "∞")
}

// isTotalLabel recognises the label of a row that someone added below the data.
func isTotalLabel(text string) bool {
	return !startsWithDigit(text) && isOneOf(strings.TrimSuffix(text, ":"),
		"total", "totals", "grand total", "sum", "average", "avg", "mean", "median", "min", "max", "count")
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }
