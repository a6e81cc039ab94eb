package experiment

import (
	"math"
	"reflect"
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
		for i, step := range e.Steps {
			if len(e.Steps) < 2 || step.Text == "" || len(step.Text) > 135 || (step.Button == "") != (i == 0) {
				t.Errorf("%s: step %d of %d does not fit the strip: %+v", e.Name, i+1, len(e.Steps), step)
			}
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

func TestEachLessonShowsItsFaultAndEndsWithoutIt(t *testing.T) {
	var stops map[float64]bool
	tapAndWatch := func(r *rig.Rig, last history.Record) {
		r.SetKey(world.Jump, last.Number%25 == 0)
		for _, reading := range r.World().Readings() {
			if reading.Name == "stopping distance" && reading.Value > 0 {
				stops[reading.Value] = true
			}
		}
	}
	cases := map[string]func(trial) bool{
		"per-frame":   func(t trial) bool { return near(t.EffectiveSpeed, 2.4, 0.01) },
		"jump":        func(t trial) bool { return t.reading("variable 30 rest") < t.reading("fixed 30 rest") },
		"tunnel":      func(t trial) bool { return t.reading("through") > 0 },
		"spring":      func(t trial) bool { return t.reading("blow-ups") > 0 },
		"drift":       func(trial) bool { return len(stops) > 1 },
		"spiral":      func(t trial) bool { return t.Verdict == history.Spiral },
		"stall":       func(t trial) bool { return t.MostSteps == 30 },
		"slow-draw":   func(t trial) bool { return t.last().Real == slowDraw && t.EffectiveSpeed > 0.99 },
		"vsync":       func(t trial) bool { return t.last().Real == 2*loop.Hz(60) },
		"throttle":    func(t trial) bool { return t.Verdict == history.GuardHolding },
		"boss":        func(t trial) bool { return t.LongestFrameMs > 500 },
		"smoothness":  func(t trial) bool { return t.last().AnimationError.Abs() > time.Millisecond },
		"latch":       func(t trial) bool { return t.presses.Lost > 0 },
		"step-size":   func(t trial) bool { return near(t.reading("stopping distance"), 580, 0.01) },
		"timer-noise": func(t trial) bool { return t.uneven() > len(t.frames)/30 },
	}
	for _, e := range All() {
		shows := func(s rig.Settings) bool {
			stops = map[float64]bool{}
			plan := rig.Plan{Duration: 20 * time.Second}
			if game := e.Workload(); game != nil {
				plan.Workload = game
			}
			return cases[e.Name](runPlan(s, plan, tapAndWatch))
		}
		base := sceneAt("swarm", 60)
		base.World.Bodies = 10
		for i, step := range e.Steps {
			s := e.At(i, base)
			if i < e.Fault && shows(s) || i == e.Fault && !shows(s) {
				t.Errorf("%s: the fault should begin at step %d; see step %d", e.Name, e.Fault+1, i+1)
			}
			switch other := s; {
			case step.Beside != nil:
				if step.Beside(&other); shows(s) == shows(other) {
					t.Errorf("%s: the two loops of step %d do not differ in the fault", e.Name, i+1)
				}
			case i > e.Fault && step.Set != nil && shows(s):
				t.Errorf("%s: step %d does not cure it", e.Name, i+1)
			}
		}
	}
}
