package sandbox

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/experiment"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source/recording"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

func newPair(t *testing.T, try string, flags ...string) *harness {
	t.Helper()
	h := newHarness(t, flags...)
	h.must(h.Try(try))
	h.frame()
	return h
}

func (h *harness) sideFrames(i int) []history.Record { return h.Sides()[i].History.AppendFrom(nil, 0) }

// wantAsSimulated holds a side to the run that stepsim makes of its settings.
func (h *harness) wantAsSimulated(i int, plan rig.Plan) {
	h.t.Helper()
	got, s := h.sideFrames(i), h.Sides()[i].Settings
	if len(got) < 5 {
		h.t.Fatalf("side %d ran %d frames", i, len(got))
	}
	plan.Duration = got[len(got)-1].Time
	alone, err := rig.NewVirtual(s, plan)
	h.must(err)
	defer alone.Close()
	alone.Run(h.t.Context(), func(want history.Record) {
		if frame := got[want.Number-1]; frame != want {
			h.t.Fatalf("side %d under %v:\n got %+v\nwant %+v", i, settings.Args(s, settings.Headless()), frame, want)
		}
	})
	if w, _ := h.SideWorld(i); w != nil && w.Hash() != alone.World().Hash() {
		h.t.Errorf("side %d would be drawn in a state that its last frame did not leave", i)
	}
}

func TestEachSideTakesTheStepsOfARunAlone(t *testing.T) {
	tries := []string{"--preset unguarded", "--hz 30", "--timestep variable", "--fps 144", "--preset godot-default", "--fps 50 --vsync", "--max-steps 1"}
	loads := []string{"step-cost=20ms", "stall-every=700ms", "jitter=9ms", "draw-cost=30ms", "spike-every=300ms", "throttle=4ms", "stall=1s"}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 30 {
		scene := world.Scenes()[i%len(world.Scenes())].Name
		h := newPair(t, tries[i%len(tries)], "scene="+scene, loads[random.IntN(len(loads))], loads[random.IntN(len(loads))])
		for h.clock.Now() < 4*time.Second {
			h.paintCost = time.Duration(random.Int64N(int64(60 * ms))) // the window's own frames must not matter
			h.frame()
		}
		h.wantAsSimulated(0, rig.Plan{})
		h.wantAsSimulated(1, rig.Plan{})
	}
}

func TestTwoLoopsPlayOneWorkload(t *testing.T) {
	boss, _ := experiment.Find("boss")
	inFolder(t, "boss.toml", boss.Phases)
	h := newPair(t, "--preset unguarded", "workload=boss.toml")
	h.runFor(8 * time.Second)
	for i := range 2 {
		h.wantAsSimulated(i, rig.Plan{Workload: boss.Workload()})
	}
}

func TestOneSidesSpiralHoldsUpNeitherTheOtherNorTheWindow(t *testing.T) {
	h := newPair(t, "--preset unguarded", "step-cost=20ms")
	h.paints = nil
	h.runFor(20 * time.Second)
	guarded, spiral := h.Sides()[0], h.Sides()[1]
	if len(h.paints) < 20*60 || guarded.History.Diagnose().Verdict != history.GuardHolding || spiral.History.Diagnose().Verdict != history.Spiral {
		t.Errorf("%d paints, %q and %q", len(h.paints), guarded.History.Diagnose(), spiral.History.Diagnose())
	}
	// Steps of 20 ms make 83% speed. On top of that comes the frame in progress.
	lost := guarded.Elapsed / 6
	if (guarded.Behind-lost).Abs() > 200*ms || spiral.Behind < lost || (guarded.Elapsed-20*time.Second).Abs() > 50*ms {
		t.Errorf("after %v they are %v and %v behind, want about %v and more", guarded.Elapsed, guarded.Behind, spiral.Behind, lost)
	}
}

func TestTheWindowSeesTheWorldOfEveryLongFrameAndNeverHalfOfOne(t *testing.T) {
	h := newPair(t, "--preset unguarded", "step-cost=20ms")
	h.runFor(time.Second)
	seen, first := map[int64]uint64{}, h.Sides()[1].History.Totals().Frames+1
	for h.clock.Now() < 6*time.Second {
		h.frame()
		if w, _ := h.SideWorld(1); w != nil {
			frame := h.Sides()[1].History.Totals().Frames
			if before, again := seen[frame]; again && before != w.Hash() {
				t.Fatalf("frame %d was shown in two states", frame)
			}
			seen[frame] = w.Hash()
		}
	}
	for frame := first; frame < h.Sides()[1].History.Totals().Frames; frame++ {
		if _, ok := seen[frame]; !ok {
			t.Errorf("frame %d was never shown", frame)
		}
	}
}

