package workload

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func measured(log []history.Record) rig.Sums {
	h := history.New(1)
	for _, r := range log {
		h.Add(r)
	}
	return rig.Measure(h)
}

func simulate(t testing.TB, s rig.Settings, plan rig.Plan) (result rig.Sums, log []history.Record) {
	r := must(rig.NewVirtual(s, plan))
	defer r.Close()
	return r.Run(t.Context(), func(record history.Record) { log = append(log, record) }), log
}

func settingsOf(config loop.Config) rig.Settings {
	s := rig.Defaults()
	s.Clock, s.AutoAccum = config, false
	return s
}

func predict(t testing.TB, w *Workload, config loop.Config) rig.Sums {
	s := settingsOf(config)
	s.FPS, s.VSync = w.Pacing().FPS, w.Pacing().VSync
	r := must(rig.NewVirtual(s, rig.Plan{Workload: w}))
	defer r.Close()
	return r.Run(t.Context(), nil)
}

// miss names the figure that is out by more than a share, and by more than
// 50 ms or one step.
func miss(got, want rig.Sums, share, peakShare float64) string {
	for _, figure := range []struct {
		name                    string
		got, want, share, slack float64
	}{
		{"dropped", got.DroppedMs, want.DroppedMs, share, 50},
		{"most steps", float64(got.MostSteps), float64(want.MostSteps), peakShare, 1},
		{"longest frame", got.LongestFrameMs, want.LongestFrameMs, peakShare, 50},
	} {
		if math.Abs(figure.got-figure.want) > max(figure.share*figure.want, figure.slack) {
			return fmt.Sprintf("%s is %.0f, want %.0f", figure.name, figure.got, figure.want)
		}
	}
	return ""
}

type namedLoop struct {
	name   string
	config loop.Config
}

// loopsAt returns the five loops of the logs in testdata, at any step rate.
func loopsAt(hz float64) []namedLoop {
	with := func(name string, edit func(*loop.Config)) namedLoop {
		config := loop.Default()
		config.Step = loop.Hz(hz)
		edit(&config)
		return namedLoop{name, config}
	}
	return []namedLoop{
		with("default", func(*loop.Config) {}),
		with("unguarded", func(c *loop.Config) { c.MaxFrame, c.MaxAccum, c.MaxSteps = 0, 0, 0 }),
		with("cap3", func(c *loop.Config) { c.MaxSteps = 3 }),
		with("clamp100", func(c *loop.Config) { c.MaxFrame, c.MaxAccum, c.MaxSteps = 100*ms, 100*ms, 0 }),
		with("hz30", func(c *loop.Config) { c.Step = loop.Hz(hz / 2) }),
	}
}

// allowed returns how far out a prediction may be. A spiral is chaotic.
func allowed(from, to namedLoop) (share, peakShare float64) {
	if share = 0.25; from.name == "default" || from.name == "unguarded" {
		share = 0.15
	}
	if to.name == "unguarded" {
		return share, 0.3
	}
	return share, share
}

func bossLog(name string) []history.Record {
	file := must(capture.ReadFile("testdata/boss-"+name+".csv", nil))
	return slices.Collect(must(file.Select("")).Log.Records())
}

func TestEachRealLogPredictsTheOthers(t *testing.T) {
	for _, from := range loopsAt(60) {
		w := must(FromLog(slices.Values(bossLog(from.name))))
		if p := w.Pacing(); p.FPS != 60 || p.VSync {
			t.Errorf("%s: paced by %+v, want a limiter at 60 fps", from.name, p)
		}
		for _, to := range loopsAt(60) {
			got, want := predict(t, w, to.config), measured(bossLog(to.name))
			t.Logf("%s from %s: dropped %.0f of %.0f ms, %d of %d steps, longest %.0f of %.0f ms",
				to.name, from.name, got.DroppedMs, want.DroppedMs, got.MostSteps, want.MostSteps, got.LongestFrameMs, want.LongestFrameMs)
			share, _ := allowed(from, to)
			if fault := miss(got, want, share, share); fault != "" {
				t.Errorf("%s from %s: %s", to.name, from.name, fault)
			}
		}
	}
}

