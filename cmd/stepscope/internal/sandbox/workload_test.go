package sandbox

import (
	"os"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/experiment"
	"github.com/stepscope/stepscope/loop/history"
)

const calmThenSlow = "[[phase]]\nfor = \"1s\"\nstep-cost = \"2ms\"\n[[phase]]\nfor = \"1s\"\nstep-cost = \"20ms\"\n"

func slowSteps(r history.Record) bool {
	return r.Steps > 0 && r.StepCost >= time.Duration(r.Steps)*20*ms
}
func calmSteps(r history.Record) bool {
	return r.Steps > 0 && r.StepCost == time.Duration(r.Steps)*2*ms
}

func (h *harness) workload() *Workload {
	h.t.Helper()
	w, ok := h.Source().(*Workload)
	if !ok {
		h.t.Fatalf("the source is %s, want a workload", h.Source().Name())
	}
	return w
}

func TestAWorkloadGivenByFlagEndsTheRun(t *testing.T) {
	inFolder(t, "game.toml", calmThenSlow)
	h := newHarness(t, "workload=game.toml")
	for h.Wait() && h.clock.Now() < time.Minute {
		h.Update()
	}
	if got := h.workload().result(); got.Steps != 120 || got.MostSteps < 4 {
		t.Errorf("%+v, want 120 steps, and frames that grew", got)
	}
}

func TestDroppedPhasesPlayOverAndOverUntilClosed(t *testing.T) {
	inFolder(t, "game.toml", calmThenSlow, "bad.toml", calmThenSlow+`stall = "soon"`)
	h := newHarness(t)
	h.Open("game.toml")
	h.finishJob()
	h.until("the slow phase", slowSteps)
	h.until("the second time round", calmSteps)

	h.workload().SeekTo(1500 * ms)
	h.frame()
	if step, _ := h.workload().Costs(); step != 20*ms {
		t.Errorf("after a seek a step costs %v, want 20ms", step)
	}
	h.Reset()
	h.frame()
	if at, length := h.workload().Position(); at > 300*ms || length != 2*time.Second {
		t.Errorf("after a reset at %v of %v, want the start", at, length)
	}

	h.Open("bad.toml")
	h.finishJob()
	h.wantNotice("bad.toml", "phase 2", "stall")
	h.workload()

	h.GoLive()
	h.runFor(5 * time.Second)
	if cost := h.Latest().StepCost; cost != 0 {
		t.Errorf("live steps cost %v", cost)
	}
}

func TestALogsFrameRateIsNeverWrittenIntoTheUsersSettings(t *testing.T) {
	log, err := os.ReadFile("../../../internal/source/workload/testdata/boss-hz30.csv")
	if err != nil {
		t.Fatal(err)
	}
	inFolder(t, "log.csv", string(log))
	for _, flag := range []string{"workload", "capture"} {
		h := newHarness(t, flag+"=log.csv", "max-steps=5")
		if c, ok := h.Source().(*Capture); ok {
			h.PlayLog(c.Path, c.Stream.Log)
			h.finishJob()
		}
		h.workload()
		if s := h.Settings(); s.FPS != 60 || s.VSync || s.Clock.MaxSteps != 5 || s.Clock.Step > 17*ms {
			t.Errorf("--%s: %+v, want the log's 60 fps and the user's clock", flag, s)
		}
		h.set("fps", "30")
		h.set("max-steps", "3")
		h.runFor(time.Second)
		if fps := h.Source().applied().FPS; fps != 30 {
			t.Errorf("--%s: %g fps after an edit to 30", flag, fps)
		}
		h.GoLive()
		h.frame()
		if s := h.Settings(); s.FPS != 0 || !s.VSync || s.Clock.MaxSteps != 3 {
			t.Errorf("--%s, then live: %+v, want vsync back and the edited cap kept", flag, s)
		}
	}
}

func TestTheBossExperimentBringsItsWorkload(t *testing.T) {
	h := newHarness(t)
	boss, _ := experiment.Find("boss")
	h.StartLesson(boss)
	h.frame()
	if e, _, _ := h.Lesson(); e.Name != "boss" || h.workload().Path != "boss" {
		t.Errorf("the experiment is %q", e.Name)
	}
	h.set("bodies", "5")
	h.until("the fight's long frames", func(r history.Record) bool { return slowSteps(r) && r.Real > 400*ms })
}
