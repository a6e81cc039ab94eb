package verify_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/game/verify"
	"github.com/stepscope/stepscope/cmd/internal/game/verify/verifytest"
)

func watching(paths ...string) verify.Flags {
	f := verifytest.Flags()
	f.Watch = paths
	return f
}

func want(t *testing.T, r *verify.Result, outcome verify.Outcome, fragments ...string) {
	t.Helper()
	text := fmt.Sprint(r.Answer(), r.Patterns, r.Problems, r.Notes, r.Output)
	if r.Outcome != outcome {
		t.Errorf("the outcome is %s, want %s: %s", r.Outcome, outcome, text)
	}
	for _, fragment := range fragments {
		if !strings.Contains(text, fragment) {
			t.Errorf("no %q in %s", fragment, text)
		}
	}
}

func TestTheClassicGames(t *testing.T) {
	for _, c := range verifytest.Cases {
		t.Run(c.Name, func(t *testing.T) {
			c.Check(t, verifytest.Verify(t, hopper(c.Name), watching(hopperValues[c.Watch]...)))
		})
	}
}

func TestNoCorrectGameDiffers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		variants := []string{fmt.Sprint("fixed-", []int{20, 25, 30, 50, 60, 64, 90, 100, 120, 128, 144, 240}[random.IntN(12)]), []string{"", "bouncy"}[random.IntN(2)]}
		f := watching("player.x", "player.y", "shown.x", "shown.y", "camera.x")
		f.Seed, f.Rates = random.Uint64(), fmt.Sprintf("30,%d,uneven", 30+random.IntN(330))
		f.WarmUp, f.Duration = fmt.Sprint(random.IntN(2)*random.IntN(1000), "ms"), fmt.Sprint(3000+random.IntN(1000), "ms")
		f.Press = []string{fmt.Sprint("space@", random.IntN(2700), "ms")}
		r := verifytest.Verify(t, hopper(variants...), f)
		if r.Outcome != verify.Same || r.Values[0].Outcome != verify.Identical {
			t.Errorf("%v with %+v: %s %+v", variants, f, r.Answer(), r.Values)
		}
	}
}

func TestAVariableStepIsCaughtByItsExtremes(t *testing.T) {
	f := watching("player.y")
	r := verifytest.Verify(t, hopper("variable-step"), f)
	var peaks []string
	for _, run := range r.Values[0].Runs[:4] {
		peaks = append(peaks, run.Rate+"="+r.Values[0].Format(*run.Greatest))
	}
	if got := strings.Join(peaks, " "); got != "30=82.3 60=85.6 144=87.5 240=88.1" {
		t.Errorf("the peaks are %s", got)
	}
	if ms := *r.Values[0].Runs[0].FirstDifferenceMs; ms < 1400 || ms > 1480 {
		t.Errorf("it first differs at %v ms, want the top of the jump", ms)
	}
	f.Tolerance = "5%"
	want(t, verifytest.Verify(t, hopper("variable-step"), f), verify.Same)
}

func TestFiguresShowADifferenceInAValueThatNeverMoves(t *testing.T) {
	v := verifytest.Verify(t, formula(func(f *frame) float64 { return fast(f, 1.0/144, 1.0/60) }), watching("v")).Values[0]
	if got := v.Format(*v.Runs[1].Least) + " " + v.OutBy(v.Runs[2]); got != "0.01667 -0.00972" {
		t.Errorf("got %s", got)
	}
}

// fast gives one figure at 144 fps, and another at the other rates.
func fast(f *frame, at144, otherwise float64) float64 {
	if f.rate == 144 {
		return at144
	}
	return otherwise
}

func during(f *frame, from, to float64) float64 {
	if f.time > from && f.time < to {
		return 1
	}
	return 0
}

