package loop_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
)

// anyDuration is spread evenly over the orders of magnitude.
func anyDuration(r *rand.Rand, least, most time.Duration) time.Duration {
	return min(time.Duration(float64(least)*math.Pow(float64(most)/float64(least), r.Float64())), most)
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func anyConfig(r *rand.Rand) loop.Config {
	return loop.Config{
		Step:     oneOf(r, loop.ShortestStep, loop.LongestStep, loop.Hz(60), anyDuration(r, loop.ShortestStep, loop.LongestStep)),
		MaxFrame: oneOf(r, 0, 250*ms, anyDuration(r, 1, week)),
		MaxAccum: oneOf(r, 0, 250*ms, anyDuration(r, 1, week)),
		MaxSteps: oneOf(r, 0, 1, 8, r.IntN(1000)),
		Overflow: oneOf(r, loop.Carry, loop.Drop),
		Speed:    oneOf(r, 1, 1, loop.MinSpeed, loop.MaxSpeed, 0.01+3*r.Float64()),
		Snap:     oneOf(r, 0, 0, 60, 59.94, 1+9999*r.Float64()),
	}
}

// turn is one frame of a random playthrough.
type turn struct {
	loop.Frame // as it turned out
	previous   loop.Frame
	config     loop.Config
	elapsed    time.Duration // between the readings, which may go backwards
	span       time.Duration // the last step of an earlier frame

	paused, variable, cut bool
}

func (u turn) ordinary() bool { return !u.paused && !u.variable }

// everyTurn checks a property in playthroughs that do anything a game may, in any order.
func everyTurn(t *testing.T, holds func(turn) bool) {
	t.Helper()
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		p := newPlayer(t, anyConfig(r))
		var previous loop.Frame
		var span time.Duration
		for i := range 300 {
			switch r.IntN(30) {
			case 0, 1, 2:
				if err := p.Configure(anyConfig(r)); err != nil {
					t.Fatal(err)
				}
			case 3:
				p.SetPaused(true)
			case 4:
				p.SingleStep()
			case 5, 6, 7, 8, 9:
				p.SetPaused(false)
			}

			u := turn{previous: previous, span: span, config: p.Config(), paused: p.Paused(), variable: r.IntN(10) == 0, cut: r.IntN(8) == 0}
			u.elapsed = oneOf(r, 0, week, -anyDuration(r, 1, week), anyDuration(r, 1, week), anyDuration(r, ms, 50*ms), anyDuration(r, 16*ms, 17*ms))
			if p.now += u.elapsed; u.variable {
				u.Frame = p.AdvanceVariable(p.now)
			} else {
				u.Frame = p.Advance(p.now)
			}
			for again := u.cut; again; again = r.IntN(4) == 0 {
				u.Frame = p.CutShort(r.IntN(u.Steps+1), oneOf(r, loop.Carry, loop.Drop))
			}
			if !holds(u) {
				t.Fatalf("seed %d, frame %d: %+v", seed, i, u)
			}
			if previous = u.Frame; u.Steps > 0 {
				span = u.Step
			}
		}
	}
}

// balances adds up without limit, so that two overflows cannot cancel.
func balances(f loop.Frame, before time.Duration) bool {
	sum := new(big.Int).Mul(big.NewInt(int64(f.Steps)), big.NewInt(int64(f.Step)))
	d, a := f.Dropped, f.Adjusted
	for _, term := range []time.Duration{
		f.Accumulator, -before, d.MaxFrame, d.MaxAccum, d.MaxSteps, d.CutShort, a.Snap, a.Speed, a.Pause, a.SingleStep, -f.Real,
	} {
		sum.Add(sum, big.NewInt(int64(term)))
	}
	return sum.Sign() == 0 && f.Real == f.Simulated()+f.Accumulator-before+d.Total()+a.Total()
}

func nothingNegative(f loop.Frame) bool {
	d := f.Dropped
	return min(f.Steps, f.Backlog) >= 0 && min(f.Real, f.Simulated(), f.Filled, f.Accumulator, d.MaxFrame, d.MaxAccum, d.MaxSteps, d.CutShort) >= 0
}

func TestTheBooksBalanceToTheNanosecond(t *testing.T) {
	everyTurn(t, func(u turn) bool { return u.Real == max(u.elapsed, 0) && balances(u.Frame, u.previous.Accumulator) })
}

func TestNothingIsEverNegative(t *testing.T) {
	everyTurn(t, func(u turn) bool { return nothingNegative(u.Frame) })
}

func TestAlphaIsTheFractionLeftAndAtMostOne(t *testing.T) {
	everyTurn(t, func(u turn) bool {
		want := min(float64(u.Accumulator)/float64(u.config.Step), 1)
		if u.Steps == 0 && u.span > 0 {
			want = max(min(float64(u.Accumulator)/float64(u.span), 1), u.previous.Alpha)
		}
		return u.Alpha >= 0 && u.Alpha <= 1 && (!u.ordinary() || u.Alpha == want && u.Backlog == int(u.Accumulator/u.Step))
	})
}

// A step starts from the state that was current, so only a frame with none can go back.
func TestNothingIsDrawnBackwards(t *testing.T) {
	everyTurn(t, func(u turn) bool { return u.Steps > 0 || u.span == 0 || u.Alpha >= u.previous.Alpha })
}

