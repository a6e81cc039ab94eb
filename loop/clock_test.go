package loop_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
)

func TestHzTruncatesToNanoseconds(t *testing.T) {
	for millihertz := int64(1000); millihertz <= 10_000_000; millihertz += 1 + millihertz/200_000*10 {
		if got, want := loop.Hz(float64(millihertz)/1000), time.Duration(1e12/millihertz); got != want {
			t.Fatalf("Hz(%v) = %d ns, want %d", float64(millihertz)/1000, got, want)
		}
	}
	for _, rate := range []float64{0, -60, math.NaN(), math.Inf(1), 1e-300} {
		if got := loop.Hz(rate); got != 0 {
			t.Errorf("Hz(%v) = %v, want 0", rate, got)
		}
	}
}

func TestTheRuleRunsInOrder(t *testing.T) {
	// 50.3 snaps to 50, is clamped to 40, scaled to 120 and limited to 95.
	config := loop.Config{Step: 10 * ms, Snap: 100, MaxFrame: 40 * ms, Speed: 3, MaxAccum: 95 * ms, MaxSteps: 4}
	carried := loop.Frame{
		Real: 50300 * time.Microsecond, Steps: 4, Step: 10 * ms, Alpha: 1,
		Filled: 95 * ms, Accumulator: 55 * ms, Backlog: 5, Capped: true,
		Dropped:  loop.Dropped{MaxFrame: 10 * ms, MaxAccum: 25 * ms},
		Adjusted: loop.Adjusted{Snap: 300 * time.Microsecond, Speed: -80 * ms},
	}
	dropped := carried
	dropped.Accumulator, dropped.Backlog, dropped.Alpha, dropped.Dropped.MaxSteps = 5*ms, 0, 0.5, 50*ms

	for overflow, want := range map[loop.Overflow]loop.Frame{loop.Carry: carried, loop.Drop: dropped} {
		config.Overflow = overflow
		if got := newPlayer(t, config).frame(want.Real); got != want {
			t.Errorf("%v:\n got %+v\nwant %+v", overflow, got, want)
		}
	}
}

func TestAGuardThatIsJustReachedDoesNotAct(t *testing.T) {
	config := loop.Config{Step: 10 * ms, MaxFrame: 80 * ms, MaxAccum: 80 * ms, MaxSteps: 8, Overflow: loop.Drop, Speed: 1}
	if f := newPlayer(t, config).frame(80 * ms); f.Steps != 8 || f.Guarded() {
		t.Errorf("%+v, want 8 steps and no guard", f)
	}
}

func TestSnapTakesHalfAMillisecondAroundOneToEightPeriods(t *testing.T) {
	const period, half = 10 * ms, ms / 2
	for frame, want := range map[time.Duration]time.Duration{
		0: 0, half: half,
		period - half - 1: period - half - 1, period - half: period, period + half: period, period + half + 1: period + half + 1,
		8*period - half: 8 * period, 8*period + half: 8 * period, 9*period - 1: 9*period - 1, week + 1: week + 1,
	} {
		f := newPlayer(t, with(bare(), func(c *loop.Config) { c.Snap = 100 })).frame(frame)
		if f.Filled != want || f.Adjusted.Snap != frame-want {
			t.Errorf("%v counted as %v with %v adjusted, want %v", frame, f.Filled, f.Adjusted.Snap, want)
		}
	}
}

func TestSingleStepsRunOneToAFrameAndLeaveTheAccumulator(t *testing.T) {
	p := newPlayer(t, bare())
	p.frame(14 * ms)
	p.SingleStep()
	p.SingleStep()
	frames := p.play(millis(50, 50, 50))
	wantSteps(t, frames, 1, 1, 0)
	for _, f := range frames {
		if f.Accumulator != 4*ms || f.Alpha != 0.4 || f.Adjusted.SingleStep != -f.Simulated() || !p.Paused() {
			t.Errorf("%+v, want a paused clock that holds 4ms", f)
		}
	}

	p.SingleStep()
	p.SetPaused(false)
	wantSteps(t, p.play(millis(5, 1)), 0, 1) // neither the pause nor the unused step comes back
}

