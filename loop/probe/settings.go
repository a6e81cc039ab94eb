package probe

import (
	"math"
	"strconv"
	"time"

	"github.com/stepscope/stepscope/loop"
)

// The indices of keys.
const (
	step = iota
	maxFrame
	maxAccum
	maxSteps
	speed
)

const (
	off  = 1e9 // seconds or steps: a guard that is never reached
	week = float64(7 * 24 * time.Hour / time.Second)
)

// A key says what the scope may send for a setting or a load. Values are held
// in seconds, steps or times real speed.
type key struct {
	name        string
	unit        float64 // on the wire, 1 is written as this
	least, most float64
	guard       bool // 0 on the wire is off
}

var keys = [...]key{
	step:     {name: "step", unit: nano, least: loop.ShortestStep.Seconds(), most: loop.LongestStep.Seconds()},
	maxFrame: {name: "max-frame", unit: nano, most: week, guard: true},
	maxAccum: {name: "max-accum", unit: nano, most: week, guard: true},
	maxSteps: {name: "max-steps", unit: 1, most: off, guard: true},
	speed:    {name: "speed", unit: 1, least: loop.MinSpeed, most: loop.MaxSpeed},
}

// findKey returns the index of a key, or -1.
func findKey(name string) int {
	for k := range keys {
		if keys[k].name == name {
			return k
		}
	}
	return -1
}

// toWire returns a value as the scope is told it.
func toWire(k int, value float64) float64 {
	switch {
	case math.IsNaN(value) || math.Abs(value) >= off || value == 0:
		return 0
	case k == speed:
		return math.Round(value*nano) / nano
	}
	return math.Round(value * keys[k].unit)
}

type setting struct {
	known    bool
	value    float64 // as the scope was last told
	passed   float64 // to the last Tune
	returned float64 // by the last Tune
}

func (p *probe) tune(name string, value float64) float64 {
	k := findKey(name)
	if k < 0 {
		return value
	}
	s := &p.settings[k]
	// A game that stores an edit passes it back, perhaps through a float32.
	echo := s.returned != s.passed && float32(value) == float32(s.returned)
	if !s.known || value != s.passed && !echo {
		p.change(k, value)
	}
	s.passed, s.returned = value, s.value
	return s.value
}

// change takes a value from the game.
func (p *probe) change(k int, value float64) {
	s := &p.settings[k]
	news := !s.known || toWire(k, value) != toWire(k, s.value)
	s.known, s.value = true, value
	if news {
		p.has(k)
		if k == speed {
			p.resumeSpeed = 0
		}
	}
}

// takeBackUnusedEdits keeps the scope's view true when the game did not call
// Tune in this frame, and so ran on the old value.
func (p *probe) takeBackUnusedEdits() {
	for k, s := range p.settings {
		if s.value != s.returned {
			p.change(k, s.returned)
		}
	}
}

// applyEdits answers every edit, even a refused one.
func (p *probe) applyEdits() {
	for _, edit := range p.edits {
		s := &p.settings[edit.key]
		if !s.known {
			continue
		}
		if !edit.refused {
			if edit.key == speed && edit.value != s.value {
				if p.resumeSpeed = 0; edit.value == 0 {
					p.resumeSpeed = s.value
				}
			}
			s.value = edit.value
		}
		p.has(edit.key)
	}
	p.edits = p.edits[:0]
}

func (p *probe) has(k int) {
	if p.conn == nil {
		return
	}
	line := append(append(append(p.line, "has "...), keys[k].name...), ' ')
	line = strconv.AppendFloat(line, toWire(k, p.settings[k].value), 'f', -1, 64)
	p.conn.queue(append(line, '\n'))
}
