package probe

import (
	"strconv"
	"strings"
)

// A command is a line from the scope.
type command struct {
	kind    commandKind
	key     int // for setSetting
	value   float64
	refused bool // the value is no number, or is out of range
}

type commandKind uint8

const (
	setSetting commandKind = iota
	setStepCost
	setDrawCost
	stall
)

// load is the range of an injected cost or stall.
var load = key{unit: nano, most: 60}

// parseCommand reports false for a line that needs neither action nor answer.
func parseCommand(line string) (command, bool) {
	fields := append(strings.SplitN(line, " ", 4), "", "")
	verb, name, text := fields[0], fields[1], fields[2]

	var kind commandKind
	switch k := findKey(name); {
	case verb == "stall":
		kind, text = stall, name
	case verb != "set":
		return command{}, false
	case name == "step-cost":
		kind = setStepCost
	case name == "draw-cost":
		kind = setDrawCost
	case k >= 0:
		value, ok := keys[k].parse(text)
		return command{kind: setSetting, key: k, value: value, refused: !ok}, true
	default:
		return command{}, false
	}
	value, ok := load.parse(text)
	return command{kind: kind, value: value}, ok
}

func (k key) parse(text string) (value float64, ok bool) {
	isSpeed := k == keys[speed]
	digits := text
	if isSpeed {
		digits = strings.Replace(text, ".", "", 1)
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || strings.Trim(digits, "0123456789") != "" {
		return 0, false
	}
	if value /= k.unit; value == 0 && k.guard {
		return off, true
	}
	return value, value >= k.least && value <= k.most || value == 0 && isSpeed
}