func TestStepsCutShortAreCarriedOrDropped(t *testing.T) {
	for _, c := range []struct {
		ran                  int
		rest                 loop.Overflow
		steps                int
		accumulator, dropped time.Duration
	}{
		{2, loop.Carry, 2, 53 * ms, 0}, {2, loop.Drop, 2, 3 * ms, 50 * ms}, {5, loop.Drop, 5, 3 * ms, 20 * ms},
		{-1, loop.Carry, 0, 73 * ms, 0}, {99, loop.Carry, 5, 23 * ms, 0},
	} {
		p := newPlayer(t, with(bare(), func(c *loop.Config) { c.MaxSteps = 5 }))
		p.frame(73 * ms)
		f := p.CutShort(c.ran, c.rest)
		if f.Steps != c.steps || f.Accumulator != c.accumulator || f.Dropped.CutShort != c.dropped {
			t.Errorf("CutShort(%d, %v) = %+v, want %+v", c.ran, c.rest, f, c)
		}
		if next := p.frame(0); next.Filled != c.accumulator {
			t.Errorf("after CutShort(%d, %v) the next frame found %v, want %v", c.ran, c.rest, next.Filled, c.accumulator)
		}
	}
}

func TestAVariableStepIsAsLongAsItsFrame(t *testing.T) {
	p := newPlayer(t, with(loop.Default(), func(c *loop.Config) { c.Speed = 2 }))
	held := p.frame(3 * ms).Accumulator
	for _, c := range []struct{ frame, want time.Duration }{{7 * ms, 14 * ms}, {0, 0}, {time.Second, 500 * ms}} {
		p.now += c.frame
		if f := p.AdvanceVariable(p.now); f.Simulated() != c.want || f.Steps > 1 || f.Alpha != 1 || f.Accumulator != held {
			t.Errorf("a frame of %v: %+v, want one step of %v", c.frame, f, c.want)
		}
	}
}

func TestResetForgetsTheWaitAndTheBacklog(t *testing.T) {
	p := newPlayer(t, loop.Default())
	p.frame(time.Second)
	p.now += time.Minute
	p.Reset(p.now)
	if f := p.frame(5 * ms); f.Filled != 5*ms || f.Guarded() {
		t.Errorf("%+v, want only the 5ms since the reset", f)
	}
}

func TestAChangeOfStepNeverDrawsBackwards(t *testing.T) {
	for _, rates := range [][2]float64{{60, 10}, {10, 60}, {60, 59}} {
		for changeAt := 30; changeAt < 60; changeAt++ {
			p := newPlayer(t, loop.Config{Step: loop.Hz(rates[0]), Speed: 1})
			var x loop.Value[float64]
			drawn := 0.0
			for i := range 120 {
				if i == changeAt {
					_ = p.Configure(loop.Config{Step: loop.Hz(rates[1]), Speed: 1})
				}
				f := p.frame(4 * ms)
				for range f.Steps {
					x.Set(x.Current + 100*f.Step.Seconds())
				}
				moved := x.At(f.Alpha) - drawn
				drawn += moved
				// Between the same two states, motion keeps its speed until it reaches the second.
				if moved < 0 || (i >= 30 && f.Steps == 0 && f.Alpha < 1 && !near(moved, 0.4, 1e-6)) {
					t.Fatalf("%v Hz, changed in frame %d: frame %d moves %v", rates, changeAt, i, moved)
				}
			}
		}
	}
}

func TestEventsInDroppedTimeReachTheFrameThatDroppedIt(t *testing.T) {
	for _, config := range []loop.Config{
		{Step: 10 * ms, MaxFrame: 33 * ms, Speed: 1},
		{Step: 10 * ms, MaxSteps: 3, Overflow: loop.Drop, Speed: 1},
	} {
		p := newPlayer(t, config)
		p.frame(1003 * ms)
		if first, last := p.StepEnd(0), p.StepEnd(2); first != 980*ms || last != 1000*ms {
			t.Errorf("%+v: the steps end from %v to %v", config, first, last)
		}
		p.SingleStep()
		if p.frame(5 * ms); p.StepEnd(0) != p.now {
			t.Errorf("a single step ends at %v, want %v", p.StepEnd(0), p.now)
		}
	}
}

