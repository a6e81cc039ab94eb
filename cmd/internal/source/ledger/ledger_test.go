package ledger

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

const ms = time.Millisecond

func TestAClocksFramesAreRecoveredFromWhatALogHolds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	guard := func(n int) int { return random.IntN(2) * (1 + random.IntN(n)) }
	for range 500 {
		config := loop.Config{
			Step:     time.Duration(1+random.IntN(40)) * ms,
			MaxFrame: time.Duration(guard(300)) * ms,
			MaxAccum: time.Duration(guard(300)) * ms,
			MaxSteps: guard(10),
			Overflow: loop.Overflow(random.IntN(2)),
			Speed:    1,
		}
		config.MaxAccum = config.AccumLimit()
		clock, err := loop.New(config)
		if err != nil {
			t.Fatal(err)
		}
		var now, before time.Duration
		for range 100 {
			now += time.Duration(random.IntN(1<<random.IntN(11))) * ms
			want := clock.Advance(now)
			got := history.Record{Config: config, Frame: loop.Frame{Real: want.Real, Steps: want.Steps, Step: want.Step, Accumulator: want.Accumulator}}
			Explain(&got, before, want.Dropped.Total())
			if got.Frame != want {
				t.Fatalf("%+v:\n got %+v\nwant %+v", config, got.Frame, want)
			}
			before = want.Accumulator
		}
	}
}

func TestLoopsThatAreNoClock(t *testing.T) {
	for name, c := range map[string]struct {
		config  loop.Config
		dropped time.Duration
		want    loop.Frame
	}{
		"a clamp that it does not tell of": {
			dropped: 900 * ms,
			want:    loop.Frame{Real: 1000 * ms, Steps: 10, Filled: 100 * ms, Dropped: loop.Dropped{Other: 900 * ms}},
		},
		"a cap that it does not tell of": {
			want: loop.Frame{Real: 100 * ms, Steps: 3, Accumulator: 70 * ms, Filled: 100 * ms, Backlog: 7, Alpha: 1, Capped: true},
		},
		"rounding stays with the guard": {
			config: loop.Config{MaxFrame: 100 * ms}, dropped: 900*ms + 4,
			want: loop.Frame{Real: 1000 * ms, Steps: 10, Filled: 100 * ms, Dropped: loop.Dropped{MaxFrame: 900*ms + 4}, Adjusted: loop.Adjusted{Other: -4}},
		},
		"a clamp at double speed": {
			config: loop.Config{MaxFrame: 100 * ms, Speed: 2}, dropped: 1800 * ms,
			want: loop.Frame{Real: 1000 * ms, Steps: 20, Filled: 200 * ms, Dropped: loop.Dropped{MaxFrame: 1800 * ms}, Adjusted: loop.Adjusted{Other: -1000 * ms}},
		},
		"steps ahead of time": {
			want: loop.Frame{Real: 16 * ms, Steps: 2, Accumulator: -4 * ms, Filled: 16 * ms},
		},
	} {
		c.want.Step = 10 * ms
		got := history.Record{Config: c.config, Frame: loop.Frame{Real: c.want.Real, Steps: c.want.Steps, Step: c.want.Step, Accumulator: c.want.Accumulator}}
		if Explain(&got, 0, c.dropped); got.Frame != c.want {
			t.Errorf("%s:\n got %+v\nwant %+v", name, got.Frame, c.want)
		}
	}
}
