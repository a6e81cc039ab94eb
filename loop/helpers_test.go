package loop_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
)

const (
	ms   = time.Millisecond
	week = 7 * 24 * time.Hour
)

// bare returns 10 ms steps and no guards.
func bare() loop.Config { return loop.Config{Step: 10 * ms, Speed: 1} }

func with(config loop.Config, edit func(*loop.Config)) loop.Config {
	edit(&config)
	return config
}

func millis(values ...float64) (durations []time.Duration) {
	for _, v := range values {
		durations = append(durations, time.Duration(math.Round(v*float64(ms))))
	}
	return durations
}

// player feeds a clock frame times instead of readings.
type player struct {
	*loop.Clock
	now time.Duration
}

func newPlayer(t testing.TB, config loop.Config) *player {
	t.Helper()
	clock, err := loop.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return &player{Clock: clock}
}

func (p *player) frame(d time.Duration) loop.Frame {
	p.now += d
	return p.Advance(p.now)
}

func (p *player) play(times []time.Duration) (frames []loop.Frame) {
	for _, d := range times {
		frames = append(frames, p.frame(d))
	}
	return frames
}

func stepsOf(frames []loop.Frame) (steps []int) {
	for _, f := range frames {
		steps = append(steps, f.Steps)
	}
	return steps
}

func wantSteps(t *testing.T, frames []loop.Frame, want ...int) {
	t.Helper()
	if got := stepsOf(frames); !slices.Equal(got, want) {
		t.Errorf("steps = %v, want %v", got, want)
	}
}

// tally counts the frames that ran each number of steps.
func tally(frames []loop.Frame) map[int]int {
	counts := map[int]int{}
	for _, f := range frames {
		counts[f.Steps]++
	}
	return counts
}

func total(frames []loop.Frame) (steps int, dropped, adjusted time.Duration) {
	for _, f := range frames {
		steps, dropped, adjusted = steps+f.Steps, dropped+f.Dropped.Total(), adjusted+f.Adjusted.Total()
	}
	return steps, dropped, adjusted
}

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance }
