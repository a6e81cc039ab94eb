package engine

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
)

func anyFrame(random *rand.Rand) time.Duration {
	switch random.IntN(30) {
	case 0:
		return 0
	case 1:
		return time.Duration(random.Int64N(int64(2 * time.Second)))
	case 2:
		return time.Duration(random.Int64N(int64(168*time.Hour)) >> random.IntN(50))
	}
	return 14*ms + time.Duration(random.Int64N(int64(5*ms)))
}

func anyEdit(t *testing.T, random *rand.Rand, s Settings) Settings {
	anyGuard := time.Duration(random.Int64N(int64(time.Second))>>random.IntN(30)) * time.Duration(random.IntN(2))
	switch random.IntN(10) {
	case 0:
		return preset(t, presets[random.IntN(len(presets))].Name)
	case 1:
		s.Step = loop.Hz([]float64{1, 30, 59.94, 144, 10_000}[random.IntN(5)])
	case 2:
		s.Speed = []float64{0.01, 0.3, 1, 2, 100}[random.IntN(5)]
	case 3:
		s.MaxFrame = anyGuard
	case 4:
		s.MaxAccum = anyGuard
	case 5:
		s.MaxSteps, s.Overflow = random.IntN(5), loop.Overflow(random.IntN(2))
	case 6:
		s.Snap = []float64{0, 1, 60, 10_000}[random.IntN(4)]
	case 7:
		s.Godot = GodotSettings{float64(random.IntN(MaxJitterFix + 1)), random.IntN(2) == 0}
	case 8:
		s.Variable = !s.Variable && random.IntN(3) == 0
	}
	return s
}

func TestTheBooksBalanceWhateverHappens(t *testing.T) {
	for i, start := range presets {
		for seed := range uint64(20) {
			random := rand.New(rand.NewPCG(seed, uint64(i)))
			p := newPlayer(t, start.Settings())
			var held time.Duration
			for n := range 300 {
				switch random.IntN(20) {
				case 0:
					if err := p.Configure(anyEdit(t, random, p.settings)); err != nil {
						t.Fatal(err)
					}
				case 1:
					p.SingleStep()
				case 2:
					p.SetPaused(true)
				case 3, 4, 5, 6, 7, 8:
					p.SetPaused(false)
				}
				f := p.frame(anyFrame(random))
				for random.IntN(8) == 0 {
					f = p.CutShort(random.IntN(f.Steps+1), loop.Overflow(random.IntN(2)))
				}

				d := f.Dropped
				missing := f.Real - f.Simulated() - (f.Accumulator - held) - d.Total() - f.Adjusted.Total()
				least := min(f.Accumulator, d.MaxFrame, d.MaxAccum, d.MaxSteps, d.CutShort, d.Other)
				if missing != 0 || least < 0 || f.Steps < 0 || f.Backlog < 0 || !(f.Alpha >= 0 && f.Alpha <= 1) {
					t.Fatalf("%s, seed %d, frame %d: %v is missing from %+v under %+v", start.Name, seed, n, missing, f, p.settings)
				}
				held = f.Accumulator
			}
		}
	}
}

// Adjusted.Other is what the books have left over, so it could hide a loss. On
// steady frames it must come to no more than a rule holds in hand.
func TestLostTimeIsDroppedAndNotAdjusted(t *testing.T) {
	for _, name := range OwnRules() {
		for _, rest := range []loop.Overflow{loop.Carry, loop.Drop} {
			p := newPlayer(t, preset(t, name))
			var adjusted time.Duration
			for n := range 1000 {
				d := loop.Hz(60)
				if n%100 == 50 {
					d = 2 * time.Second
				}
				f := p.frame(d)
				if n%7 == 0 {
					f = p.CutShort(0, rest)
				}
				adjusted += f.Adjusted.Total()
			}
			if adjusted.Abs() > 2*loop.Hz(60) {
				t.Errorf("%s, %v: %v was adjusted", name, rest, adjusted)
			}
		}
	}
}

