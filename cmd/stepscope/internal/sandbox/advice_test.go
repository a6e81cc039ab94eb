package sandbox

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/study/advise"
	"github.com/stepscope/stepscope/loop"
)

// advice waits for the search in the background.
func (h *harness) advice() *advise.Advice {
	h.t.Helper()
	for {
		advice, whyNot := h.Advice()
		if advice != nil {
			return advice
		} else if !strings.HasPrefix(whyNot, "Trying") {
			h.t.Fatal(whyNot)
		}
		h.finishJob()
	}
}

func (h *harness) findingIDs() (ids string) {
	for _, f := range h.Findings() {
		ids += f.ID
	}
	return ids
}

func (h *harness) openSample(path string) {
	h.t.Helper()
	h.Open(filepath.Join("../../..", path))
	h.finishJob()
}

func TestTheBossLogIsAdvised40HzAndApplyPlaysItAtThat(t *testing.T) {
	h := newHarness(t, "hz=120") // the log's own loop counts, and not this one
	h.openSample("internal/source/workload/testdata/boss-default.csv")
	advice := h.advice()
	if changes := advice.Changes(); len(changes) != 1 || changes[0].Change() != "Step rate: --hz 40 (change from 60)" || h.Applicable(advice) != 1 {
		t.Fatalf("got %+v", changes)
	}

	h.ApplyAdvice(advice)
	h.finishJob()
	if _, playing := h.Source().(*Workload); !playing || h.frame().Step != loop.Hz(40) {
		t.Fatalf("%s, with steps of %v", h.Source().Name(), h.Latest().Step)
	}
	if changes := h.advice().Changes(); len(changes) > 0 {
		t.Errorf("once applied, it is still advised %+v", changes)
	}
	if h.Undo(); h.advice().Settings.Clock.Step != loop.Hz(40) || h.Settings().Clock.Step != loop.Hz(120) {
		t.Errorf("after Undo the step is %v, and %v is advised", h.Settings().Clock.Step, h.advice().Settings.Clock.Step)
	}
}

func TestAdviceIsNeverOnSettingsThatHaveSinceChanged(t *testing.T) {
	h := newHarness(t)
	if advice, whyNot := h.Advice(); advice != nil || !strings.Contains(whyNot, "step cost") {
		t.Fatalf("with no costs known: %+v, %q", advice, whyNot)
	}
	h.set("step-cost", "20ms")
	h.Advice()
	h.set("step-cost", "2ms")
	if changes := h.advice().Changes(); len(changes) > 0 {
		t.Errorf("got %+v", changes)
	}
}

func TestAFindingComesWithItsFaultAndGoesWithApply(t *testing.T) {
	h := newHarness(t, "preset=per-frame", "fps=144", "step-cost=1ms")
	if h.runFor(time.Second); h.findingIDs() != "speed-follows-fps" {
		t.Fatalf("got %q", h.findingIDs())
	}
	h.ApplyAdvice(h.advice())
	if h.runFor(time.Second); h.findingIDs() != "" {
		t.Errorf("after Apply: %q", h.findingIDs())
	}
}

func TestALogsFindingsAreOfTheWholeOfIt(t *testing.T) {
	h := newHarness(t)
	h.openSample("stepsim/testdata/remainder-lost.csv")
	if h.findingIDs() != "remainder-lost" || !strings.Contains(h.Findings()[0].Text, "of 270 frames") {
		t.Errorf("got %+v", h.Findings())
	}
	if h.GoLive(); h.frame().Steps > 1 || h.findingIDs() != "" {
		t.Errorf("the log's findings outlast it: %q", h.findingIDs())
	}
}

// The game has no MAX_FRAME to set, and its steps cost more than they simulate.
func TestAGameIsAdvisedOnItsOwnFramesAndTakesWhatItCan(t *testing.T) {
	s := attachPong(t)
	if advice, whyNot := s.Advice(); advice != nil || !strings.Contains(whyNot, "a few seconds") {
		t.Fatalf("after one frame: %+v, %q", advice, whyNot)
	}
	s.play("about language lua", "frame 150000000 5 50000000 60000000")
	s.play(slices.Repeat([]string{"frame 60000000 5 50000000 60000000"}, 100)...)
	var advice *advise.Advice
	s.await("the advice", func() bool {
		advice, _ = s.Advice()
		return advice != nil
	})
	step, changes := advice.Settings.Clock.Step, len(advice.Changes())
	if step <= 12*ms || s.Applicable(advice) != changes-1 || s.Language() != "lua" {
		t.Fatalf("a step of %v, in %q, and it can take %d of %+v", step, s.Language(), s.Applicable(advice), advice.Changes())
	}
	s.ApplyAdvice(advice)
	if got := s.Settings().Clock; got.Step != step || got.MaxFrame != 0 || s.game.Awaited() == "" {
		t.Errorf("the game was asked for %+v", got)
	}

	// Its answer comes before any frame at the new step.
	s.probe.Send(fmt.Sprint("has step ", int64(step)))
	s.await("the answer", func() bool { return s.Options().Clock.Step == step })
	s.Advice()
	s.play(fmt.Sprintf("frame %d 1 50000000 12000000", int64(step)))
	if advice, whyNot := s.Advice(); advice != nil || !strings.Contains(whyNot, "a few seconds") {
		t.Errorf("the frames from before the edit give %+v, %q", advice, whyNot)
	}
}
