// Package phrase puts a user's text, paths, times and counts into messages, so
// that each reads the same wherever it appears.
package phrase

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/stepscope/stepscope/loop/history"
)

const longestEcho = 60

// Echo returns a user's text fit to stand in a message: short, and quoted if
// it holds anything that would mislead or move the cursor.
func Echo(text string) string {
	if len(text) > longestEcho {
		text = strings.ToValidUTF8(text[:longestEcho], "") + "..."
	}
	if text == "" || !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}

// Path is [Echo] for a file's name, whose end must not be cut off.
func Path(path string) string {
	if quoted := strconv.Quote(path); path == "" || quoted != `"`+strings.ReplaceAll(path, `\`, `\\`)+`"` {
		return quoted
	}
	return path
}

// Sanitize returns a game's text with nothing in it that a terminal would obey.
func Sanitize(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case !unicode.IsGraphic(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Printable is [Sanitize] for a name or a label, which is trimmed and cut to so many characters.
func Printable(text string, most int) string {
	runes := []rune(Sanitize(strings.TrimSpace(text)))
	if len(runes) > most {
		return string(runes[:most-3]) + "..."
	}
	return string(runes)
}

// FileError names the file that an error is about, once, and leaves out the
// system call that met it.
func FileError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", Path(path), err)
}

// Nearest returns the choice that is spelled most like text.
func Nearest(text string, choices []string) string {
	text = text[:min(len(text), longestEcho)]
	return slices.MinFunc(choices, func(a, b string) int {
		return levenshtein.ComputeDistance(text, a) - levenshtein.ComputeDistance(text, b)
	})
}

// Capital begins a sentence with text that starts with a word of ours.
func Capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// Count returns "1 step" or "8 steps", for a noun whose plural adds an s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Time returns a duration as people read it: "16.7 ms", "4.93 s".
func Time(d time.Duration) string { return history.FormatTime(d) }

// Ms is [Time] for a number of milliseconds.
func Ms(ms float64) string { return Time(time.Duration(math.Round(ms * float64(time.Millisecond)))) }

// Worst says how a run went, given its worst verdict. Where the words differ
// from the verdict's name, which is what --expect takes, they end with that.
func Worst(v history.Verdict) string {
	switch v {
	case history.KeepingUp:
		return "Kept up"
	case history.CatchingUp:
		return "Had to catch up (catching-up)"
	case history.GuardHolding:
		return "Needed a guard (guard-holding)"
	case history.BacklogGrowing:
		return "Fell behind (backlog-growing)"
	}
	return "Went into a spiral"
}

// Percent returns a share of 1 as "83.3%".
func Percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// Rate returns how often a step comes: "60 Hz", "59.94 Hz".
func Rate(step time.Duration) string { return fmt.Sprintf("%.5g Hz", 1/step.Seconds()) }
