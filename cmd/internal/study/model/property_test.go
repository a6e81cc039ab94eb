package model_test

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/game/attach/attachtest"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/model"
	"github.com/stepscope/stepscope/loop/history"
)

var (
	modelSeed  = flag.Uint64("model-seed", 1, "seeds the games whose loops are named")
	modelGames = flag.Int("model-games", 150, "how many of them")
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// watch sends a probe's lines to a scope, and returns the frames that it made of them.
func watch(t testing.TB, lines []string) (records []history.Record) {
	session := must(attach.Open(0, nil, nil))
	defer session.Join()
	defer session.Close()
	probe := attachtest.Dial(t, session.Address())
	go func() {
		_, _ = probe.Write([]byte(strings.Join(lines, "\n") + "\n")) // a failure shows as frames that are missing
		probe.Close()
	}()
	ctx, cancel := context.WithTimeout(t.Context(), attachtest.Patience)
	defer cancel()
	for ctx.Err() == nil {
		for _, e := range session.Wait(ctx) {
			switch e.Kind {
			case attach.Framed:
				records = append(records, e.Record)
			case attach.Detached:
				return records
			case attach.Warned:
				t.Fatal(e.Text)
			}
		}
	}
	t.Fatal("the scope did not see the game leave")
	return nil
}

func writeLog(t testing.TB, records []history.Record) string {
	var text strings.Builder
	out := history.NewCSV(&text)
	for _, r := range records {
		must(0, out.Write(r))
	}
	must(0, out.Flush())
	path := filepath.Join(t.TempDir(), "log.csv")
	must(0, os.WriteFile(path, []byte(text.String()), 0o600))
	return path
}

func options(flags ...string) settings.Options {
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	bound := settings.Bind(set, settings.Headless(), settings.In(settings.Clock, settings.World, settings.Load, settings.Frames, settings.End)...)
	must(0, set.Parse(flags))
	return must(bound.Options())
}

// predict does what compare does for the user's own row.
func predict(t testing.TB, path string, flags ...string) (study.Result, *model.Proof) {
	frames := must(source.Load(options(append(flags, "--workload", path)...), source.ToCompare, nil))
	o, proof, err := model.Start(t.Context(), frames)
	must(0, err)
	return proof.Yours(study.Run(t.Context(), must(rig.NewVirtual(o.Settings, o.Plan)), nil)), proof
}

func speedOf(frames []frame) float64 {
	var real, simulated float64
	for _, f := range frames {
		real, simulated = real+f.dt, simulated+f.simulated
	}
	last := frames[len(frames)-1]
	if last.stepCost > last.simulated { // that cost has yet to show in a frame
		real += last.stepCost
	}
	return simulated / real
}

// strayOf plays some frame times under a model's flags, and returns how far its
// simulated time ever is from the game's, as a share of the whole.
func strayOf(flags []string, frames []frame) (most float64) {
	var plan rig.Plan
	for _, f := range frames {
		plan.Frames = append(plan.Frames, time.Duration(math.Round(f.dt*1e9)))
	}
	var game, rule float64
	must(rig.NewVirtual(options(flags...).Settings, plan)).Run(context.Background(), func(r history.Record) {
		game, rule = game+frames[r.Number-1].simulated, rule+r.Simulated().Seconds()
		most = max(most, math.Abs(game-rule))
	})
	return most / game
}

func within(got, want, share float64) bool { return math.Abs(got-want) <= share*want }

// A model is true if it follows the game through another run, which it has not seen.
func TestEveryGameGetsATrueModelOrAWarning(t *testing.T) {
	const seconds = 8
	tally := map[string]int{}
	for i := range *modelGames {
		r := rand.New(rand.NewPCG(*modelSeed, uint64(i)))
		g := randomGame(r)
		frames := g.play(r, seconds)
		records := watch(t, g.lines(frames))
		path := writeLog(t, records)
		yours, proof := predict(t, path)
		m := proof.Model
		fail := func(format string, args ...any) {
			t.Errorf("game %d, %+v\n%v\n%s", i, g, m, fmt.Sprintf(format, args...))
		}

		var live model.Tracker
		for _, record := range records {
			live.Add(record)
			live.Settle()
		}
		// Which rule is the nearest to a game that has none may differ, since only a log shows a snap.
		if final := live.Final(); (final.Fits() || m.Fits()) && (!slices.Equal(final.Flags(), m.Flags()) || final.Reproduced != m.Reproduced) {
			fail("but live: %v", final)
		}
		if !within(yours.EffectiveSpeed, speedOf(frames), 0.051) || !within(float64(yours.Frames), float64(len(frames)), 0.051) {
			fail("yours is %d frames at %.3f, for %d at %.3f", yours.Frames, yours.EffectiveSpeed, len(frames), speedOf(frames))
		}

		outcome := "true"
		switch stray := strayOf(m.Flags(), g.play(r, seconds)); {
		case !m.Fits():
			outcome = "no rule, and warned"
			if !g.foreign() && !g.hidesAccumulator {
				fail("though the scope knows this loop")
			}
		case proof.Doubt != "":
			outcome = "the replay was off, and warned"
		case stray > 0.05:
			outcome = "WRONG"
			fail("in another run it strays by %.1f%%", 100*stray)
		}
		if outcome != "true" && proof.Warning("yours") == "" && outcome != "WRONG" {
			fail("with no warning")
		}
		if outcome != "true" && !g.foreign() {
			t.Logf("game %d, %+v\n%v %s", i, g, m, proof.Doubt)
		}
		if slower := g; outcome == "true" && !g.foreign() && g.kind != "variable" {
			slower.hz /= 2
			predicted, _ := predict(t, path, "--hz", fmt.Sprint(slower.hz))
			right := within(predicted.EffectiveSpeed, speedOf(slower.play(r, seconds)), 0.05)
			tally[fmt.Sprint("half the rate, speed within 5%: ", right)]++
		}
		tally[map[bool]string{false: "known: ", true: "foreign: "}[g.foreign()]+outcome]++
	}
	t.Log(tally)
	if right, wrong := tally["half the rate, speed within 5%: true"], tally["half the rate, speed within 5%: false"]; wrong > right/10 {
		t.Errorf("%d predictions were right, and %d wrong", right, wrong)
	}
	if known := tally["known: true"]; known < *modelGames*2/3 {
		t.Errorf("only %d games have a true model: a warning is no answer for the rest", known)
	}
}
