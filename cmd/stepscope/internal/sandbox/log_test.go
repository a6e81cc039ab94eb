package sandbox

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
)

// bossLog returns the CSV and the frames of a game that is capped at 3 steps,
// stalls once, and has slow steps from 2 s to 4 s.
func bossLog(t *testing.T) (text string, frames []history.Record) {
	t.Helper()
	s := rig.Defaults()
	s.Clock.MaxSteps, s.Load = 3, rig.Load{StepCost: 4 * ms, Stall: 600 * ms}
	r, err := rig.NewVirtual(s, rig.Plan{Duration: 6 * time.Second})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	csv := history.NewCSV(&out)
	r.Run(t.Context(), func(record history.Record) {
		frames = append(frames, record)
		if s.Load.StepCost = 4 * ms; record.Time > 2*time.Second && record.Time < 4*time.Second {
			s.Load.StepCost = 20 * ms
		}
		if err := errors.Join(csv.Write(record), r.Apply(s)); err != nil {
			t.Fatal(err)
		}
	})
	if err := csv.Flush(); err != nil {
		t.Fatal(err)
	}
	return out.String(), frames
}

func (h *harness) openLog(path string) *Log {
	h.t.Helper()
	h.Open(path)
	h.finishJob()
	log, ok := h.Source().(*Log)
	if !ok {
		h.t.Fatalf("%s opened as %s", path, h.Source().Name())
	}
	return log
}

func TestALogIsShownWholeAsItsOwnLoopRan(t *testing.T) {
	text, frames := bossLog(t)
	inFolder(t, "boss.csv", text)
	h := newHarness(t, "hz=30")
	log := h.openLog("boss.csv")
	h.set("max-steps", "1") // for a rerun
	h.runFor(5 * time.Second)

	if !log.Finished() || h.History().Len() != len(frames) {
		t.Fatalf("%d of %d frames are shown", h.History().Len(), len(frames))
	}
	var dropped time.Duration
	for i, want := range frames {
		if got := h.History().At(i); got.Real != want.Real || got.Steps != want.Steps || got.Filled != want.Filled || got.Dropped != want.Dropped {
			t.Fatalf("frame %d is %+v, want %+v", i+1, got.Frame, want.Frame)
		}
		dropped += want.Dropped.Total()
	}
	if status := h.Progress().Status.Text; h.Dropped() != dropped || !strings.Contains(status, "needed a guard") {
		t.Errorf("%v was dropped, want %v; the status is %q", h.Dropped(), dropped, status)
	}
	if h.trySet("stall", "1s") == nil {
		t.Error("a run that has ended took a stall")
	}

	h.GoLive()
	if r := h.frame(); r.Real > 100*ms || r.Config.MaxSteps != 1 {
		t.Errorf("the first live frame takes %v, under a cap of %d", r.Real, r.Config.MaxSteps)
	}
}

func TestACaptureIsShownWholeThroughThePresentSettings(t *testing.T) {
	inFolder(t, "game.csv", "MsBetweenPresents\n20\n1000\n20\n")
	h := newHarness(t, "hz=50", "max-steps=off")
	h.Open("game.csv")
	h.finishJob()
	h.Source().(*Capture).ShowWhole()
	h.finishJob()
	if got := h.History().Totals(); !h.Source().Finished() || got.Frames != 3 || got.Steps != 14 || h.Dropped() != 750*ms {
		t.Fatalf("clamped, it comes to %+v", got)
	}

	h.set("preset", "unguarded")
	h.set("hz", "50")
	h.frame()
	h.finishJob()
	if got := h.History().Totals(); got.Steps != 52 || h.Dropped() != 0 {
		t.Errorf("unguarded, it comes to %+v", got)
	}

	h.Source().(*Log).Play()
	h.until("the long frame to be played", func(r history.Record) bool { return !h.Source().Finished() && r.Steps >= 49 })
}
