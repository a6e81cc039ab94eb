package history

import (
	"math"
	"strconv"
	"time"
)

// FormatTime returns a time as every part of Stepscope shows it, to about three
// figures: "0.12 ms", "16.7 ms", "250 ms", "4.93 s".
func FormatTime(d time.Duration) string {
	n, unit := float64(d)/float64(time.Millisecond), " ms"
	if math.Abs(n) >= 999.5 {
		n, unit = d.Seconds(), " s"
	}
	scale := 100.0
	switch size := math.Abs(n); {
	case size >= 100:
		scale = 1
	case size >= 10:
		scale = 10
	}
	if n = math.Round(n*scale) / scale; n == 0 {
		return "0" + unit // and not -0
	}
	return strconv.FormatFloat(n, 'f', -1, 64) + unit
}
