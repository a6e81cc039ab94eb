package capture

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// printable replaces whatever could move a terminal's cursor or reorder a line.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return utf8.RuneError
		}
		return r
	}, text)
}

// clip shortens text to about limit bytes, between characters.
func clip(text []byte, limit int) []byte {
	if len(text) <= limit {
		return text
	}
	end := limit
	for end > limit-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}

// cleanName makes a name from a file fit to show and to type.
func cleanName(text []byte) string {
	text = clip(text, maxNameBytes)
	if !utf8.Valid(text) {
		// What a spreadsheet on Windows most often saves. Every byte decodes.
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text)
	}
	return strings.TrimSpace(norm.NFC.String(printable(strings.Trim(string(text), "\x00"+byteOrderMark))))
}

// quote shows a value from a file in a message.
func quote(text []byte) string {
	short := clip(text, 60)
	if len(short) < len(text) {
		return strconv.Quote(string(short) + "…")
	}
	return strconv.Quote(string(text))
}

// key reduces a column's name to what survives retyping: "Frame Time (ms)" and
// "frame_time_ms" are both "frametimems".
func key(name []byte) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(`_-()[]"'`+byteOrderMark, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(string(name)))
}

// isOneOf compares text with ASCII words, in any letter case.
func isOneOf(text []byte, words ...string) bool {
	for _, word := range words {
		if len(text) == len(word) && bytes.EqualFold(text, []byte(word)) {
			return true
		}
	}
	return false
}

// isMissing recognises the ways that tools and spreadsheets write "no value".
func isMissing(cell []byte) bool {
	return len(cell) == 0 || cell[0] == '#' || isOneOf(cell, "NA", "N/A", "NaN", "-NaN", "-NaN(ind)", "null", "none", "-")
}

func isInfinite(cell []byte) bool {
	cell = bytes.TrimLeft(cell, "+-")
	return isOneOf(cell, "inf", "infinity", "∞")
}

// isTotalLabel recognises the label of a row that someone added below the data.
func isTotalLabel(cell []byte) bool {
	return len(cell) > 0 && !isDigit(cell[0]) && isOneOf(bytes.TrimSuffix(cell, []byte(":")),
		"total", "totals", "grand total", "sum", "average", "avg", "mean", "median", "min", "max", "count")
}

func hasDigit(text []byte) bool {
	return bytes.ContainsFunc(text, unicode.IsDigit)
}
