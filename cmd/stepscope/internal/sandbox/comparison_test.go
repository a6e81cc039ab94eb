package sandbox

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

// compared returns the comparison once it is up to date.
func (h *harness) compared() Comparison {
	for h.Comparison(); h.comparison.cancel != nil; h.Comparison() {
		h.finishJob()
	}
	return h.Comparison()
}

func (c Comparison) colors() map[string]int {
	colors := map[string]int{}
	for _, run := range c.Runs {
		colors[run.Name] = run.Color
	}
	return colors
}

func TestAPinIsComparedWithTheSettingsThatFollowIt(t *testing.T) {
	text, frames := bossLog(t)
	inFolder(t, "boss.csv", text)
	h := newHarness(t, "max-steps=3")
	h.openLog("boss.csv")
	h.Compare(frames[30:])
	h.Pin()
	h.set("max-steps", "6")

	c := h.compared()
	own, now, pinned := c.Runs[0], c.Runs[1], c.Runs[2]
	if own.Name != "the log's own loop" || own.MostSteps != 3 || c.Warning != "" || now.Name != "now: Step cap 6" || pinned.Name != "pin 1: Step cap 3" || c.TimesOnly || c.Start != frames[29].Time {
		t.Fatalf("%q and %q are compared from %v", now.Name, pinned.Name, c.Start)
	}
	// The pin has the log's own settings, and must do as the log did.
	if want := rig.Ms(h.Dropped()); math.Abs(pinned.DroppedMs-want) > want/20 || pinned.MostSteps != 3 {
		t.Errorf("the pin drops %v ms in bursts of %d, and the log %v ms", pinned.DroppedMs, pinned.MostSteps, want)
	}
	if now.MostSteps != 6 || now.Frames.Totals().MostSteps != 6 || now.P99FrameMs < 1.5*pinned.P99FrameMs {
		t.Errorf("with twice the cap, slow frames take %v ms and not %v ms", now.P99FrameMs, pinned.P99FrameMs)
	}

	if h.GoLive(); h.frame().Number > 0 && len(h.Comparison().Runs) > 0 {
		t.Error("the log's comparison outlives it")
	}
}

func TestARowKeepsItsColourAndNoTwoShareOne(t *testing.T) {
	h := newHarness(t, "step-cost=1ms")
	h.runFor(time.Second)
	h.Compare(h.History().AppendFrom(nil, 0))
	for limit := range mostPins + 1 {
		h.set("max-steps", strconv.Itoa(limit+1))
		h.Pin()
		h.Pin()
	}
	h.wantNotice("Unpin one first")
	before := h.compared().colors()

	h.Unpin(2)
	h.Pin()
	h.CompareEngines(true)
	after := h.compared().colors()
	if len(after) != 1+mostPins+len(engine.Presets()) {
		t.Errorf("the rows are %v", after)
	}
	var used []int
	for name, color := range after {
		if was, kept := before[name]; kept && was != color || color > 0 && slices.Contains(used, color) {
			t.Errorf("%q has colour %d; before, the rows had %v", name, color, before)
		}
		used = append(used, color)
	}
}

func TestACapturesFramesAreComparedByTheirTimes(t *testing.T) {
	h := newHarness(t, "frames="+strings.Repeat("20,", 50)+"20", "step-cost=1ms")
	h.runFor(500 * ms)
	h.Compare(h.History().AppendFrom(nil, 0))
	if c := h.compared(); !c.TimesOnly || c.Runs[0].Frames.Len() != c.Frames {
		t.Errorf("%d frames became %d; by times alone: %v", c.Frames, c.Runs[0].Frames.Len(), c.TimesOnly)
	}
}

func TestALoopThatAllButStandsStillEndsItsComparison(t *testing.T) {
	h := newHarness(t, "step-cost=2ms")
	h.runFor(time.Second)
	h.Compare(h.History().AppendFrom(nil, 0))
	h.set("max-frame", "1ns")
	if now := h.compared().Runs[0]; now.Steps != 0 || now.RealMs > 300_000 {
		t.Errorf("the run took %d steps in %v ms", now.Steps, now.RealMs)
	}
}

func TestAComparisonOfOtherFramesIsGivenUp(t *testing.T) {
	h := newHarness(t, "step-cost=2ms")
	h.runFor(time.Second)
	h.Compare(h.History().AppendFrom(nil, 0))
	h.Comparison()
	h.Compare(nil)
	if h.finishJob(); len(h.Comparison().Runs) > 0 {
		t.Error("its result is shown")
	}
}
