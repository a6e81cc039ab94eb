package overlay

import "testing"

func TestSliderReturnsTheValueThatItShows(t *testing.T) {
	for _, n := range []Number{
		{Min: 1, Max: 1000, Whole: true, Value: 60},
		{Min: 1, Max: 256, Whole: true, Value: 8},
		{Min: 0, Max: 50, Value: 20},
		{Min: 0, Max: 50, Value: 0},
		{Min: 0.01, Max: 100, Value: 1},
		{Min: 0.01, Max: 100, Value: 0.01},
		{Min: 1, Max: 2_000_000, Whole: true, Value: 2_000_000},
	} {
		if got := n.valueAt(float64(n.place())); got != n.Value {
			t.Errorf("%v to %v: %v comes back as %v", n.Min, n.Max, n.Value, got)
		}
	}
}

func TestBareNumberGetsTheUnit(t *testing.T) {
	for typed, want := range map[string]string{"20": "20ms", " 1.5 ": "1.5ms", "2s": "2s", "off": "off", "%s": "%s"} {
		if got := (Number{Unit: "ms"}).withUnit(typed); got != want {
			t.Errorf("%q becomes %q, want %q", typed, got, want)
		}
	}
}