func TestWhatCountsAsADifference(t *testing.T) {
	wave := func(time float64) float64 { return math.Sin(2 * time) }
	for name, c := range map[string]struct {
		value func(f *frame) float64
		want  verify.Outcome
	}{
		"a lag of three frames":   {func(f *frame) float64 { return wave(f.time - fast(f, 0.05, 0)) }, verify.Close},
		"a lag of five frames":    {func(f *frame) float64 { return wave(f.time - fast(f, 0.083, 0)) }, verify.Differs},
		"peaks within 1%":         {func(f *frame) float64 { return wave(f.time) * fast(f, 1.015, 1) }, verify.Close},
		"peaks beyond 1%":         {func(f *frame) float64 { return wave(f.time) * fast(f, 1.03, 1) }, verify.Differs},
		"one checkpoint out":      {func(f *frame) float64 { return f.time + fast(f, during(f, 1.9, 2.1), 0) }, verify.Close},
		"two apart":               {func(f *frame) float64 { return f.time + fast(f, during(f, 0.9, 1.1)+during(f, 1.9, 2.1), 0) }, verify.Close},
		"two in a row":            {func(f *frame) float64 { return f.time + fast(f, during(f, 1.9, 2.2), 0) }, verify.Differs},
		"a bounce between two":    {func(f *frame) float64 { return math.Abs(math.Mod(f.time+0.013, 2)-1) + fast(f, 1e-4, 0) }, verify.Close},
		"rounding":                {func(f *frame) float64 { return 100 + fast(f, 4e-6, 1e-6)*wave(f.time) }, verify.Still},
		"small, but real":         {func(f *frame) float64 { return fast(f, 4e-5, 1e-5) * wave(f.time) }, verify.Differs},
		"still only at 60":        {func(f *frame) float64 { return fast(f, f.time, 0) }, verify.Differs},
		"still, and elsewhere":    {func(f *frame) float64 { return fast(f, 2, 1) }, verify.Differs},
		"NaN at one rate":         {func(f *frame) float64 { return f.time + math.Sqrt(-fast(f, during(f, 2.02, 2.04), 0)) }, verify.Differs},
		"NaN at 60":               {func(f *frame) float64 { return f.time / f.dt }, verify.NotANumber},
		"out in the warm-up only": {func(f *frame) float64 { return f.time + fast(f, 9*during(f, 0, 0.45), 0) }, verify.Identical},
	} {
		t.Run(name, func(t *testing.T) {
			f := watching("v")
			if strings.Contains(name, "warm-up") {
				f.WarmUp = "0.5s"
			}
			if got := verifytest.Verify(t, formula(c.value), f).Values[0]; got.Outcome != c.want {
				t.Errorf("got %s, want %s", got.Outcome, c.want)
			}
		})
	}
}

func TestAPositionIsOneVectorAtCheckpoints(t *testing.T) {
	body := stateless(func(f *frame) map[string]float64 {
		y := math.Sin(5 * (f.time - fast(f, 0.2, 0)))
		return map[string]float64{"p:x": 1000 * f.time, "p:y": y, "y": y}
	})
	want(t, verifytest.Verify(t, body, watching("p:x", "p:y")), verify.Same)
	want(t, verifytest.Verify(t, body, watching("p:x", "y")), verify.Differs)
}

func TestMissingInOneRunIsADifference(t *testing.T) {
	spawnedAt := func(at144 float64) player {
		return stateless(func(f *frame) map[string]float64 {
			if f.time < fast(f, at144, 1) {
				return nil
			}
			return map[string]float64{"v": max(f.time, 2)}
		})
	}
	want(t, verifytest.Verify(t, spawnedAt(1.02), watching("v")), verify.Same)
	for _, at144 := range []float64{0.5, 1.5, 99} {
		want(t, verifytest.Verify(t, spawnedAt(at144), watching("v")), verify.Differs, "differs at 144 fps.")
	}
}

func TestWhatCannotBeSeenDoesNotPass(t *testing.T) {
	var runs atomic.Int32
	shaky := player{start: func() game {
		n := float64(runs.Add(1))
		return func(f *frame) map[string]float64 {
			return map[string]float64{"v": n * f.time, "t": f.time, "nan": math.NaN(), "one": 1}
		}
	}}
	want(t, verifytest.Verify(t, shaky, watching("v")), verify.Unknown, "Two runs at 60 fps disagree on v")
	want(t, verifytest.Verify(t, shaky, watching("v", "t", "one")), verify.Same, "disagree on v", "never moving: one.")
	want(t, verifytest.Verify(t, shaky, watching("one")), verify.Unknown, "never moving: one. Check that the input")
	want(t, verifytest.Verify(t, shaky, watching("t", "nan")), verify.Unknown, "At 60 fps nan is NaN")
	want(t, verifytest.Verify(t, hopper(), watching("player.x", "playr.y")), verify.Unknown, "--watch playr.y names no number", "the nearest is player.y.")
	want(t, verifytest.Verify(t, hopper("per-frame"), watching("player.x", "playr.y")), verify.Differs, "the nearest is player.y.")
}

func TestWithNothingNamedItSuggestsAndDoesNotJudge(t *testing.T) {
	r := verifytest.Verify(t, hopper(), watching())
	want(t, r, verify.Unknown, "No value was named")
	if got := strings.Join(r.Suggestions, " "); got != "player.x player.y shown.x shown.y camera.x player.lastX" {
		t.Errorf("it suggests %s", got)
	}
}

func TestALaunchersWordsAreHeeded(t *testing.T) {
	saying := func(rate play.Rate, line string, at144 float64) *verify.Result {
		return verifytest.Verify(t, formula(func(f *frame) float64 {
			if f.rate == rate && f.time > 1 {
				f.run.Tell("%s", line)
			}
			return f.time * fast(f, at144, 1)
		}), watching("v"))
	}
	want(t, saying(60, "doubt Only the menu moved.", 1), verify.Unknown, "Only the menu moved.")
	want(t, saying(30, "doubt The cap binds.", 1), verify.Unknown)
	want(t, saying(30, "doubt The cap binds.", 2), verify.Differs)
	want(t, saying(144, "limited", 1), verify.Same)
	want(t, saying(144, "limited", 2), verify.Unknown, "hold its own frame rate down")
	r := saying(240, "fail main.lua:3: boom", 1)
	want(t, r, verify.Unknown, "At 240 fps the game stopped", "boom.")
	if r.Rates[0].Outcome != verify.Same || r.Rates[2].Outcome != verify.Unknown {
		t.Errorf("the rates are %v", r.Rates)
	}
}

func TestADifferenceThatTheEngineMayHaveMadeIsUnknown(t *testing.T) {
	// The scene changes after 2 s, and at 144 fps so many steps later.
	changing := func(steps int, late float64, value func(f *frame) float64) *verify.Result {
		return verifytest.Verify(t, formula(func(f *frame) float64 {
			if due := 2 + fast(f, late, 0); f.time >= due && f.time-f.dt < due {
				f.run.Tell("change %d", 120+int(fast(f, float64(steps), 0)))
			}
			return value(f)
		}), watching("v"))
	}
	outFrom := func(from float64) func(f *frame) float64 {
		return func(f *frame) float64 { return f.time + fast(f, during(f, from, 9), 0) }
	}
	want(t, changing(2, 0.033, outFrom(3)), verify.Unknown, "At 144 fps nothing differs up to 1.99 s")
	want(t, changing(1, 0.1, outFrom(3)), verify.Unknown) // a long step
	want(t, changing(2, 0.033, outFrom(9)), verify.Same)
	want(t, changing(0, 0, outFrom(3)), verify.Differs)
	want(t, changing(6, 0.1, outFrom(3)), verify.Differs)
	want(t, changing(2, 0.033, outFrom(1)), verify.Differs)
	want(t, changing(2, 0.033, func(f *frame) float64 { return f.time + math.Sqrt(-fast(f, during(f, 3, 9), 0)) }), verify.Differs)
	want(t, changing(2, 0.033, func(f *frame) float64 { return max(f.time-2.5, 0) * float64(f.rate) }), verify.Differs, "differs at 30, 144", "2.4 times as fast")
}

