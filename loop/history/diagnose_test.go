package history_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

type load struct {
	fps              float64 // or 0 for 60
	stepCost, jitter time.Duration
}

// game is a loop whose steps make its next frame late, as a real one's do.
type game struct {
	load
	clock   *loop.Clock
	history *history.History
	random  *rand.Rand

	now    time.Duration
	hitch  time.Duration // lengthens the next frame
	snag   time.Duration // lengthens the next frame's steps
	latest history.Record
}

func newGame(t *testing.T, config loop.Config, l load) *game {
	t.Helper()
	clock, err := loop.New(config)
	if err != nil {
		t.Fatal(err)
	}
	if l.fps == 0 {
		l.fps = 60
	}
	return &game{load: l, clock: clock, history: history.New(256), random: rand.New(rand.NewPCG(1, 0))}
}

func (g *game) frame() history.Diagnosis {
	g.advance()
	return g.history.Diagnose()
}

func (g *game) settle(d time.Duration) {
	for end := g.now + d; g.now < end; {
		g.advance()
	}
}

func (g *game) advance() {
	const overhead = 200 * time.Nanosecond // on a real clock, even no steps take some time
	g.now += max(loop.Hz(g.fps), g.latest.StepCost) + g.hitch + time.Duration(g.random.Int64N(int64(g.jitter)+1))
	f := g.clock.Advance(g.now)
	cost := time.Duration(f.Steps)*g.stepCost + g.snag + overhead
	g.latest = g.history.Add(history.Record{Frame: f, Config: g.clock.Config(), StepCost: cost})
	g.hitch, g.snag = 0, 0
}

// run returns the verdicts in turn, without repeats, and the last diagnosis.
func (g *game) run(d time.Duration) (verdicts []history.Verdict, last history.Diagnosis) {
	for end := g.now + d; g.now < end; {
		last = g.frame()
		verdicts = append(verdicts, last.Verdict)
	}
	return slices.Compact(verdicts), last
}

func preset(name string) loop.Config {
	presets := loop.Presets()
	return presets[slices.IndexFunc(presets, func(p loop.Preset) bool { return p.Name == name })].Config
}

func TestEachStateHasItsVerdictAndNamesItsGuard(t *testing.T) {
	slow := load{stepCost: 20 * ms}
	capped := func(overflow loop.Overflow, maxAccum time.Duration) loop.Config {
		return loop.Config{Step: ms, MaxSteps: 8, Overflow: overflow, MaxAccum: maxAccum, Speed: 1}
	}
	double := loop.Default()
	double.Speed = 2

	for _, c := range []struct {
		config  loop.Config
		load    load
		verdict history.Verdict
		says    string
	}{
		{loop.Default(), load{stepCost: 16 * ms}, history.KeepingUp, "Keeping up"},
		{loop.Default(), load{fps: 10}, history.KeepingUp, "Keeping up"},
		{loop.Default(), slow, history.GuardHolding, "Guard holding at 83% speed: the step cap and MAX_ACCUM"},
		{preset("accum-clamp"), slow, history.GuardHolding, "Guard holding at 83% speed: MAX_ACCUM"},
		{preset("godot"), slow, history.GuardHolding, "Guard holding at 83% speed: the step cap"},
		{preset("bullet"), load{stepCost: 16900 * time.Microsecond}, history.GuardHolding, "Guard holding at 99% speed: the step cap"},
		{preset("gaffer"), slow, history.GuardHolding, "Guard holding at 50% speed: MAX_FRAME"},
		{preset("gaffer"), load{fps: 2}, history.GuardHolding, "Guard holding at 50% speed: MAX_FRAME"},
		{double, load{stepCost: 10 * ms}, history.GuardHolding, "167% speed (200% asked)"},
		{preset("frame-clamp"), slow, history.BacklogGrowing, "Backlog growing at 83% speed"},
		{preset("unguarded"), slow, history.Spiral, "Spiral"},

		// A cap must not slow the game in silence (Godot #49426).
		{capped(loop.Drop, 0), load{}, history.GuardHolding, "48% speed: the step cap"},
		{capped(loop.Carry, 250*ms), load{}, history.GuardHolding, "48% speed: the step cap"},
		{capped(loop.Carry, 0), load{}, history.BacklogGrowing, "48% speed: 15608 steps owed behind the step cap"},
	} {
		_, d := newGame(t, c.config, c.load).run(30 * time.Second)
		if d.Verdict != c.verdict || !strings.Contains(d.String(), c.says) {
			t.Errorf("%+v under %+v: %s, %q; want %s, %q", c.config, c.load, d.Verdict, d, c.verdict, c.says)
		}
	}
}

func TestTheVerdictIsSteadyUnderASteadyLoad(t *testing.T) {
	for _, p := range loop.Presets() {
		for _, fps := range []float64{5, 20, 45, 55, 144} {
			for _, share := range []float64{0, 0.5, 0.8, 1.01, 1.03, 1.1, 1.5, 4} {
				for _, jitter := range []time.Duration{0, ms} {
					g := newGame(t, p.Config, load{fps, time.Duration(share * float64(p.Config.Step)), jitter})
					g.settle(2 * time.Minute)
					if verdicts, _ := g.run(2 * time.Second); len(verdicts) > 1 {
						t.Errorf("%s under %+v: the verdict changed %d times: %v...", p.Name, g.load, len(verdicts)-1, verdicts[:2])
					}
				}
			}
		}
	}
}

