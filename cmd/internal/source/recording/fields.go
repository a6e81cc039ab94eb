package recording

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
)

const (
	longestLine = 256
	hashDigits  = 16
	sumDigits   = 8
)

var (
	timesteps = []string{"fixed", "variable"}
	rules     = engine.OwnRules()
)

// timestepsIn returns the words that a version allows for a clock's timestep.
func timestepsIn(version uint64) []string {
	words := slices.Clone(timesteps)
	for _, rule := range rules {
		if versionOf(rule) <= version {
			words = append(words, rule)
		}
	}
	return words
}

// fields reads one line from left to right, and keeps its first fault.
type fields struct {
	rest []byte
	err  error
}

func (f *fields) fail(format string, args ...any) {
	if f.err == nil {
		f.err = fmt.Errorf(format, args...)
	}
}

func (f *fields) refuse(name string, text []byte, want string) {
	f.fail("%s is %s; want %s", name, phrase.Echo(string(text)), want)
}

func (f *fields) next() (text []byte) {
	text, f.rest, _ = bytes.Cut(f.rest, []byte{' '})
	return text
}

// skip moves past the next field only if it is the given word.
func (f *fields) skip(word string) bool {
	ahead := *f
	if string(ahead.next()) != word {
		return false
	}
	*f = ahead
	return true
}

func (f *fields) number(name string, least, most int64) int64 {
	text := f.next()
	n, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil || n < least || n > most {
		f.refuse(name, text, fmt.Sprintf("%d to %d", least, most))
		return least
	}
	return n
}

func (f *fields) seed() uint64 {
	text := f.next()
	n, err := strconv.ParseUint(string(text), 10, 64)
	if err != nil {
		f.refuse("the seed", text, "0 to 18446744073709551615")
	}
	return n
}

func (f *fields) float(name string) float64 {
	text := f.next()
	n, err := strconv.ParseFloat(string(text), 64)
	if err != nil {
		f.refuse(name, text, "a number")
	}
	return n
}

func (f *fields) hex(name string, digits int) uint64 {
	text := f.next()
	n, err := strconv.ParseUint(string(text), 16, 64)
	if err != nil || len(text) != digits {
		f.refuse(name, text, fmt.Sprintf("%d hexadecimal digits", digits))
	}
	return n
}

func (f *fields) choice(name string, choices []string) int {
	text := f.next()
	i := slices.Index(choices, string(text))
	if i < 0 {
		f.refuse(name, text, "one of "+strings.Join(choices, ", "))
	}
	return max(i, 0)
}

func (f *fields) finish() error {
	if len(f.rest) > 0 {
		f.fail("%s is left over", phrase.Echo(string(f.rest)))
	}
	return f.err
}