func TestASlowServerDropsNoTimeAndAPausedOneDoesNotSpin(t *testing.T) {
	p := newPlayer(t, with(loop.Default(), func(c *loop.Config) { c.Step = time.Second }))
	var frames []loop.Frame
	for p.now < 10*time.Second {
		frames = append(frames, p.frame(p.UntilStep(p.now)+ms))
	}
	if steps, dropped, _ := total(frames); steps != 10 || dropped != 0 || len(frames) > 100 {
		t.Errorf("%d wakes ran %d steps and dropped %v", len(frames), steps, dropped)
	}

	p = newPlayer(t, with(bare(), func(c *loop.Config) { c.MaxSteps = 1 }))
	p.frame(50 * ms)
	owed := p.UntilStep(p.now)
	p.SetPaused(true)
	paused := p.UntilStep(p.now)
	if p.SingleStep(); owed != 0 || paused != 10*ms || p.UntilStep(p.now) != 0 {
		t.Errorf("waits of %v with a backlog, %v paused and %v for a single step", owed, paused, p.UntilStep(p.now))
	}
}

func TestARefusedConfigNamesItsFieldAndChangesNothing(t *testing.T) {
	for want, edit := range map[string]func(*loop.Config){
		"Step is 0s":         func(c *loop.Config) { c.Step = 0 },
		"Step is 99.999µs":   func(c *loop.Config) { c.Step = loop.ShortestStep - 1 },
		"Step is 1.00000000": func(c *loop.Config) { c.Step = loop.LongestStep + 1 },
		"MaxFrame is -1ns":   func(c *loop.Config) { c.MaxFrame = -1 },
		"MaxAccum is -1ns":   func(c *loop.Config) { c.MaxAccum = -1 },
		"MaxSteps is -1":     func(c *loop.Config) { c.MaxSteps = -1 },
		"Overflow is 2":      func(c *loop.Config) { c.Overflow = 2 },
		"Speed is 0;":        func(c *loop.Config) { c.Speed = 0 },
		"Speed is 100.5":     func(c *loop.Config) { c.Speed = 100.5 },
		"Speed is NaN":       func(c *loop.Config) { c.Speed = math.NaN() },
		"Snap is -60":        func(c *loop.Config) { c.Snap = -60 },
		"Snap is NaN":        func(c *loop.Config) { c.Snap = math.NaN() },
		"Snap is +Inf":       func(c *loop.Config) { c.Snap = math.Inf(1) },
	} {
		bad, p := with(loop.Default(), edit), newPlayer(t, bare())
		if err := p.Configure(bad); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "want") {
			t.Errorf("error %v, want %q and the valid range", err, want)
		}
		if _, err := loop.New(bad); err == nil || p.Config() != bare() {
			t.Errorf("%s: New gave %v, and the running clock has %+v", want, err, p.Config())
		}
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	config := with(loop.Default(), func(c *loop.Config) { c.Snap, c.Speed = 60, 1.5 })
	p := newPlayer(t, config)
	var (
		latch loop.Latch
		pacer loop.Pacer
		x     loop.Value[float32]
		look  loop.Amount[float64]
		at    loop.Pair[Vec2]
	)
	allocations := testing.AllocsPerRun(100, func() {
		look.Add(float64(p.UntilStep(p.now) + p.StepEnd(0)))
		at.Set(Vec2{look.Take(), at.At(0.5, Vec2.Lerp).X})
		x.Shift(1)
		latch.Clear()
		_ = p.Configure(config)
		latch.Set(true)
		p.frame(pacer.Next(p.now, time.Second) - p.now)
		x.Set(x.At(p.CutShort(1, loop.Drop).Alpha) + float32(latch.Take().Pressed))
		p.AdvanceVariable(p.now)
	})
	if allocations != 0 {
		t.Errorf("%v allocations a frame, want none", allocations)
	}
}

func BenchmarkAdvance(b *testing.B) {
	p := newPlayer(b, loop.Default())
	b.ReportAllocs()
	for b.Loop() {
		p.frame(7 * ms)
	}
}
