package code

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
)

// Language is one row of the table. Its loop is loops/NAME.tmpl.
type Language struct {
	Name  string // for --code, and as a probe gives it
	Title string

	comment string // begins one
	declare string // a constant, from its name and value
	name    func(key string) string
	time    func(time.Duration) string
	number  func(float64) string
	unit    string // of a time, where its type does not say
}

var languages = []Language{
	{"go", "Go", "//", "const %s = %s", camelCase, goDuration, plainNumber, ""},
	{"lua", "Lua", "--", "local %s = %s", upperCase, seconds(plainNumber), plainNumber, " in seconds"},
	{"rust", "Rust", "//", "const %s: f64 = %s;", upperCase, seconds(floatNumber), floatNumber, " in seconds"},
	{"c", "C", "//", "static const double %s = %s;", upperCase, seconds(floatNumber), floatNumber, " in seconds"},
	{"js", "JavaScript", "//", "const %s = %s;", upperCase, seconds(plainNumber), plainNumber, " in seconds"},
}

// Languages returns the table.
func Languages() []Language { return slices.Clone(languages) }

// Names returns the languages as a flag's help lists them: "go|lua|...".
func Names() string {
	var names []string
	for _, l := range languages {
		names = append(names, l.Name)
	}
	return strings.Join(names, "|")
}

// Find returns the named language.
func Find(name string) (Language, error) {
	i := slices.IndexFunc(languages, func(l Language) bool { return l.Name == name })
	if i < 0 {
		return Language{}, fmt.Errorf("%s: no loop is written in that language; want %s", phrase.Echo(name), Names())
	}
	return languages[i], nil
}

// Offered returns the language to offer a game: its own, or else C, which most
// game programmers can read.
func Offered(own string) Language {
	l, err := Find(own)
	if err != nil {
		l, _ = Find("c")
	}
	return l
}

func upperCase(key string) string { return strings.ToUpper(strings.ReplaceAll(key, "-", "_")) }

func camelCase(key string) string {
	first, second, found := strings.Cut(key, "-")
	if !found {
		return key
	}
	return first + strings.ToUpper(second[:1]) + second[1:]
}

func plainNumber(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func floatNumber(n float64) string {
	if n == math.Trunc(n) {
		return plainNumber(n) + ".0"
	}
	return plainNumber(n)
}

// wholeRate returns the rate of a period that programmers write as 1 / 60,
// because its decimals do not end. It returns 0 for any other.
func wholeRate(d time.Duration) float64 {
	if rate := engine.Rate(d); rate == math.Trunc(rate) && d%time.Microsecond != 0 {
		return rate
	}
	return 0
}

func seconds(number func(float64) string) func(time.Duration) string {
	return func(d time.Duration) string {
		if rate := wholeRate(d); rate > 0 {
			return number(1) + " / " + number(rate)
		}
		return number(float64(d) / float64(time.Second))
	}
}

func goDuration(d time.Duration) string {
	switch rate := wholeRate(d); {
	case rate > 0:
		return "time.Second / " + plainNumber(rate)
	case d%time.Millisecond == 0:
		return fmt.Sprintf("%d * time.Millisecond", d.Milliseconds())
	}
	return fmt.Sprintf("%d * time.Nanosecond", d.Nanoseconds())
}
