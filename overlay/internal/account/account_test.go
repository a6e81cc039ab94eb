package account

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
)

const ms = time.Millisecond

func newClock(t *testing.T, config loop.Config) *loop.Clock {
	t.Helper()
	clock, err := loop.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return clock
}

func write(r *history.Record) (text string) {
	for _, l := range Lines(r) {
		text += fmt.Sprintf("\n%s, %s: %v → %v", l.Name, l.Detail, l.Change, l.Balance)
	}
	return text
}

func TestAccountOfAStallThatEveryGuardActsOn(t *testing.T) {
	config := loop.Config{Step: 20 * ms, MaxFrame: 200 * ms, MaxAccum: 300 * ms, MaxSteps: 8, Speed: 2, Overflow: loop.Drop}
	clock := newClock(t, config)
	clock.Advance(15 * ms)
	r := &history.Record{Frame: clock.Advance(515 * ms), Config: config}
	const want = `
Real time, since the last frame: 500ms → 500ms
Snap, off: 0s → 500ms
MAX_FRAME, 200 ms: drops the rest: -300ms → 200ms
Speed, ×2: 200ms → 400ms
Carried in, from the last frame: 10ms → 410ms
MAX_ACCUM, 300 ms: drops the rest: -110ms → 300ms
8 steps, of 20 ms: -160ms → 140ms
Step cap, 8: drops 7 steps: -140ms → 0s
Left over, for the next frame: 0s → 0s`
	if got := write(r); got != want {
		t.Errorf("got%s\nwant%s", got, want)
	}
}

func TestEveryAccountRunsFromOneAccumulatorToTheNext(t *testing.T) {
	random, clock := rand.New(rand.NewPCG(1, 2)), newClock(t, loop.Default())
	sometimes := func(most int) int { return random.IntN(2) * random.IntN(most) }
	var now, before time.Duration
	for range 20_000 {
		switch random.IntN(30) {
		case 0:
			if err := clock.Configure(loop.Config{
				Step: time.Duration(1+random.IntN(50)) * ms, Speed: 0.5 + float64(sometimes(8))/2, Snap: float64(sometimes(200)), Overflow: loop.Overflow(random.IntN(2)),
				MaxFrame: time.Duration(sometimes(300)) * ms, MaxAccum: time.Duration(sometimes(300)) * ms, MaxSteps: sometimes(9),
			}); err != nil {
				t.Fatal(err)
			}
		case 1:
			clock.SingleStep()
		case 2, 3, 4:
			clock.SetPaused(false)
		}
		now += time.Duration(random.ExpFloat64() * float64(60*ms))
		advance := clock.Advance
		if random.IntN(10) == 0 {
			advance = clock.AdvanceVariable
		}
		r := &history.Record{Frame: advance(now), Config: clock.Config()}
		if random.IntN(10) == 0 {
			r.Frame = clock.CutShort(random.IntN(r.Steps+1), loop.Overflow(random.IntN(2)))
		}

		var carried, dropped time.Duration
		lines := Lines(r)
		for _, l := range lines {
			switch l.Kind {
			case Accumulator:
				carried += l.Change
			case Guard:
				dropped -= l.Change
			}
		}
		if carried != before || dropped != r.Dropped.Total() || lines[len(lines)-1].Balance != r.Accumulator {
			t.Fatalf("after %v, %+v has the account%s", before, r.Frame, write(r))
		}
		before = r.Accumulator
	}
}

func TestALoopsOwnRuleHasItsLines(t *testing.T) {
	for want, f := range map[string]loop.Frame{
		"Own rule, drops time: -990ms → 10ms":      {Real: time.Second, Dropped: loop.Dropped{Other: 990 * ms}},
		"Own rule, smooths time away: -2ms → 10ms": {Real: 12 * ms, Adjusted: loop.Adjusted{Other: 2 * ms}},
		"Own rule, adds time: 2ms → 10ms":          {Real: 8 * ms, Adjusted: loop.Adjusted{Other: -2 * ms}},
	} {
		f.Steps, f.Step = 1, 10*ms
		if got := write(&history.Record{Frame: f}); !strings.Contains(got, want) {
			t.Errorf("no line is %q in%s", want, got)
		}
	}
	rounded := loop.Frame{Real: 10*ms + 4, Steps: 1, Step: 10 * ms, Adjusted: loop.Adjusted{Other: 4}}
	if got := write(&history.Record{Frame: rounded}); strings.Contains(got, "Own rule") || !strings.HasSuffix(got, "→ 0s") {
		t.Errorf("a game's rounding is shown as%s", got)
	}
}

func TestWhyAFrameWasLong(t *testing.T) {
	for _, c := range []struct {
		steps             int
		cost, stall, real time.Duration
		want              string
	}{
		{1, 4 * ms, 0, 17 * ms, "An ordinary frame: nothing held it up."},
		{8, 160 * ms, 0, 165 * ms, "Long because the previous frame's 8 steps took 160 ms."},
		{1, 20 * ms, 0, 23 * ms, "Long because the previous frame's 1 step took 20 ms."},
		{1, ms, 500 * ms, 505 * ms, "Long because the loop stalled for 500 ms."},
		{1, ms, 0, 33 * ms, "Long because drawing, loading or waiting took 32 ms."},
		{8, 160 * ms, 100 * ms, 265 * ms, "Long because the previous frame's 8 steps took 160 ms, and the loop stalled for 100 ms."},
		{8, 0, 0, 165 * ms, "Long because drawing, loading, waiting or the previous frame's 8 steps, not timed, took 165 ms."},
	} {
		h := history.New(50)
		for range 30 {
			h.Add(history.Record{Frame: loop.Frame{Real: 17 * ms}})
		}
		h.Add(history.Record{Frame: loop.Frame{Real: 17 * ms, Steps: c.steps, Step: 17 * ms}, StepCost: c.cost, Stall: c.stall})
		h.Add(history.Record{Frame: loop.Frame{Real: c.real}})
		if got := Why(timeline.Whole(h).At(31)); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