func TestOnlyARealFirstDeltaOfZeroIsBlamedForANaN(t *testing.T) {
	const blamed = "a delta time of 0, which the first frame has"
	p := formula(func(*frame) float64 { return math.NaN() })
	want(t, verifytest.Verify(t, p, watching("v")), verify.Unknown, blamed)
	p.traits.ConstantRate = true
	want(t, verifytest.Verify(t, p, watching("v")), verify.Unknown, "a division by 0, or")
	later := formula(func(f *frame) float64 { return math.Sqrt(2 - f.time) })
	want(t, verifytest.Verify(t, later, watching("v")), verify.Unknown, "a division by 0, or")
	atOneRate := formula(func(f *frame) float64 { return fast(f, math.NaN(), f.time) })
	want(t, verifytest.Verify(t, atOneRate, watching("v")), verify.Differs, "a division by 0, or")
}

// broken is a player whose every run goes one way.
type broken struct {
	player
	play func(context.Context, *play.Run) error
}

func (b broken) Play(ctx context.Context, _ *play.Script, run *play.Run) error {
	return b.play(ctx, run)
}

func TestARunThatDoesNotFinish(t *testing.T) {
	f := watching("v")
	want(t, verifytest.Verify(t, broken{play: func(_ context.Context, run *play.Run) error {
		fmt.Fprintln(run, "out of \x1b[2Jmemory")
		return errors.New("exited with status 3")
	}}, f), verify.Unknown, "failed before its first frame: exited with status 3.", "out of \uFFFD[2Jmemory")
	want(t, verifytest.Verify(t, broken{play: func(_ context.Context, run *play.Run) error {
		run.Tell("frame 61")
		return nil
	}}, f), verify.Unknown, "quit after 1 s")
	want(t, verifytest.Verify(t, broken{play: func(context.Context, *play.Run) error { return nil }}, f), verify.Unknown, "quit before its first frame.")
	want(t, verifytest.Verify(t, broken{play: func(ctx context.Context, run *play.Run) error {
		run.Tell("frame 61")
		run.Tell("frame 0")
		if <-ctx.Done(); !errors.Is(context.Cause(ctx), context.Canceled) {
			t.Errorf("a run that had failed was left until %v", context.Cause(ctx))
		}
		return nil
	}}, f), verify.Unknown, "after 1 s: it restarted its engine")
	f.Wait = "1ms"
	want(t, verifytest.Verify(t, broken{play: func(ctx context.Context, _ *play.Run) error {
		<-ctx.Done()
		return ctx.Err()
	}}, f), verify.Unknown, "hung before its first frame", "--wait")
}

func TestAnInterruptGivesNoResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	request, _ := watching("v").Parse()
	_, err := request.Verify(ctx, broken{play: func(context.Context, *play.Run) error { cancel(); return nil }}, func(int64, int64) {})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestPatternsGiveTheirFigures(t *testing.T) {
	for variants, fragment := range map[string]string{
		"per-frame":             "player.x moves 2.4 times as fast at 144 fps",
		"clamped":               "below 60 fps: at 30 fps, player.x moves at 50%",
		"clamped variable-step": "below 60 fps",
		"press-cleared":         "The press at 1 s is lost at 144 and 240 fps",
		"gravity-each-frame":    "2 times as far at 30 fps",
		"variable-step":         "The greatest player.y drifts with the rate, from 82.3 at 30 fps to 88.1 at 240 fps",
	} {
		want(t, verifytest.Verify(t, hopper(strings.Fields(variants)...), watching("player.x", "player.y")), verify.Differs, fragment)
	}
}

func TestSpeedLeavesOutRestsAndTeleports(t *testing.T) {
	want(t, verifytest.Verify(t, hopper("per-frame"), watching("player.y")), verify.Differs, "player.y moves 2.4 times as fast")
	respawns := formula(func(f *frame) float64 {
		if f.rate == 30 {
			return f.time/2 - 20*during(f, 3, 9)
		}
		return f.time - 20*during(f, 3, 9)
	})
	want(t, verifytest.Verify(t, respawns, watching("v")), verify.Differs, "moves at 50% of its speed")
}

