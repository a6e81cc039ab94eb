package engine

import (
	"cmp"
	"math"
	"time"

	"github.com/stepscope/stepscope/loop"
)

var glaiel = &Engine{
	Name:             "Glaiel's loop",
	Knobs:            []Knob{{Setting: StepRate, Name: "update_rate", value: stepInHz}},
	Interpolates:     true,
	ReadsRefreshRate: true,
	newTimer: func(p *params) timer {
		return &glaielTimer{recent: [4]time.Duration{p.period, p.period, p.period, p.period}}
	},
}

// glaielTimer snaps each frame to the display's refreshes, and feeds a plain
// accumulator the mean of the last four. Past eight steps it gives the time up.
type glaielTimer struct {
	started     bool
	recent      [4]time.Duration
	oldest      int
	remainder   time.Duration // of the mean, kept so that averaging loses nothing
	accumulator time.Duration
}

const (
	glaielMostSteps     = 8
	glaielMostRefreshes = 8
	glaielTolerance     = 200 * time.Microsecond
)

func (g *glaielTimer) tick(d time.Duration, p *params) (t tick) {
	limit := glaielMostSteps * p.period
	if d > limit {
		t.dropped.MaxFrame, d = d-p.period, p.period
	}
	refresh := loop.Hz(math.Round(cmp.Or(p.Snap, 60)))
	for snapped := refresh; snapped <= glaielMostRefreshes*refresh; snapped += refresh {
		if (d - snapped).Abs() < glaielTolerance {
			d = snapped
			break
		}
	}

	g.recent[g.oldest] = d
	g.oldest = (g.oldest + 1) % len(g.recent)
	sum := g.remainder
	for _, frame := range g.recent {
		sum += frame
	}
	g.accumulator += sum / 4
	g.remainder = sum % 4

	switch {
	case !g.started:
		g.started, g.accumulator = true, 0
	case g.accumulator > limit:
		t.dropped.MaxAccum, g.accumulator = g.accumulator, 0
	}
	t.steps = int(g.accumulator / p.period)
	g.accumulator %= p.period
	t.accumulator = g.accumulator
	return t
}

func (g *glaielTimer) setAccumulator(d time.Duration) {
	g.accumulator = d
	g.started = g.started || d > 0 // or the first frame would wipe it out unreported
}

func (*glaielTimer) limits(p *params) loop.Config {
	return loop.Config{MaxFrame: glaielMostSteps * p.period, MaxAccum: glaielMostSteps * p.period}
}