func TestAServerWakesWhenAStepIsDueAndNoSooner(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 0))
	for range 300 {
		config := loop.Config{Step: anyDuration(r, loop.ShortestStep, loop.LongestStep), Speed: oneOf(r, 1, 0.01+3*r.Float64())}
		p := newPlayer(t, config)
		for range 50 {
			p.frame(anyDuration(r, 1, 10*time.Second)) // a stall, or hardly any time
			wait := p.UntilStep(p.now)
			work := time.Duration(r.Int64N(int64(wait)))
			early := *p.Clock
			if early.Advance(p.now+wait-100).Steps != 0 || p.frame(work+p.UntilStep(p.now+work)).Steps != 1 {
				t.Fatalf("%+v: a wait of %v is not until the next step", config, wait)
			}
		}
	}
}

func TestAnEventReachesTheSameStepAtAnyFrameRate(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 0))
	for range 100 {
		config := loop.Config{Step: anyDuration(r, ms, 100*ms), MaxSteps: r.IntN(4), Speed: oneOf(r, 1.0, 2, 4)}
		p, steps := newPlayer(t, config), 0
		for range 200 {
			for i := range p.frame(anyDuration(r, ms, 200*ms)).Steps {
				steps++
				if want := time.Duration(float64(steps) * float64(config.Step) / config.Speed); p.StepEnd(i) != want {
					t.Fatalf("%+v: step %d ends at %v, want %v", config, steps, p.StepEnd(i), want)
				}
			}
		}
	}
}

func TestNoGuardIsExceeded(t *testing.T) {
	everyTurn(t, func(u turn) bool {
		c := u.config
		added := u.Simulated() + u.Accumulator - u.previous.Accumulator
		return (c.MaxSteps == 0 || u.Steps <= c.MaxSteps) &&
			(c.MaxFrame == 0 || u.paused || float64(added) <= float64(c.MaxFrame)*c.Speed+1) &&
			(c.MaxAccum == 0 || !u.ordinary() || u.Simulated()+u.Accumulator <= max(c.MaxAccum, 2*c.Step))
	})
}

func TestAGuardThatIsOffDoesNothing(t *testing.T) {
	everyTurn(t, func(u turn) bool {
		c := u.config
		return (c.MaxFrame != 0 || u.Dropped.MaxFrame == 0) &&
			(c.MaxAccum != 0 || u.Dropped.MaxAccum == 0) &&
			(c.MaxSteps != 0 || !u.Capped) &&
			(u.Capped && c.Overflow == loop.Drop || u.Dropped.MaxSteps == 0) &&
			(u.cut || u.Dropped.CutShort == 0) &&
			(c.Speed != 1 || u.Adjusted.Speed == 0) &&
			(c.Snap != 0 || u.Adjusted.Snap == 0) && u.Adjusted.Snap.Abs() <= ms/2
	})
}

func TestOnlyACarryingCapLeavesABacklog(t *testing.T) {
	everyTurn(t, func(u turn) bool {
		return !u.ordinary() || u.cut || (u.Backlog > 0) == (u.Capped && u.config.Overflow == loop.Carry)
	})
}

func TestPausedAndVariableFramesLeaveTheAccumulatorAlone(t *testing.T) {
	everyTurn(t, func(u turn) bool {
		return u.ordinary() || u.Accumulator == u.previous.Accumulator && u.Steps <= 1 && (u.variable || u.Alpha == u.previous.Alpha)
	})
}

func TestEndlessGapsOverflowNothing(t *testing.T) {
	for _, config := range []loop.Config{
		{Step: loop.ShortestStep, Speed: loop.MaxSpeed},
		{Step: loop.ShortestStep, Speed: loop.MaxSpeed, MaxSteps: 1},
		{Step: loop.LongestStep, Speed: 1, MaxSteps: 1, Snap: 1},
		{Step: loop.LongestStep, Speed: loop.MinSpeed, MaxFrame: math.MaxInt64, MaxAccum: math.MaxInt64, MaxSteps: math.MaxInt},
	} {
		readings := []time.Duration{math.MinInt64, math.MaxInt64, math.MinInt64, math.MaxInt64, 0}
		for i := range time.Duration(1000) {
			readings = append(readings, i*week)
		}
		clock := newPlayer(t, config)
		var before time.Duration
		for _, now := range readings {
			f := clock.Advance(now)
			if !nothingNegative(f) || !balances(f, before) {
				t.Fatalf("%+v at %v: %+v", config, now, f)
			}
			before = f.Accumulator
		}
	}
}

func TestHowTimeIsCutIntoFramesDoesNotChangeTheSteps(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for range 100 {
		step := anyDuration(r, loop.ShortestStep, loop.LongestStep)
		p, steps := newPlayer(t, loop.Config{Step: step, Speed: 1}), 0
		for range 1000 {
			steps += p.frame(anyDuration(r, 1, time.Second)).Steps
		}
		if want := int(p.now / step); steps != want {
			t.Fatalf("%d steps of %v in %v, want %d", steps, step, p.now, want)
		}
	}
}
