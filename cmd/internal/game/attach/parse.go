package attach

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

const (
	greeting = "stepscope-probe 1 "

	longestLine = 1024
	longestName = 60 // in characters
	longestMark = 120

	week = 7 * 24 * time.Hour
)

// line is one line from a game. Its verb says which of the other fields it has.
type line struct {
	verb  verb
	text  string // a name, a mark, or the word in an about line
	topic string // of an about line
	key   Key
	value float64
	frame frame
}

type verb uint8

const (
	unknownLine verb = iota
	helloLine
	hasLine
	frameLine
	markLine
	lostLine
	aboutLine
	watchLine
	pausedLine
	hiddenLine
	shownLine
	byeLine
)

// frame is what a game says of one frame.
type frame struct {
	real, accumulator, stepCost time.Duration
	steps                       int
}

// parseHello parses a connection's first line.
func parseHello(text string) (line, error) {
	name, ok := strings.CutPrefix(text, greeting)
	if !ok {
		return line{}, fmt.Errorf("its first line was %s; want %q", phrase.Echo(text), greeting+"NAME")
	}
	return line{verb: helloLine, text: cmp.Or(phrase.Printable(name, longestName), "the game")}, nil
}

// parseLine parses any later line. Unknown lines and extra fields are no error,
// so that the protocol can grow.
func parseLine(text string) (line, error) {
	name, rest, _ := strings.Cut(text, " ")
	f := fields{rest: rest}
	var l line
	switch name {
	case "frame":
		l.verb = frameLine
		l.frame.real = time.Duration(f.number("REAL", signedTimeField))
		l.frame.steps = int(f.number("STEPS", countField))
		l.frame.accumulator = time.Duration(f.number("ACCUMULATOR", signedTimeField))
		l.frame.stepCost = max(time.Duration(f.number("STEP_COST", signedTimeField)), 0)
	case "has":
		if key, known := keyNamed(f.next()); known {
			l = line{verb: hasLine, key: key, value: f.number(key.String(), keys[key].field)}
		}
	case "mark":
		l = line{verb: markLine, text: phrase.Printable(rest, longestMark)}
	case "lost":
		l = line{verb: lostLine, value: f.number("N", field{count, 0, 1e15})}
	case "about":
		l = line{verb: aboutLine, topic: f.next()}
		if want, numeric := aboutFields[l.topic]; numeric {
			l.value = f.number(l.topic, want)
		} else {
			l.text = phrase.Printable(f.next(), longestName)
		}
	case "watch":
		l = line{verb: watchLine, value: f.watched()}
		l.text = cmp.Or(phrase.Printable(f.rest, longestMark), "unnamed")
	case "paused":
		l = line{verb: pausedLine, value: f.number("its value", flagField)}
	case "hidden":
		l.verb = hiddenLine
	case "shown":
		l = line{verb: shownLine, value: f.number("TIME", timeField)}
	case "bye":
		l.verb = byeLine
	}
	if f.err != nil {
		return line{}, fmt.Errorf("in %s, %w", phrase.Echo(text), f.err)
	}
	return l, nil
}

// field is the form and the range of a number.
type field struct {
	unit        unit
	least, most float64
}

type unit string

const (
	nanoseconds unit = "whole nanoseconds"
	count       unit = "a whole number"
	decimal     unit = "a decimal"
)

var (
	timeField  = field{nanoseconds, 0, float64(week)}
	countField = field{count, 0, math.MaxInt32}
	flagField  = field{count, 0, 1}
	// A clock may be set back, and a loop that runs `while accumulator > 0` leaves less than nothing.
	signedTimeField = field{nanoseconds, -float64(week), float64(week)}
)

// fields reads a line's fields in order, and keeps the first error.
type fields struct {
	rest string
	err  error
}

func (f *fields) next() (text string) {
	text, f.rest, _ = strings.Cut(f.rest, " ")
	return text
}

func (f *fields) number(name string, want field) float64 {
	text := f.next()
	n, err := strconv.ParseFloat(text, 64)
	if err == nil && n >= want.least && n <= want.most && (want.unit == decimal || n == math.Trunc(n)) {
		return n
	}
	if f.err == nil {
		f.err = fmt.Errorf("%s is %s; want %s from %s to %s",
			name, phrase.Echo(text), want.unit, formatValue(want.least), formatValue(want.most))
	}
	return 0
}

// watched reads any number, and gives NaN for one that is not finite.
func (f *fields) watched() float64 {
	if n, err := strconv.ParseFloat(f.next(), 64); err == nil && !math.IsInf(n, 0) {
		return n
	}
	return math.NaN()
}