var games = flag.Uint64("games", 16, "how many random games to predict")

// Under vsync a log shows the draw cost only to within a period, and another
// loop may sit at the edge of one. So a few of those predictions may miss.
func TestLogsOfOtherGamesPredictTheirOtherRuns(t *testing.T) {
	predictions, misses := map[bool]int{}, map[bool][]string{}
	for seed := range *games {
		random := rand.New(rand.NewPCG(seed, 2))
		g := randomGame(random)
		loops := loopsAt(g.hz)
		logs := make([][]history.Record, len(loops))
		for i, l := range loops {
			logs[i] = g.play(l.config, random)
		}
		for i, from := range loops {
			w := must(FromLog(slices.Values(logs[i])))
			for j, to := range loops {
				if i == j {
					continue
				}
				predictions[g.vsync]++
				share, peakShare := allowed(from, to)
				if fault := miss(predict(t, w, to.config), measured(logs[j]), share, peakShare); fault != "" {
					misses[g.vsync] = append(misses[g.vsync], fmt.Sprintf("seed %d, %s from %s: %s (%v)", seed, to.name, from.name, fault, g))
				}
			}
		}
	}
	for vsync, mayMiss := range map[bool]float64{false: 0.005, true: 0.1} {
		t.Logf("vsync %t: %d of %d predictions missed", vsync, len(misses[vsync]), predictions[vsync])
		if predictions[vsync] == 0 || float64(len(misses[vsync])) > mayMiss*float64(predictions[vsync]) {
			t.Errorf("vsync %t: want at most %g%% missed:\n%s", vsync, 100*mayMiss, strings.Join(misses[vsync], "\n"))
		}
	}
}

// stallOf returns a game with no cost but a log's first stall, amid the steps of that frame.
func stallOf(log []history.Record) *Workload {
	i := slices.IndexFunc(log, func(r history.Record) bool { return r.Stall > 0 })
	before := log[i].Simulated() / 2
	for _, r := range log[:i] {
		before += r.Simulated()
	}
	return FromPhases(Phase{For: before}, Phase{For: time.Hour, Stall: log[i].Stall})
}

func TestASimulatedLogRoundTrips(t *testing.T) {
	for seed := range 10 * *games {
		random := rand.New(rand.NewPCG(seed, 3))
		fps, hz := oneOf(random, 30, 59.94, 60, 144), oneOf[float64](random, 30, 60, 120)
		load := rig.Load{
			StepCost: time.Duration((0.05 + 1.3*random.Float64()) * float64(loop.Hz(hz))),
			Stall:    time.Duration(100+random.IntN(2000)) * ms,
		}
		from, to := oneOf(random, loopsAt(hz)...), oneOf(random, loopsAt(hz)...)
		a, b := settingsOf(from.config), settingsOf(to.config)
		a.FPS, a.Load, b.FPS, b.Load = fps, load, fps, load

		logged, log := simulate(t, a, rig.Plan{Duration: oneOf(random, 10*time.Second, 30*time.Second)})
		plan := rig.Plan{Steps: int64(math.Round(logged.SimulatedMs / rig.Ms(b.Clock.Step)))}
		if to.name == "unguarded" && load.StepCost > b.Clock.Step {
			// A Load stalls at a real second, by which two overloaded loops are at different
			// places in the game. A spiral multiplies that, so it stalls where the log did.
			b.Load.Stall, plan.Workload = 0, stallOf(log)
		}
		want, _ := simulate(t, b, plan)
		got := predict(t, must(FromLog(slices.Values(log))), to.config)
		const share = 0.05
		if math.Abs(got.EffectiveSpeed-want.EffectiveSpeed) > share*want.EffectiveSpeed ||
			math.Abs(float64(got.MostSteps-want.MostSteps)) > share*float64(want.MostSteps) {
			t.Errorf("seed %d, %s from %s at %g fps and %g Hz, %+v: speed %.3f and %d steps, want %.3f and %d",
				seed, to.name, from.name, fps, hz, load, got.EffectiveSpeed, got.MostSteps, want.EffectiveSpeed, want.MostSteps)
		}
	}
}
