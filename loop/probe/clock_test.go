package probe

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
)

func newClock(t testing.TB, config loop.Config) *loop.Clock {
	clock, err := loop.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return clock
}

func TestAClockTakesEveryKey(t *testing.T) {
	p, clock := offline(t), newClock(t, loop.Default())
	var now time.Duration
	play := func(commands ...string) string {
		p.take()
		now += time.Millisecond
		frame := clock.Advance(now)
		for _, command := range commands {
			p.obey(command)
		}
		Clock(clock, frame)
		return strings.Join(p.take(), ", ")
	}
	check := func(got, want string) {
		t.Helper()
		if got != want {
			t.Errorf("the probe sent %q, want %q", got, want)
		}
	}

	check(play(), "has step 16666666, has max-frame 250000000, has max-accum 250000000, has max-steps 8, has speed 1, frame 1000000 0 1000000 0")
	check(play("set step 1100000001", "set step 10000000", "set max-frame 0", "set max-accum 1234567891", "set max-steps 3", "set speed 2"),
		"frame 1000000 0 2000000 0, has step 10000000, has step 10000000, has max-frame 0, has max-accum 1234567891, has max-steps 3, has speed 2")
	if want := (loop.Config{Step: 10 * time.Millisecond, MaxAccum: 1234567891, MaxSteps: 3, Speed: 2}); clock.Config() != want {
		t.Errorf("the clock has %+v, want %+v", clock.Config(), want)
	}
	check(play("set speed 0"), "frame 1000000 0 4000000 0, has speed 0")
	check(play("set speed 0.5"), "frame 1000000 0 4000000 0, has speed 0.5")
	check(play(), "frame 1000000 0 4500000 0")
	if err := clock.Configure(loop.Default()); err != nil {
		t.Fatal(err)
	}
	check(play(), "has step 16666666, has max-frame 250000000, has max-accum 250000000, has max-steps 8, has speed 1, frame 1000000 0 5500000 0")
}

// The scope works out dropped time from the lines alone. That must be what the
// clock dropped, whoever changes its settings, and whenever.
func TestAClocksLinesBalance(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	p, clock := offline(t), newClock(t, loop.Default())
	meddle := func() {
		config := clock.Config()
		switch random.IntN(40) {
		case 0:
			p.obey(fmt.Sprint("set step ", 1_000_000+random.IntN(30_000_000)))
		case 1:
			p.obey(fmt.Sprint("set max-steps ", random.IntN(4)))
		case 2:
			p.obey(fmt.Sprint("set max-frame ", random.IntN(3)*30_000_000))
		case 3:
			p.obey(fmt.Sprint("set speed ", float64(random.IntN(5))/2))
		case 4:
			clock.SetPaused(random.IntN(3) == 0)
		case 5:
			config.Speed = 0.25 + 2*random.Float64()
		case 6:
			config.Step = loop.Hz(30 + 200*random.Float64())
		case 7:
			config.Snap = float64(60 * random.IntN(2))
		}
		if err := clock.Configure(config); err != nil {
			t.Fatal(err)
		}
	}

	var now time.Duration
	var accumulator, allDropped float64
	has := map[string]float64{}
	for i := range 20_000 {
		meddle()
		now += time.Duration(random.Int64N(int64(80 * time.Millisecond)))
		frame, ranAt := clock.Advance(now), clock.Config().Speed
		for range frame.Steps {
			Step()
		}
		meddle()
		Clock(clock, frame)

		want := float64(frame.Dropped.MaxFrame)*ranAt + float64(frame.Dropped.Total()-frame.Dropped.MaxFrame)
		allDropped += want
		for _, line := range p.take() {
			fields := strings.Fields(line)
			number := func(i int) float64 { n, _ := strconv.ParseFloat(fields[i], 64); return n }
			if fields[0] == "has" {
				has[fields[1]] = number(2)
				continue
			}
			if got := number(1)*has["speed"] - number(2)*has["step"] - (number(3) - accumulator); math.Abs(got-want) > 1000 {
				t.Fatalf("frame %d: %q under %v drops %.0f ns, want %.0f, from %+v", i, line, has, got, want, frame)
			}
			accumulator = number(3)
		}
	}
	if allDropped == 0 {
		t.Error("no guard ever acted")
	}
}

func TestEbitengineTakesAWholeRate(t *testing.T) {
	p := offline(t)
	for _, c := range []struct {
		command   string
		tps, want int
		lines     []string
	}{
		{"", 50, 50, []string{"has step 20000000", "about engine ebitengine", "about whole-hz 1", "about borrows 40000000", "frame 0 1 0 "}},
		{"set step 33333333", 50, 30, []string{"frame ", "has step 33333333"}},
		{"", 30, 30, []string{"about engine ", "about whole-hz ", "about borrows 66666666", "frame "}},
		{"", 30, 30, []string{"frame "}},
		{"", 100, 100, []string{"has step 10000000", "about ", "about ", "about ", "frame "}},
	} {
		Step()
		p.obey(c.command)
		if got, lines := Ebitengine(c.tps), p.take(); got != c.want || !slices.EqualFunc(lines, c.lines, matches) {
			t.Errorf("at %d it returned %d and sent %q", c.tps, got, lines)
		}
	}
}
