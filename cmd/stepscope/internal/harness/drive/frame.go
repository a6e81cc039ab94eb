//go:build linux

package drive

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// Frame is a row of the CSV.
type Frame struct {
	Number, Steps, Backlog, MaxSteps int
	Time, Real, Accumulator, Dropped time.Duration
	Step, MaxFrame, MaxAccum         time.Duration
	StepCost, Stall                  time.Duration
	Alpha                            float64
	Edited                           bool
}

// ParseFrame reads a row under a header. Every cell must be a finite number.
func ParseFrame(header, row string) (Frame, error) {
	names, cells := strings.Split(header, ","), strings.Split(row, ",")
	if len(cells) != len(names) {
		return Frame{}, fmt.Errorf("the row %q does not fit the header %q", row, header)
	}
	values := make(map[string]float64, len(names))
	for i, name := range names {
		if name == "mark" || name == "language" { // which are text
			continue
		}
		value, err := strconv.ParseFloat(cells[i], 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return Frame{}, fmt.Errorf("%s is %q in the row %q", name, cells[i], row)
		}
		values[name] = value
	}

	var err error
	number := func(name string) float64 {
		value, ok := values[name]
		if !ok {
			err = fmt.Errorf("the header %q has no %s", header, name)
		}
		return value
	}
	ms := func(name string) time.Duration { return time.Duration(math.Round(number(name+"_ms") * 1e6)) }
	frame := Frame{
		Number: int(number("frame")), Steps: int(number("steps")), Backlog: int(number("backlog")), MaxSteps: int(number("max_steps")),
		Time: ms("time"), Real: ms("real"), Accumulator: ms("accumulator"), Dropped: ms("dropped"),
		Step: ms("step"), MaxFrame: ms("max_frame"), MaxAccum: ms("max_accum"),
		StepCost: ms("step_cost"), Stall: ms("stall"),
		Alpha: number("alpha"), Edited: number("edited") != 0,
	}
	return frame, err
}
