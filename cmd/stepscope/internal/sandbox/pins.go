package sandbox

import (
	"fmt"
	"slices"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

// mostPins is a limit because each is one more run to make and to draw.
const mostPins = 6

// pin is settings that the user keeps as a row.
type pin struct {
	number   int // from 1
	settings rig.Settings
}

// Pin keeps the present rule, step and guards as a row of every comparison.
func (s *Sandbox) Pin() {
	c, present := &s.comparison, rig.Defaults().WithLoopOf(s.withOwnLoop(s.Settings()))
	if i := slices.IndexFunc(c.pins, func(p pin) bool { return p.settings == present }); i >= 0 {
		s.tell(Plain, fmt.Sprintf("These settings are pin %d already. Change them to see the difference.", c.pins[i].number))
		return
	}
	if len(c.pins) == mostPins {
		s.tell(Bad, fmt.Sprintf("There can be %d pins. Unpin one first.", mostPins))
		return
	}
	number := 1
	for slices.Contains(s.Pins(), number) {
		number++
	}
	c.pins, c.stale = append(c.pins, pin{number, present}), true
}

// Pins returns the pins' numbers.
func (s *Sandbox) Pins() (numbers []int) {
	for _, p := range s.comparison.pins {
		numbers = append(numbers, p.number)
	}
	return numbers
}

// Unpin takes a pin's row out.
func (s *Sandbox) Unpin(number int) {
	c := &s.comparison
	c.pins, c.stale = slices.DeleteFunc(c.pins, func(p pin) bool { return p.number == number }), true
}
