package graphing

import "math"

// Mode is how values are spread over a graph's height.
type Mode uint8

// The modes.
const (
	Linear      Mode = iota
	Logarithmic      // but linear near zero
)

// Scale maps values to heights.
type Scale struct {
	Mode        Mode
	Bottom, Top float64
	Knee        float64 // the largest ordinary value, either side of zero
}

// Fit returns a scale with round ends that holds some values, and ordinary
// ones up to a knee, which is positive.
func Fit(mode Mode, values Band, knee float64) Scale {
	const headroom = 1.05 // keeps a peak off the edge
	s := Scale{Mode: mode, Top: Nice(max(float64(values.High)*headroom, knee)), Knee: knee}
	if below := -float64(values.Low); below > min(knee, s.Top)/100 {
		s.Bottom = -Nice(max(below*headroom, s.Top/8))
	}
	return s
}

// Around returns a linear scale with round ends that holds some values, and need not hold zero.
func Around(values Band) Scale {
	if values.Empty() {
		return Scale{Top: 1}
	}
	low, high := float64(values.Low), float64(values.High)
	if low == high { // a level line lies in the middle
		low, high = low-1, high+1
	}
	unit := RoundUp(max(high-low, math.Abs(high)/1000, 1e-9) / 4)
	bottom := math.Floor(low/unit) * unit
	return Scale{Bottom: bottom, Top: max(math.Ceil(high/unit)*unit, bottom+unit)}
}

// Height returns a value's place from 0 at the bottom to 1 at the top.
func (s Scale) Height(value float64) float64 {
	bottom := s.warp(s.Bottom)
	return min(max((s.warp(value)-bottom)/(s.warp(s.Top)-bottom), 0), 1)
}

func (s Scale) warp(value float64) float64 {
	if s.Mode == Logarithmic {
		return math.Asinh(4 * value / s.Knee)
	}
	return value
}

// AppendBends appends the values, in order, at which a straight line from one
// value to another must bend to follow the scale. The last is the line's end.
func (s Scale) AppendBends(bends []float64, from, to float64) []float64 {
	if from < to && s.Mode == Logarithmic {
		for knee := s.Knee / 4; knee < min(to, s.Top); knee *= 1.5 {
			if knee > from {
				bends = append(bends, knee)
			}
		}
	}
	if from < s.Top && s.Top < to {
		bends = append(bends, s.Top)
	}
	return append(bends, to)
}

// AppendTicks appends round values to label, the most telling first, leaving
// out any that stands within gap, as a share of the height, of an earlier one.
func (s Scale) AppendTicks(ticks []float64, gap float64) []float64 {
	first := len(ticks)
	offer := func(value float64) {
		for _, taken := range ticks[first:] {
			if math.Abs(s.Height(value)-s.Height(taken)) < gap {
				return
			}
		}
		ticks = append(ticks, value)
	}
	if s.Bottom <= 0 && s.Top >= 0 {
		offer(0)
	}
	offer(s.Top)
	offer(s.Bottom)
	if s.Mode == Logarithmic {
		for value := powerBelow(s.Top); value >= s.Knee/4; value = powerBelow(value) {
			offer(value)
		}
		return ticks
	}
	const airy = 2.5 // gaps between the ticks in the middle
	every := RoundUp((s.Top - s.Bottom) * max(airy*gap, 0.2))
	for n := math.Ceil(s.Bottom / every); n*every < s.Top; n++ {
		offer(n * every)
	}
	return ticks
}

func powerBelow(value float64) float64 { return math.Pow(10, math.Ceil(math.Log10(value)-1e-9)-1) }

// RoundUp returns the least of 1, 2, 5, 10, 20... or their tenths, hundredths
// and so on that is no less than a positive value.
func RoundUp(value float64) float64 { return roundUp(value, 1, 2, 5) }

// Nice is RoundUp with more stops, so that a graph fills most of its height.
func Nice(value float64) float64 { return roundUp(value, 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8) }

func roundUp(value float64, factors ...float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(value)))
	for _, factor := range factors {
		if value <= factor*power {
			return factor * power
		}
	}
	return 10 * power
}
