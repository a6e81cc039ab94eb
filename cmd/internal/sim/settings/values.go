package settings

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

// The constructors here make a Value from a pointer into the options.

func field[T comparable](arg string, at func(*Options) *T, format func(T) string, parse func(string) (T, error)) Value {
	return Value{
		Arg: arg,
		Get: func(o *Options) string { return format(*at(o)) },
		Set: func(o *Options, text string) error {
			value, err := parse(strings.TrimSpace(text))
			if err == nil {
				*at(o) = value
			}
			return err
		},
	}
}

func toggle(at func(*Options) *bool) Value { return field("", at, strconv.FormatBool, parseSwitch) }

func word(arg string, at func(*Options) *string) Value {
	return Value{
		Arg: arg,
		Get: func(o *Options) string { return *at(o) },
		Set: func(o *Options, text string) error {
			if text == "" {
				return refuse("empty", "a "+strings.ToLower(arg))
			}
			*at(o) = text
			return nil
		},
	}
}

// span is a valid range. With a word for zero, that word and 0 are valid too.
type span[T time.Duration | float64 | int | int64] struct {
	least, most T
	zero        string
}

func (s span[T]) value(arg, kind string, at func(*Options) *T, format func(T) string, parse func(string, T, T, string) (T, error)) Value {
	want := fmt.Sprintf("%s from %s to %s", kind, format(s.least), format(s.most))
	if s.zero != "" {
		want += ", or " + s.zero
	}
	v := field(arg, at, func(n T) string {
		if n == 0 && s.zero != "" {
			return s.zero
		}
		return format(n)
	}, func(text string) (T, error) {
		if s.zero != "" {
			if _, err := parse(text, 0, 0, want); err == nil || strings.EqualFold(text, s.zero) {
				return 0, nil
			}
		}
		return parse(text, s.least, s.most, want)
	})
	v.Slider.Position = func(o *Options) float64 { return float64(*at(o)) }
	return v
}

func number(s span[float64], at func(*Options) *float64) Value {
	return s.value("N", "a number", at, formatNumber, parseNumber)
}

func whole[T int | int64](s span[T], at func(*Options) *T) Value {
	format := func(n T) string { return strconv.FormatInt(int64(n), 10) }
	v := s.value("N", "a whole number", at, format, func(text string, least, most T, want string) (T, error) {
		n, err := parseWhole(text, float64(least), float64(most), want)
		return T(n), err
	})
	v.Slider.Whole = true
	return v
}

// duration's slider runs in milliseconds.
func duration(s span[time.Duration], at func(*Options) *time.Duration) Value {
	v := s.value("D", "a duration", at, FormatDuration, parseDuration)
	v.Slider.Unit = "ms"
	v.Slider.Position = func(o *Options) float64 { return rig.Ms(*at(o)) }
	return v
}

// choice's get returns an index into choices, or -1 for the fallback name.
func choice(choices []Choice, fallback string, get func(*Options) int, set func(*Options, int)) Value {
	names := make([]string, len(choices))
	for i, c := range choices {
		names[i] = c.Name
	}
	arg := "NAME"
	if len(names) <= 3 {
		arg = strings.Join(names, "|")
	}
	return Value{
		Arg:     arg,
		Choices: choices,
		Get: func(o *Options) string {
			if i := get(o); i >= 0 {
				return names[i]
			}
			return fallback
		},
		Set: func(o *Options, text string) error {
			text = strings.ToLower(strings.TrimSpace(text))
			i := slices.Index(names, text)
			if i < 0 {
				return refuse("no such choice (the nearest is "+phrase.Nearest(text, names)+")", "one of "+strings.Join(names, ", "))
			}
			set(o, i)
			return nil
		},
	}
}

func enum[T ~uint8](at func(*Options) *T, choices ...Choice) Value {
	return choice(choices, "", func(o *Options) int { return int(*at(o)) }, func(o *Options, i int) { *at(o) = T(i) })
}

func (v Value) dragged(least, most float64) Value {
	v.Slider.Min, v.Slider.Max = least, most
	return v
}

func (v Value) switchable(on string) Value {
	v.On = on
	return v
}
