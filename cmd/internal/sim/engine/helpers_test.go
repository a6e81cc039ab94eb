package engine

import (
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
)

const ms = time.Millisecond

func preset(t testing.TB, name string) Settings {
	t.Helper()
	p, found := Find(name)
	if !found {
		t.Fatalf("no preset is called %s", name)
	}
	return p.Settings()
}

// player gives a stepper frames by their length.
type player struct {
	*Stepper
	now time.Duration
}

func newPlayer(t testing.TB, s Settings) *player {
	t.Helper()
	stepper, err := NewStepper(s)
	if err != nil {
		t.Fatal(err)
	}
	return &player{Stepper: stepper}
}

func (p *player) frame(d time.Duration) loop.Frame {
	p.now += d
	return p.Advance(p.now)
}

func (p *player) steps(frames ...time.Duration) (steps []int) {
	for _, d := range frames {
		steps = append(steps, p.frame(d).Steps)
	}
	return steps
}

func repeat(n int, d time.Duration) []time.Duration { return slices.Repeat([]time.Duration{d}, n) }
