package history

import (
	"math"
	"strconv"
	"time"
)

// Quantity is what one graph plots of each frame. Times are in milliseconds.
type Quantity uint8

// The quantities.
const (
	// Accumulator is read before the steps. What they leave is under one step
	// even in a spiral, so that would show nothing.
	Accumulator Quantity = iota
	Steps
	Alpha
	FrameTime
	AnimationError
)

// String returns the graph's title.
func (q Quantity) String() string {
	return [...]string{"Accumulator", "Steps per frame", "Alpha", "Frame time", "Animation error"}[q]
}

// Of returns the quantity's value in a frame.
func (q Quantity) Of(r *Record) float64 {
	switch q {
	case Accumulator:
		return ms(r.Filled)
	case Steps:
		return float64(r.Steps)
	case Alpha:
		return r.Alpha
	case FrameTime:
		return ms(r.Real)
	}
	return ms(r.AnimationError)
}

// Format returns a value with its unit: "16.7 ms", "8", "0.25".
func (q Quantity) Format(value float64) string {
	if q == Steps || q == Alpha {
		return strconv.FormatFloat(math.Round(value*100)/100, 'f', -1, 64)
	}
	return FormatTime(time.Duration(math.Round(value * float64(time.Millisecond))))
}

func ms(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
