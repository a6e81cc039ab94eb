package sandbox

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

func TestSavingDuringACaptureKeepsVSync(t *testing.T) {
	for _, byFlag := range []bool{true, false} {
		inFolder(t, "game.csv", "MsBetweenPresents\n"+strings.Repeat("30\n", 100))
		var h *harness
		if byFlag {
			h = newHarness(t, "capture=game.csv")
		} else {
			h = newHarness(t)
			h.Open("game.csv")
			h.finishJob()
		}
		h.set("max-steps", "3")
		if h.frame(); h.rig.Settings().VSync || h.WantsVSync() || h.frame().Real != 30*ms {
			t.Errorf("vsync acts on the capture's frames: %+v", h.Latest())
		}

		h.SaveSettings("saved.toml")
		h.finishJob()
		saved, err := settings.Resolve(settings.Windowed(), []settings.Entry{{Name: "config", Text: "saved.toml"}})
		if h.must(err); !saved.VSync || saved.Clock.MaxSteps != 3 {
			t.Errorf("by flag: %t; saved %+v", byFlag, saved.Settings)
		}

		h.GoLive()
		if h.frame(); !h.WantsVSync() || h.Source().Name() != "Live" {
			t.Errorf("by flag: %t; live frames have no vsync", byFlag)
		}
	}
}

func TestAnOpenedCaptureLoopsAndOneByFlagEnds(t *testing.T) {
	inFolder(t, "game.csv", "MsBetweenPresents\n200\n100\n")
	h := newHarness(t)
	h.Open("game.csv")
	h.finishJob()
	for i := range 6 {
		if got, want := h.frame().Real, [...]time.Duration{200 * ms, 100 * ms}[i%2]; got != want {
			t.Fatalf("frame %d took %v, want %v", i, got, want)
		}
	}
	if name := h.Source().Name(); !strings.Contains(name, "game.csv") {
		t.Errorf("the source is named %q", name)
	}
	h.GoLive()
	if h.frame(); h.lesson.name != "" {
		t.Error("the first lesson came back")
	}

	h = newHarness(t, "capture=game.csv")
	h.runFor(300 * ms)
	if h.Wait() {
		t.Error("the run goes on past the capture")
	}
}

func TestAReplayLeavesTheUsersSettingsAlone(t *testing.T) {
	inFolder(t)
	recorded := newHarness(t, "scene=tunnel", "hz=50", "max-steps=2", "record=run.rec")
	recorded.runFor(time.Second)
	recorded.must(recorded.Finish())

	h := newHarness(t, "max-steps=5")
	want := h.Settings()
	h.Open("run.rec")
	h.finishJob()
	if h.trySet("hz", "30") == nil || h.trySet("scene", "spring") == nil {
		t.Error("the recording's step or scene could be changed")
	}
	h.set("max-frame", "90ms")
	h.set("ghosts", "true")
	if c := h.frame().Config; c.Step != 20*ms || c.MaxSteps != 2 || c.MaxFrame != 90*ms {
		t.Errorf("the replay runs on %+v", c)
	}

	h.GoLive()
	want.Ghosts = true
	if h.frame(); h.rig.Settings() != want {
		t.Errorf("after the replay: %+v, want %+v", h.rig.Settings(), want)
	}
}

func TestAFileThatWillNotOpenChangesNothing(t *testing.T) {
	inFolder(t, "bad.toml", "max-steps = 2\nhz = 0\n", "junk", "\x00\xff", "bad.rec", "stepscope-recording 1\nnonsense\nend\n")
	for _, path := range []string{"bad.toml", "junk", "bad.rec", "missing"} {
		h := newHarness(t)
		before := h.state()
		h.Open(path)
		h.finishJob()
		if h.wantNotice(path); h.state() != before || h.lesson.name == "" {
			t.Errorf("%s changed the settings or the source", path)
		}
	}
}

func TestARecordingsWarningNamesItOnce(t *testing.T) {
	inFolder(t, "crash.rec", "stepscope-recording 1\nclock 0 fixed 16666666 0 0 0 carry 1 0\nstart 0 none 0 1\n")
	h := newHarness(t)
	h.Open("crash.rec")
	h.finishJob()
	if _, playing := h.source.(*Replay); !playing || strings.Count(h.messages.String(), "crash.rec") != 1 {
		t.Errorf("playing: %t, after the message %q", playing, &h.messages)
	}
}

func TestFinishCompletesExportsThatAreUnderWay(t *testing.T) {
	inFolder(t)
	h := newHarness(t)
	h.runFor(time.Second)
	h.SaveCSV()
	h.must(h.Finish())
	text, err := os.ReadFile("stepscope-frames.csv")
	if rows := strings.Count(string(text), "\n") - 1; err != nil || rows != h.History().Len() {
		t.Errorf("%d rows for %d frames: %v", rows, h.History().Len(), err)
	}
}
