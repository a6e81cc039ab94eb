package sandbox

import (
	"os"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/game/attach/attachtest"
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/loop/history"
)

func TestAGamesValuesAndMarksAreKeptAndSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	s := attachPong(t)
	s.play("watch 1.5 y", "mark boss", gameFrame, "watch 2.5 y", gameFrame)
	if w := s.game.Watches(); len(w) != 1 || w[0].Name != "y" || w[0].At(1) != 1.5 || w[0].At(2) != 2.5 {
		t.Fatalf("%+v", w)
	}
	s.SaveCSV()
	s.await("the file", func() bool { text, _ := os.ReadFile("stepscope-frames.csv"); return len(text) > 0 })
	s.Open("stepscope-frames.csv")
	s.await("the log", func() bool { _, open := s.Source().(*Log); return open })
	if marks := s.Marks(); len(marks) != 1 || marks[0] != (history.Mark{Time: s.History().At(0).Time, Text: "boss"}) {
		t.Errorf("%+v", marks)
	}
}

func TestAnEnginesGameHasItsSettingsAndItsPause(t *testing.T) {
	s := attachTo(t, nil)
	s.probe = attachtest.Dial(t, s.game.Address(), "stepscope-probe 1 pong", "about engine godot-default", "has step 10000000", "has max-steps 8")
	s.play(gameFrame, "paused 1", gameFrame)
	if got := s.Settings(); got.Preset != engine.GodotDefault || got.Clock.MaxSteps != 8 {
		t.Errorf("%+v", got)
	}
	s.wantStatus("The game has paused itself")
}

func TestAGameWithNoFixedStepIsShown(t *testing.T) {
	s := attachTo(t, nil)
	s.probe = attachtest.Dial(t, s.game.Address(), "stepscope-probe 1 pong")
	s.play("frame 7000000 1 0 5", "frame 9000000 1 0 5")
	if totals := s.History().Totals(); !s.Settings().Variable || totals.Simulated != totals.Real {
		t.Errorf("%+v under %+v", totals, s.Settings())
	}
}
