package history_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

func TestTheVerdictFollowsEachGuardThatIsSwitchedOn(t *testing.T) {
	g := newGame(t, preset("unguarded"), load{stepCost: 20 * ms, jitter: ms})
	g.settle(5 * time.Second)
	config := preset("unguarded")
	for _, c := range []struct {
		edit func()
		want history.Verdict
	}{
		{func() {}, history.Spiral},
		{func() { config.MaxSteps = 8 }, history.BacklogGrowing},
		{func() { config.MaxAccum = 250 * ms }, history.GuardHolding},
		{func() { config.MaxAccum = 0 }, history.BacklogGrowing},
		{func() { config.Overflow = loop.Drop }, history.GuardHolding},
		{func() { config.MaxSteps = 0 }, history.Spiral},
	} {
		c.edit()
		if err := g.clock.Configure(config); err != nil {
			t.Fatal(err)
		}
		if verdicts, _ := g.run(2 * time.Second); !slices.Equal(verdicts, []history.Verdict{c.want}) {
			t.Errorf("under %+v: %v, want only %s", config, verdicts, c.want)
		}
	}
}

func TestANoisyHealthyLoopRaisesNoAlarm(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 0))
	for _, name := range []string{"default", "frame-clamp", "unguarded", "bevy"} {
		for _, fps := range []float64{30, 60, 144} {
			g := newGame(t, preset(name), load{fps: fps, jitter: 2 * ms})
			for range 20_000 {
				g.stepCost = 8*ms + time.Duration(r.IntN(int(9*ms))) // over budget now and then
				if r.IntN(100) == 0 {
					g.snag = time.Duration(r.IntN(int(30 * ms))) // the scheduler took the core
				}
				g.advance()
			}
			if worst := g.history.Worst(); worst != history.KeepingUp && worst != history.CatchingUp {
				t.Errorf("%s at %v fps: %s", name, fps, worst)
			}
		}
	}
}

func TestTheWorstVerdictOutlivesTheRingAndDoesNotDependOnIt(t *testing.T) {
	g := newGame(t, preset("frame-clamp"), load{})
	tiny := history.New(1)
	for _, c := range []struct {
		cost       time.Duration
		now, worst history.Verdict
	}{
		{0, history.KeepingUp, history.KeepingUp},
		{20 * ms, history.BacklogGrowing, history.BacklogGrowing},
		{0, history.KeepingUp, history.BacklogGrowing},
	} {
		g.stepCost = c.cost
		for range 500 {
			if d := g.frame(); tiny.Add(g.latest).Number > 0 && tiny.Diagnose().Verdict != d.Verdict {
				t.Fatalf("frame %d is %s, but %s in a ring of one", g.latest.Number, d.Verdict, tiny.Diagnose().Verdict)
			}
		}
		now := tiny.Diagnose().Verdict
		if g.history.Forget(); now != c.now || tiny.Worst() != c.worst || g.history.Worst() != c.worst {
			t.Errorf("%s, at worst %s and %s; want %s and %s", now, tiny.Worst(), g.history.Worst(), c.now, c.worst)
		}
		tiny.Forget()
	}
}

// An attached game need not say what guards it has.
func TestGuardsThatTheConfigDoesNotListAreJudgedByWhatTheyDo(t *testing.T) {
	for name, want := range map[string]history.Verdict{
		"default": history.GuardHolding, "accum-clamp": history.GuardHolding, "godot": history.GuardHolding,
		"frame-clamp": history.BacklogGrowing, "unguarded": history.Spiral,
	} {
		g := newGame(t, preset(name), load{stepCost: 20 * ms})
		seen := history.New(64)
		for g.now < 20*time.Second {
			g.advance()
			r := g.latest
			r.Config, r.Capped, r.Dropped = loop.Config{Step: r.Step}, false, loop.Dropped{Other: r.Dropped.Total()}
			seen.Add(r)
		}
		if got := seen.Diagnose().Verdict; got != want || seen.Worst() != want {
			t.Errorf("%s: %s and at worst %s, want %s", name, got, seen.Worst(), want)
		}
	}
}

func TestTheStatusSaysWhatMovesTheClock(t *testing.T) {
	for fps, want := range map[float64]string{
		138:   "Keeping up, but snap slows the game's clock by 4.2%",
		143.2: "Keeping up, but snap slows the game's clock by 0.56%",
		143.5: "Keeping up",
		147:   "Keeping up, but snap speeds the game's clock up by 2.1%",
	} {
		config := loop.Default()
		config.Snap = 144
		if _, d := newGame(t, config, load{fps: fps}).run(2 * time.Second); d.String() != want {
			t.Errorf("%v fps: %q, want %q", fps, d, want)
		}
	}

	const us = time.Microsecond
	for want, other := range map[string][2]time.Duration{
		"Keeping up": {49 * us, 49 * us},
		"Keeping up, with the loop's own rule smoothing frames by up to 0.12 ms": {120 * us, -120 * us},
		"Keeping up, but the loop's own rule slows the game's clock by 5%":       {ms, 0},
		"Keeping up, but the loop's own rule speeds the game's clock up by 10%":  {-ms, -ms},
	} {
		h := history.New(200)
		for i := range 200 {
			h.Add(history.Record{Frame: loop.Frame{Real: 10 * ms, Steps: 1, Step: 10 * ms, Adjusted: loop.Adjusted{Other: other[i%2]}}})
		}
		if got := h.Diagnose().String(); got != want || h.Worst() != history.KeepingUp {
			t.Errorf("%q and at worst %s, want %q", got, h.Worst(), want)
		}
		h.Add(history.Record{Frame: loop.Frame{Real: 900 * ms, Steps: 1, Step: 10 * ms, Dropped: loop.Dropped{Other: 890 * ms}}})
		h.Add(history.Record{Frame: loop.Frame{Real: 10 * ms, Steps: 1, Step: 10 * ms}})
		if got := h.Diagnose().String(); got != "Keeping up, after the loop's own rule dropped 890 ms" || h.Worst() != history.GuardHolding {
			t.Errorf("after a discarded frame: %q and at worst %s", got, h.Worst())
		}
	}
}

