package attach

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/loop"
)

// Key is a setting that a game may have. Its name in the protocol is also its flag's.
type Key uint8

// The keys. Every game has a Step.
const (
	Step Key = iota
	MaxFrame
	MaxAccum
	MaxSteps
	Speed
)

// A value of any key is a float64, which holds 104 days of nanoseconds exactly.
var keys = [...]struct {
	name  string
	field field
	get   func(loop.Config) float64
	set   func(*loop.Config, float64)
}{
	Step: {"step", field{nanoseconds, float64(time.Microsecond), float64(time.Minute)},
		func(c loop.Config) float64 { return float64(c.Step) },
		func(c *loop.Config, v float64) { c.Step = time.Duration(v) }},
	MaxFrame: {"max-frame", timeField,
		func(c loop.Config) float64 { return float64(c.MaxFrame) },
		func(c *loop.Config, v float64) { c.MaxFrame = time.Duration(v) }},
	MaxAccum: {"max-accum", timeField,
		func(c loop.Config) float64 { return float64(c.MaxAccum) },
		func(c *loop.Config, v float64) { c.MaxAccum = time.Duration(v) }},
	MaxSteps: {"max-steps", countField,
		func(c loop.Config) float64 { return float64(c.MaxSteps) },
		func(c *loop.Config, v float64) { c.MaxSteps = int(v) }},
	Speed: {"speed", field{decimal, 0, 1000},
		func(c loop.Config) float64 { return c.Speed },
		func(c *loop.Config, v float64) { c.Speed = v }},
}

// Keys returns every key.
func Keys() []Key { return []Key{Step, MaxFrame, MaxAccum, MaxSteps, Speed} }

// FindKey returns the key that a setting changes, if there is one.
func FindKey(setting string) (Key, bool) {
	if setting == "hz" {
		return Step, true
	}
	return keyNamed(setting)
}

func keyNamed(name string) (Key, bool) {
	i := slices.IndexFunc(Keys(), func(k Key) bool { return k.String() == name })
	return Key(max(i, 0)), i >= 0
}

func (k Key) String() string { return keys[k].name }

// describe returns a value as people read it.
func (k Key) describe(value float64) string {
	switch {
	case value == 0 && k != Speed:
		return "off"
	case keys[k].field.unit == nanoseconds:
		return phrase.Time(time.Duration(value))
	}
	return formatValue(value)
}

func formatValue(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// nearlyEqual allows for a game that keeps its settings in 32-bit floats.
func nearlyEqual(a, b float64) bool { return math.Abs(a-b) <= 1e-5*max(a, b) }
