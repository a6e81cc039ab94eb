package ui

import (
	"math"
	"strconv"
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

// Time returns a duration as text.
func Time(d time.Duration) string { return history.FormatTime(d) }

// Millis is Time for a number of milliseconds.
func Millis(ms float64) string { return Time(time.Duration(ms * float64(time.Millisecond))) }

// Figure returns a number with up to two decimals, and fewer the larger it is.
func Figure(n float64) string {
	scale := 100.0
	switch size := math.Abs(n); {
	case size >= 100:
		scale = 1
	case size >= 10:
		scale = 10
	}
	if n = math.Round(n*scale) / scale; n == 0 {
		return "0" // and not -0
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}