func TestALoneHitchIsNoSpiralAndPasses(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for _, p := range loop.Presets() {
		for range 20 {
			g := newGame(t, p.Config, load{fps: 70 + 180*r.Float64(), stepCost: 2 * ms})
			g.settle(time.Second + time.Duration(r.IntN(20))*ms)
			hitch := []time.Duration{60 * ms, 400 * ms, 2 * time.Second, 10 * time.Second}[r.IntN(4)]
			g.hitch, g.snag = hitch, hitch*time.Duration(r.IntN(2)) // the machine may choke on the burst too

			verdicts, _ := g.run(2*hitch + time.Second)
			g.settle(hitch + 2*time.Second)
			if last := g.frame(); slices.Contains(verdicts, history.Spiral) || last.String() != "Keeping up" {
				t.Errorf("%s under %+v, a hitch of %v: %v, and then %q", p.Name, g.load, hitch, verdicts, last)
			}
		}
	}
}

func TestAStallIsToldFrameByFrame(t *testing.T) {
	config := loop.Config{Step: 10 * ms, MaxFrame: 250 * ms, MaxSteps: 8, Speed: 1}
	g := newGame(t, config, load{fps: 100})
	g.run(time.Second)
	g.hitch = 490 * ms
	for _, want := range []string{
		"Guard holding", "Catching up: 10 steps owed", "Catching up: 3 steps owed", "Keeping up, after MAX_FRAME dropped 250 ms",
	} {
		if got := g.frame().String(); !strings.HasPrefix(got, want) {
			t.Errorf("%q, want %q", got, want)
		}
	}
}

func TestTheVerdictFollowsALoadThatLifts(t *testing.T) {
	for _, name := range []string{"default", "frame-clamp", "accum-clamp", "godot", "unguarded"} {
		g := newGame(t, preset(name), load{stepCost: 20 * ms})
		g.run(10 * time.Second)
		g.stepCost = 0
		g.frame() // still as long as the last slow steps made it
		g.frame()
		verdicts, last := g.run(time.Second)
		if last.Verdict != history.KeepingUp || slices.Contains(verdicts, history.Spiral) || slices.Contains(verdicts, history.BacklogGrowing) {
			t.Errorf("%s: %v in the second after the load lifted", name, verdicts)
		}
	}
}

func TestGuardsSwitchedOffAreNoLongerHolding(t *testing.T) {
	g := newGame(t, preset("godot"), load{stepCost: 20 * ms})
	g.settle(5 * time.Second)
	if err := g.clock.Configure(preset("unguarded")); err != nil {
		t.Fatal(err)
	}
	if _, d := g.run(2 * time.Second); d.Verdict != history.Spiral {
		t.Errorf("%s, want a spiral", d.Verdict)
	}
}

func TestAPausedLoopIsNotInTrouble(t *testing.T) {
	g := newGame(t, preset("frame-clamp"), load{stepCost: 20 * ms})
	g.run(5 * time.Second)
	g.clock.SetPaused(true)
	if d := g.frame(); d.Verdict != history.KeepingUp || d.String() != "Paused" {
		t.Errorf("%s, %q; want it paused", d.Verdict, d)
	}
}

func TestTheRatesAreMeasured(t *testing.T) {
	_, d := newGame(t, loop.Config{Step: 10 * ms, Speed: 0.5}, load{fps: 25}).run(3 * time.Second)
	if d.FPS != 25 || d.FrameTime != 40*ms || d.StepsPerSecond != 50 || d.Speed != 0.5 {
		t.Errorf("%#v, want 25 fps, 40ms, 50 steps a second and half speed", d)
	}
}

func TestNoTimeAtAllGivesNumbers(t *testing.T) {
	h := history.New(8)
	for range 10 {
		d := h.Diagnose()
		if sum := d.FPS + d.Speed + d.StepsPerSecond; d.Verdict != history.KeepingUp || math.IsNaN(sum) || math.IsInf(sum, 0) {
			t.Fatalf("after %d empty frames: %#v", h.Len(), d)
		}
		h.Add(history.Record{})
	}
}

func TestTheStatusSaysWhyALoopIsHeadingForTrouble(t *testing.T) {
	for _, c := range []struct {
		preset string
		load   load
		want   string
	}{
		{"unguarded", load{stepCost: 20 * ms}, "Spiral: steps take 120% of their budget, so frames keep growing"},
		{"unguarded", load{stepCost: 16_700 * time.Microsecond}, "Spiral: steps cost more than they simulate, so frames keep growing"},
		{"unguarded", load{stepCost: 16_500 * time.Microsecond, jitter: 40 * ms}, "Spiral: steps leave only 1% of the time for other work, so frames keep growing"},
		{"default", load{stepCost: 17 * ms}, "Falling behind until a guard holds: steps take 102% of their budget"},
		{"frame-clamp", load{stepCost: 17 * ms}, "Backlog growing: steps take 102% of their budget"},
	} {
		g := newGame(t, preset(c.preset), c.load)
		d := g.frame()
		for g.now < time.Minute && (d.Verdict == history.KeepingUp || d.Verdict == history.CatchingUp) {
			d = g.frame()
		}
		if d.String() != c.want {
			t.Errorf("%s under %+v: %q, want %q", c.preset, c.load, d, c.want)
		}
	}
}