func TestTheWindowsTimerNoiseDoesNotReachTheSides(t *testing.T) {
	h := newPair(t, "--interp none")
	h.SetFallbackRate(0)
	random, start := rand.New(rand.NewPCG(1, 2)), h.clock.Now()
	h.paintCost = 0
	uneven := 0
	for i := range 3000 { // a display of 59.94 Hz, whose drift has to be made up three times
		due := start + time.Duration(i+1)*loop.Hz(59.94) + time.Duration(random.Int64N(int64(3*ms)))
		h.clock.pass(due - h.clock.Now())
		before := h.Latest().Number
		if h.frame().Number != before+1 {
			uneven++
		}
	}
	if behind := h.clock.Now() - start - h.Sides()[0].Elapsed; uneven > 3 || behind.Abs() > 20*ms {
		t.Errorf("%d paints showed no new frame, or two, and virtual time is %v behind", uneven, behind)
	}
}

func TestAnEditGoesToOneSideAndLoadToBoth(t *testing.T) {
	h := newPair(t, "--preset unguarded", "step-cost=20ms")
	h.runFor(10 * time.Second)
	h.EditSide(1)
	h.set("max-steps", "3")
	h.runFor(250 * ms) // though that side was in a frame of seconds
	if first, second := h.Sides()[0], h.Sides()[1]; first.Settings.Clock.MaxSteps != 8 || latest(second.History).Steps != 3 || !second.Edited {
		t.Errorf("the caps are %d and %d", first.Settings.Clock.MaxSteps, latest(second.History).Config.MaxSteps)
	}
	h.wantAsSimulated(0, rig.Plan{})

	h.Undo()
	h.set("draw-cost", "1ms")
	h.set("fps", "30")
	h.frame()
	for i, side := range h.Sides() {
		if s := side.Settings; s.Load.DrawCost != ms || s.FPS != 30 || s.Clock.MaxSteps != []int{8, 0}[i] {
			t.Errorf("side %d has %v", i, settings.Args(s, settings.Headless()))
		}
	}
}

func TestCommandsReachBothSides(t *testing.T) {
	h := newPair(t, "--hz 30", "scene=platformer")
	both := func(what string, holds func(Side, *rig.Rig) bool) {
		t.Helper()
		for i, side := range h.Sides() {
			if !holds(side, h.pair.sides[i].rig) {
				t.Errorf("%s did not reach side %d", what, i)
			}
		}
	}
	h.SetKey(world.Jump, true)
	h.Stall()
	h.runFor(time.Second)
	both("a key", func(_ Side, r *rig.Rig) bool { return r.Presses().Seen == 1 })
	both("a stall", func(s Side, _ *rig.Rig) bool { return s.History.Totals().LongestFrame >= rig.DefaultStall })

	h.Reset()
	h.TogglePause()
	h.runFor(time.Second)
	h.SingleStep()
	h.runFor(100 * ms)
	both("reset, pause and one step", func(s Side, _ *rig.Rig) bool { return s.History.Totals().Steps == 1 && s.Behind.Abs() < ms })

	h.set("scene", "spring")
	h.frame()
	both("a new scene", func(_ Side, r *rig.Rig) bool { return r.Settings().Scene == "spring" })
}

func TestARescueLiftsTheLoadAndKeepsThePair(t *testing.T) {
	h := newPair(t, "--preset unguarded", "step-cost=20ms")
	h.runFor(20 * time.Second)
	h.Rescue()
	h.runFor(2 * time.Second)
	if second := h.Sides()[1]; second.History.Diagnose().Verdict != history.KeepingUp || second.Settings.Preset != "unguarded" {
		t.Errorf("%s: %s", second.Settings.Preset, second.History.Diagnose())
	}
}

func TestOutputsFollowTheFirstLoopInAndOutOfAPair(t *testing.T) {
	inFolder(t)
	h := newHarness(t, "csv=a.csv", "record=a.rec", "duration=4s", "max-steps=2")
	h.runFor(time.Second)
	h.ShowPair(experiment.Pairs()[0])
	h.runFor(time.Second)
	h.ShowAlone()
	if h.runFor(time.Second); h.Sides() != nil || h.Latest().Real > 50*ms {
		t.Errorf("alone again, a frame took %v", h.Latest().Real)
	}
	h.ShowPreset("unguarded")
	for h.Wait() {
		h.Update()
	}
	h.must(h.Finish())

	total := h.outputs.run.Totals()
	csv, err := os.ReadFile("a.csv")
	h.must(err)
	if rows := strings.Count(string(csv), "\n") - 1; int64(rows) != total.Frames || total.MostSteps != 2 || (total.Real-4*time.Second).Abs() > 100*ms {
		t.Errorf("%d rows of %+v", rows, total)
	}
	rec, err := recording.ReadFile("a.rec")
	h.must(err)
	replay := newHarness(t, "replay=a.rec")
	replay.runFor(5 * time.Second)
	r := replay.Source().(*Replay)
	if at, _ := r.Position(); rec.Steps != total.Steps || at != rec.Steps || r.failure() != nil {
		t.Errorf("%d of %d steps were recorded, and %d replayed: %s", rec.Steps, total.Steps, at, r.Status().Text)
	}
}