func TestRandomNumbersDrawnInEachFrameAreNamed(t *testing.T) {
	serve := formula(func(f *frame) float64 {
		if f.time < 1.005 {
			f.draws++
		}
		return luck(f) * max(f.time-1.005, 0)
	})
	want(t, verifytest.Verify(t, serve, watching("v")), verify.Differs, "Random numbers are drawn in each frame", "5 at 30 fps and 10 at 60")
}

// luck is the latest of a game's random numbers.
func luck(f *frame) float64 {
	return rand.New(rand.NewPCG(uint64(f.run.Script.Seed), uint64(f.draws))).NormFloat64()
}

func TestRandomNumbersAreNotBlamedForWhatAnotherSeedLeavesAlone(t *testing.T) {
	starry := player{start: func() game {
		jumper := hopper("variable-step").start()
		return func(f *frame) map[string]float64 {
			f.draws += 4
			// Luck has its say only after the jump, and then gives a dip.
			return map[string]float64{"v": jumper(f)["player.y"] - during(f, 3, 9)*math.Abs(luck(f))}
		}
	}}
	if r := verifytest.Verify(t, starry, watching("v")); len(r.Patterns) != 1 || r.Patterns[0].ID != "drifts" {
		t.Errorf("the patterns are %v", r.Patterns)
	}
}

func TestNoPatternIsClaimedWithoutEvidence(t *testing.T) {
	onlySlow := watching("player.x")
	onlySlow.Rates = "30" // at which a clamp and one update a frame look alike
	shifted := func(by map[play.Rate]float64) *verify.Result {
		return verifytest.Verify(t, formula(func(f *frame) float64 { return f.time + during(f, 2, 9)*by[f.rate] }), watching("v"))
	}
	for name, r := range map[string]*verify.Result{
		"one slow rate":     verifytest.Verify(t, hopper("clamped"), onlySlow),
		"one odd rate":      verifytest.Verify(t, formula(func(f *frame) float64 { return f.time * fast(f, 1.5, 1) }), watching("v")),
		"scatter":           shifted(map[play.Rate]float64{30: 0.3, 144: 0.4, 240: -0.2}),
		"a bent line":       shifted(map[play.Rate]float64{30: 0.3, 144: -0.02, 240: -0.4}),
		"more than a drift": shifted(map[play.Rate]float64{30: 2, 144: -1.17, 240: -1.5}),
		"luck that follows the play": verifytest.Verify(t, formula(func(f *frame) float64 {
			f.draws = int64(during(f, 1.1, 9) * fast(f, 5, 2))
			return f.time + during(f, 2, 9)*luck(f)
		}), watching("v")),
		"a burst of luck at one rate": verifytest.Verify(t, formula(func(f *frame) float64 {
			f.draws = int64(during(f, 1.1, 9) * fast(f, 50, 2))
			return f.time + during(f, 2, 9)*luck(f)
		}), watching("v")),
		"two jumps, and no speed": verifytest.Verify(t, formula(func(f *frame) float64 {
			start := fast(f, 2.005, 1.005)
			return during(f, start, 9) + during(f, start+f.dt, 9)
		}), watching("v")),
	} {
		if r.Outcome != verify.Differs || len(r.Patterns) > 0 {
			t.Errorf("%s: %s with %v", name, r.Outcome, r.Patterns)
		}
	}
}

func TestConstantRatesLeaveOutUneven(t *testing.T) {
	p := formula(func(f *frame) float64 { return f.time })
	p.traits.ConstantRate = true
	r := verifytest.Verify(t, p, watching("v"))
	want(t, r, verify.Same, "no uneven run")
	if slices.ContainsFunc(r.Rates, func(r verify.RateOutcome) bool { return r.Rate == "uneven" }) {
		t.Errorf("the rates are %v", r.Rates)
	}
}

func BenchmarkVerify(b *testing.B) {
	for _, duration := range []string{"10s", "100s"} {
		b.Run(duration, func(b *testing.B) {
			f := watching("shown.x", "shown.y")
			f.Duration = duration
			for b.Loop() {
				request, _ := f.Parse()
				if _, err := request.Verify(b.Context(), hopper("variable-step"), func(int64, int64) {}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
