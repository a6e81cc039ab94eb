package phrase

import (
	"strings"
	"unicode"
)

// Printable returns a game's text cut to so many characters, with nothing in it that a
// terminal would obey.
func Printable(text string, most int) string {
	runes := []rune(strings.TrimSpace(text))
	for i, r := range runes {
		if !unicode.IsGraphic(r) {
			runes[i] = unicode.ReplacementChar
		}
	}
	if len(runes) > most {
		return string(runes[:most-3]) + "..."
	}
	return string(runes)
}