func TestEveryPairShowsTwoLoopsThatDiffer(t *testing.T) {
	for _, p := range experiment.Pairs() {
		for _, flags := range [][]string{nil, {"preset=unguarded"}, {"timestep=variable"}, {"preset=unity"}} {
			h := newHarness(t, flags...)
			h.ShowPair(p)
			h.runFor(3 * time.Second)
			outcome := func(i int) string {
				r := latest(h.Sides()[i].History)
				return fmt.Sprint(h.Sides()[i].History.Totals().Steps, h.Sides()[i].History.Totals().Dropped, r.Latency)
			}
			if outcome(0) == outcome(1) {
				t.Errorf("%s after %v: both give %s", p.Name, flags, outcome(0))
			}
		}
	}
}

func TestAPinRunsBesideTheUsersLoop(t *testing.T) {
	h := newHarness(t, "max-steps=3")
	h.Pin()
	h.set("max-steps", "5")
	h.ShowPin(1)
	h.frame()
	if sides := h.Sides(); sides[0].Settings.Clock.MaxSteps != 5 || sides[1].Settings.Clock.MaxSteps != 3 {
		t.Errorf("%+v", sides)
	}
}

func TestTryRefusesWhatBothLoopsShare(t *testing.T) {
	for try, want := range map[string]string{"--step-cost 1ms": "shared by both", "--scene jump": "shared by both", "--hz 0": "1 to 10000", "": "sets nothing"} {
		if err := newHarness(t).Try(try); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", try, err)
		}
	}
}

// stepsTakeTime makes each step of a world take real time.
type stepsTakeTime struct {
	rig.Watcher
	clock *virtualClock
}

func (s stepsTakeTime) Stepped(int, time.Duration, world.Input) { s.clock.pass(20 * ms) }
func (stepsTakeTime) Framed(history.Record)                     {}
func (stepsTakeTime) Closing()                                  {}

func TestWorldsTooHeavyToRunTwiceSlowTogetherAndSaySo(t *testing.T) {
	h := newPair(t, "--max-steps 4", "scene=swarm")
	h.clock.pass(300 * ms) // one hitch of the window is no reason
	h.runFor(paceSpan)
	if text, _ := h.TooHeavy(); text != "" {
		t.Error(text)
	}
	h.set("bodies", "300")
	h.frame()
	h.pair.sides[1].rig.Watch(stepsTakeTime{clock: &h.clock})
	h.pair.sides[0].rig.Watch(stepsTakeTime{clock: &h.clock})
	h.paints = nil
	h.runFor(2 * paceSpan)
	text, bodies := h.TooHeavy()
	if !strings.Contains(text, "too heavy") || bodies != 60 || len(h.paints) < 80 {
		t.Errorf("%q, %d bodies, %d paints", text, bodies, len(h.paints))
	}
	h.wantAsSimulated(1, rig.Plan{})
}

func TestLargeWorldsAreBuiltInTheBackground(t *testing.T) {
	h := newPair(t, "--hz 30", fmt.Sprint("bodies=", manyBodies))
	if h.Sides() != nil || h.outputs.run.Len() > 0 {
		t.Fatal("frames ran before both worlds were there")
	}
	if h.finishJob(); len(h.Sides()) != 2 {
		t.Error("they did not start")
	}
}

func TestPressesFallBetweenASidesSteps(t *testing.T) {
	const taps = 200
	h := newPair(t, "--latch", "scene=platformer", "latch=false", "fps=144")
	for range taps {
		h.SetKey(world.Jump, true)
		h.SetKey(world.Jump, false)
		h.runFor(50 * ms)
	}
	// 84 of 144 frames run no step. The bounds are over six deviations from that.
	if got := h.pair.sides[0].rig.Presses(); got.Lost < taps*35/100 || got.Lost > taps*80/100 {
		t.Errorf("with no latch: %+v; want about 58%% lost", got)
	}
	if got := h.pair.sides[1].rig.Presses(); got != (rig.Presses{Made: taps, Seen: taps}) {
		t.Errorf("with a latch: %+v", got)
	}
}
