package main

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/stepscope/stepscope/cmd/internal/cli"
)

const proseWidth = 96

// quoteUnprintable quotes a user's text if it could move the cursor.
func quoteUnprintable(text string) string {
	if !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}

func printProse(w io.Writer, prose string) error {
	_, err := fmt.Fprintln(w, prose)
	return cli.Failed(err)
}

// wrap breaks lines at spaces, without the padding that a table's cell would need.
func wrap(prose string, width int) string {
	lines := strings.Split(text.WrapSoft(prose, width), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}

var plainWord = regexp.MustCompile(`^[\pL\pN_@%+=:,./-]+$`)

// shellWord quotes an argument so that it can be pasted, and cannot move the cursor.
func shellWord(arg string) string {
	switch {
	case plainWord.MatchString(arg):
		return arg
	case quoteUnprintable(arg) == arg:
		return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	escaped := strconv.Quote(arg)
	return "$'" + strings.ReplaceAll(escaped[1:len(escaped)-1], "'", `\'`) + "'"
}