func TestAPauseAndItsSingleStepsLeaveTheRuleAsItWas(t *testing.T) {
	for _, start := range presets {
		random := rand.New(rand.NewPCG(1, 0))
		plain, paused := newPlayer(t, start.Settings()), newPlayer(t, start.Settings())
		for n := range 400 {
			if n%9 == 0 {
				paused.SingleStep()
				if steps := paused.steps(time.Second, 3*ms); !slices.Equal(steps, []int{1, 0}) {
					t.Fatalf("%s: a single step ran %v", start.Name, steps)
				}
				paused.SetPaused(false)
			}
			d := anyFrame(random)
			if got, want := paused.frame(d), plain.frame(d); got != want {
				t.Fatalf("%s, frame %d:\n got %+v\nwant %+v", start.Name, n, got, want)
			}
		}
	}
}

func TestStepsThatWereCarriedOverRunLater(t *testing.T) {
	for _, name := range []string{"godot-default", "ebitengine", "phaser", "glaiel", "excalibur"} {
		plain, cut := newPlayer(t, preset(t, name)), newPlayer(t, preset(t, name))
		var behind int
		for n := range 200 {
			behind += plain.frame(17 * ms).Steps
			if f := cut.frame(17 * ms); n == 150 || n == 151 {
				cut.CutShort(0, loop.Carry)
			} else {
				behind -= f.Steps
			}
		}
		if behind != 0 {
			t.Errorf("%s ends %d steps behind", name, behind)
		}
	}
}

func TestABacklogThatAnotherRuleInheritsIsRunOrDropped(t *testing.T) {
	for _, name := range OwnRules() {
		p := newPlayer(t, preset(t, "mainloop-js"))
		owed := p.frame(10 * time.Second).Accumulator
		if err := p.Configure(preset(t, name)); err != nil {
			t.Fatal(err)
		}
		if f := p.frame(loop.Hz(60)); (f.Simulated() + f.Dropped.Total() - owed).Abs() > 3*f.Step {
			t.Errorf("%s, owed %v: %+v", name, owed, f)
		}
	}
}

func TestSpeedScalesTheStepsUnderEveryEnginesRule(t *testing.T) {
	for _, name := range OwnRules() {
		if !preset(t, name).Accumulates() {
			continue
		}
		for speed, want := range map[float64]int{0.25: 150, 2: 1200} {
			s := preset(t, name)
			s.Speed = speed
			var got int
			for _, steps := range newPlayer(t, s).steps(repeat(600, loop.Hz(60))...) {
				got += steps
			}
			if got < want-3 || got > want+3 {
				t.Errorf("%s at speed %v: %d steps; want about %d", name, speed, got, want)
			}
		}
	}
}

func TestNoRuleAllocates(t *testing.T) {
	for _, start := range presets {
		p := newPlayer(t, start.Settings())
		if n := testing.AllocsPerRun(1, func() {
			for range 300 {
				p.frame(17 * ms)
			}
		}); n > 0 {
			t.Errorf("%s: %v allocations", start.Name, n)
		}
	}
}

func BenchmarkAdvance(b *testing.B) {
	for _, name := range append([]string{Default}, OwnRules()...) {
		b.Run(name, func(b *testing.B) {
			p := newPlayer(b, preset(b, name))
			for b.Loop() {
				p.frame(17 * ms)
			}
		})
	}
}

func TestACapThatCarriesStepsOverDoesNotForgiveBorrowedTime(t *testing.T) {
	for _, name := range []string{"godot-default", "ebitengine", "phaser", "glaiel", "excalibur"} {
		s := preset(t, name)
		s.MaxSteps, s.Overflow = 3, loop.Carry
		p := newPlayer(t, s)
		var adjusted time.Duration
		for n := range 2000 {
			adjusted += p.frame([]time.Duration{62 * ms, 30 * ms, 42 * ms}[n%3]).Adjusted.Total()
		}
		if adjusted.Abs() > 200*ms { // Phaser's mean trails by four and a half frames
			t.Errorf("%s: %v was adjusted", name, adjusted)
		}
	}
}
