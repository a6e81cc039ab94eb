package plot

import "math"

// Scale maps values to heights. It is linear near zero and logarithmic past its
// knee, so a spike a thousand times the usual leaves the usual readable.
type Scale struct {
	Top    float64
	Knee   float64 // 0 for a scale that is linear throughout
	Signed bool    // runs from -Top, with zero in the middle
}

// Height returns a value's place from 0 at the bottom to 1 at the top.
func (s Scale) Height(value float64) float64 {
	height := value / s.Top
	if s.Knee > 0 {
		height = math.Asinh(value/s.Knee) / math.Asinh(s.Top/s.Knee)
	}
	if s.Signed {
		height = (height + 1) / 2
	}
	return min(max(height, 0), 1)
}

// AppendTicks appends round values to label: the top, zero, and powers of ten
// that stand at least gap, as a share of the height, from their neighbours.
func (s Scale) AppendTicks(ticks []float64, gap float64) []float64 {
	ticks = append(ticks, 0)
	above := math.Inf(1)
	for value := s.Top; value > 0 && value >= s.Knee/2 && s.Height(value)-s.Height(0) >= gap; value = powerBelow(value) {
		if above-s.Height(value) < gap {
			continue
		}
		above = s.Height(value)
		if ticks = append(ticks, value); s.Signed {
			ticks = append(ticks, -value)
		}
		if s.Knee == 0 {
			break
		}
	}
	return ticks
}

func powerBelow(value float64) float64 { return math.Pow(10, math.Ceil(math.Log10(value)-1e-9)-1) }

// RoundUp returns the least of 1, 2, 5, 10, 20... or their tenths, hundredths
// and so on that is no less than a positive value.
func RoundUp(value float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(value)))
	for _, factor := range [...]float64{1, 2, 5} {
		if value <= factor*power {
			return factor * power
		}
	}
	return 10 * power
}
