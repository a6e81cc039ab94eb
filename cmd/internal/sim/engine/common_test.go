package engine

import (
	"slices"
	"testing"
	"time"
)

func TestTheCommonLoopsKeepNoRemainder(t *testing.T) {
	frames := []time.Duration{0, 4 * ms, 9 * ms, 10 * ms, 35 * ms, 6 * ms}
	for name, want := range map[string]struct {
		steps              []int
		simulated, dropped time.Duration
	}{
		PerFrame: {[]int{1, 1, 1, 1, 1, 1}, 60 * ms, 25 * ms},
		Reset:    {[]int{0, 0, 1, 1, 1, 0}, 30 * ms, 28 * ms},
		Variable: {[]int{0, 1, 1, 1, 1, 1}, 64 * ms, 0},
	} {
		s := preset(t, name)
		s.Step = 10 * ms
		p := newPlayer(t, s)
		var steps []int
		var simulated, dropped time.Duration
		for _, d := range frames {
			f := p.frame(d)
			steps, simulated, dropped = append(steps, f.Steps), simulated+f.Simulated(), dropped+f.Dropped.Total()
		}
		if !slices.Equal(steps, want.steps) || simulated != want.simulated || dropped != want.dropped || s.Accumulates() {
			t.Errorf("%s: steps %v, %v simulated and %v dropped; want %+v", name, steps, simulated, dropped, want)
		}
	}
}