// BenchmarkAdd should take the same time a frame whatever the ring's size.
func BenchmarkAdd(b *testing.B) {
	for name, capacity := range map[string]int{"ring of 16": 16, "ring of 4096": 4096} {
		b.Run(name, func(b *testing.B) {
			h := history.New(capacity)
			r := history.Record{Frame: loop.Frame{Real: 160 * ms, Steps: 8, Step: loop.Hz(60)}, Config: loop.Default(), StepCost: 160 * ms}
			b.ReportAllocs()
			for b.Loop() {
				h.Add(r)
			}
		})
	}
}

func TestAListedCapDoesNotHideAnUnlistedClamp(t *testing.T) {
	g, seen := newGame(t, loop.Default(), load{stepCost: 20 * ms}), history.New(64)
	for g.now < 20*time.Second {
		g.advance()
		r := g.latest
		r.Config.MaxAccum, r.Dropped = 0, loop.Dropped{Other: r.Dropped.Total()}
		seen.Add(r)
	}
	if got := seen.Diagnose().Verdict; got != history.GuardHolding || seen.Worst() != got {
		t.Errorf("%s and at worst %s, want a guard holding", got, seen.Worst())
	}
}

func TestASpiralThatHappenedIsNotWithdrawn(t *testing.T) {
	h, frame := history.New(8), loop.Frame{Real: 600 * ms, Steps: 30, Step: loop.Hz(60)}
	for range 5 {
		h.Add(history.Record{Frame: frame, StepCost: 600 * ms})
	}
	frame.Steps, frame.Dropped.Other = 1, time.Second
	if h.Add(history.Record{Frame: frame, StepCost: 20 * ms}); h.Diagnose().Verdict == history.Spiral || h.Worst() != history.Spiral {
		t.Errorf("%s and at worst %s", h.Diagnose().Verdict, h.Worst())
	}
}

func TestALoopThatRoundsItsTimeHasNoGuardHolding(t *testing.T) {
	h := history.New(8)
	for range 100 {
		h.Add(history.Record{Frame: loop.Frame{Real: 17 * ms, Steps: 1, Step: loop.Hz(60), Dropped: loop.Dropped{Other: 17*ms - loop.Hz(60)}}})
	}
	if h.Worst() != history.KeepingUp {
		t.Errorf("at worst %s", h.Worst())
	}
}

func TestAGuardIsMeasuredFromWhenItActsAndLetsGoSoonAfter(t *testing.T) {
	g := newGame(t, preset("bullet"), load{})
	g.settle(2 * time.Second)
	g.fps = 30
	if _, d := g.run(200 * ms); d.Verdict != history.GuardHolding || d.Speed > 0.51 {
		t.Errorf("%q, want half speed", d)
	}
	g.fps = 60
	if _, d := g.run(200 * ms); d.Verdict != history.KeepingUp {
		t.Errorf("%q, after the frames recovered", d)
	}
}

func TestAnUnlistedGuardThatDiscardsAFrameDisprovesASpiral(t *testing.T) {
	g := newGame(t, preset("unguarded"), load{stepCost: 18 * ms})
	for g.history.Diagnose().Verdict != history.Spiral {
		g.advance()
	}
	cost := g.latest.StepCost
	g.history.Add(history.Record{Frame: loop.Frame{Real: cost, Step: g.latest.Step, Dropped: loop.Dropped{Other: cost}}, Config: g.latest.Config})
	if got := g.history.Worst(); got != history.GuardHolding {
		t.Errorf("at worst %s, want a guard holding", got)
	}
}

func TestStepsThatGetCheaperButStayOverBudgetWereStillHeadingForASpiral(t *testing.T) {
	g := newGame(t, preset("accum-clamp"), load{stepCost: 34 * ms})
	for g.history.Diagnose().Verdict != history.Spiral {
		g.advance()
	}
	g.stepCost = 20 * ms
	if _, d := g.run(time.Second); d.Verdict != history.GuardHolding || g.history.Worst() != history.Spiral {
		t.Errorf("%s and at worst %s", d.Verdict, g.history.Worst())
	}
}

func TestCheapStepsAreNotBlamedForSlowFrames(t *testing.T) {
	got := history.Diagnosis{Verdict: history.GuardHolding}.String() // its steps are free
	if want := "Falling behind until a guard holds: frames are slow, mostly outside their steps"; got != want {
		t.Errorf("%q, want %q", got, want)
	}
}
