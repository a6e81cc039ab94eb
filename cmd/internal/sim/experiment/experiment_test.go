package experiment

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

func near(got, want, slack float64) bool { return math.Abs(got-want) <= slack }

func check[R any](t *testing.T, ok bool, want string, rows ...R) {
	t.Helper()
	if !ok {
		t.Errorf("want %s; got %+v", want, rows)
	}
}

func TestEveryExperimentIsWholeAndRepeatable(t *testing.T) {
	for _, e := range All() {
		if found, ok := Find(e.Name); !ok || found.Title != e.Title {
			t.Errorf("%s: Find gives %q", e.Name, found.Title)
		}
		if n := strings.Count(e.Watch+" ", ". "); n != 2 {
			t.Errorf("%s: Watch has %d sentences, want 2", e.Name, n)
		}
		report := e.Run()
		header, rows := report.Table()
		if len(rows) < 2 || len(rows[1]) != len(header) || report.Lesson == "" {
			t.Errorf("%s: header %v, rows %v, lesson %q", e.Name, header, rows, report.Lesson)
		}
		if !reflect.DeepEqual(e.Run(), report) {
			t.Errorf("%s: a second run differs", e.Name)
		}
	}
	if _, ok := Find("nope"); ok {
		t.Error("found an experiment that does not exist")
	}
}

func (t trial) last() history.Record { return t.frames[len(t.frames)-1] }

// What a user sees after a click, and after doing what Watch says.
func TestEachSetupShowsWhatItsWatchSays(t *testing.T) {
	fixedStep := func(s *rig.Settings) { s.Variable = false }
	defaultGuards := func(s *rig.Settings) { usePreset(s, "default") }
	var stops map[float64]bool
	tapAndWatch := func(r *rig.Rig, last history.Record) {
		r.SetKey(world.Jump, last.Number%25 == 0)
		for _, reading := range r.World().Readings() {
			if reading.Name == "stopping distance" && reading.Value > 0 {
				stops[reading.Value] = true
			}
		}
	}
	cases := map[string]struct {
		shows  func(trial) bool
		change func(*rig.Settings)
	}{
		"jump":        {func(t trial) bool { return t.reading("variable 30 rest") < t.reading("fixed 30 rest") }, nil},
		"tunnel":      {func(t trial) bool { return t.reading("through") > 0 }, fixedStep},
		"spring":      {func(t trial) bool { return t.reading("blow-ups") > 0 }, fixedStep},
		"drift":       {func(trial) bool { return len(stops) > 1 }, fixedStep},
		"spiral":      {func(t trial) bool { return t.Verdict == history.Spiral }, defaultGuards},
		"stall":       {func(t trial) bool { return t.MostSteps == 30 }, defaultGuards},
		"slow-draw":   {func(t trial) bool { return t.last().Real == slowDraw && t.EffectiveSpeed > 0.99 }, func(s *rig.Settings) { s.Clock.MaxSteps = 1 }},
		"vsync":       {func(t trial) bool { return t.last().Real == 2*loop.Hz(60) }, func(s *rig.Settings) { s.VSync = false }},
		"throttle":    {func(t trial) bool { return t.Verdict == history.GuardHolding }, func(s *rig.Settings) { s.Clock.Step = loop.Hz(30) }},
		"boss":        {func(t trial) bool { return t.LongestFrameMs > 500 }, defaultGuards},
		"smoothness":  {func(t trial) bool { return t.last().AnimationError.Abs() > time.Millisecond }, func(s *rig.Settings) { s.Interp = world.Blend }},
		"latch":       {func(t trial) bool { return t.presses.Lost > 0 }, func(s *rig.Settings) { s.Latch = true }},
		"step-size":   {func(t trial) bool { return near(t.reading("stopping distance"), 580, 0.01) }, func(s *rig.Settings) { s.Clock.Step = loop.Hz(60) }},
		"timer-noise": {func(t trial) bool { return t.uneven() > len(t.frames)/30 }, func(s *rig.Settings) { usePreset(s, "ebitengine") }},
	}
	for _, e := range All() {
		c, ok := cases[e.Name]
		if !ok {
			t.Fatalf("%s has no case", e.Name)
		}
		s := sceneAt("swarm", 60)
		s.World.Bodies = 10
		shows := func() bool {
			stops = map[float64]bool{}
			plan := rig.Plan{Duration: 20 * time.Second}
			if game := e.Workload(); game != nil {
				plan.Workload = game
			}
			return c.shows(runPlan(s, plan, tapAndWatch))
		}
		if e.Setup(&s); !shows() {
			t.Errorf("%s: Setup does not show it", e.Name)
		}
		if c.change != nil {
			if c.change(&s); shows() {
				t.Errorf("%s: the change that Watch names makes no difference", e.Name)
			}
		}
	}
}
