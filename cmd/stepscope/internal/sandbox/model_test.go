package sandbox

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/game/attach/attachtest"
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/loop/history"
)

// follow plays a game's frames one at a time, and lets each search for its loop finish.
func (s *scripted) follow(declares []string, frames ...string) {
	s.t.Helper()
	s.probe = attachtest.Dial(s.t, s.game.Address(), append([]string{"stepscope-probe 1 pong", "has step 10000000"}, declares...)...)
	for _, frame := range frames {
		if s.play(frame); s.game.tracker.Searching() {
			(<-s.jobs.finished)()
		}
	}
}

func TestAGameThatDropsAtItsCapIsJudgedAndSavedAsOne(t *testing.T) {
	inFolder(t)
	s := attachTo(t, nil, "csv=game.csv", "json=true")
	var frames []string
	for real, owed := 10, 0; len(frames) < 60; { // in ms, with steps that cost 13
		steps := min((owed+real)/10, 5)
		owed = (owed + real) % 10
		frames, real = append(frames, fmt.Sprintf("frame %d000000 %d %d000000 %d000000", real, steps, owed, 13*steps)), 13*steps
	}
	s.follow([]string{"has max-steps 5"}, append(frames, "lost 7\n"+frames[59])...)

	live, _ := s.Model()
	if got := s.Result(); got.Verdict != history.GuardHolding || got.WorstVerdict != history.GuardHolding || got.LostFrames != 7 || got.MedianFrameMs < 64 {
		t.Errorf("%+v", got)
	}
	if saved := string(settings.Encode(s.Exportable())); !strings.Contains(saved, `overflow = "drop"`) || len(s.Marks()) != 1 || s.Marks()[0].Text != "loop identified" {
		t.Errorf("with marks %v, it saves:\n%s", s.Marks(), saved)
	}

	s.must(s.Finish())
	log := newHarness(t)
	log.openLog("game.csv")
	if logged, _ := log.Model(); logged.String() != live.String() || log.History().Worst() != history.GuardHolding {
		t.Errorf("at worst %s\n live: %v\n log: %v", log.History().Worst(), live, logged)
	}
}

func TestAGameWithNoAccumulatorIsComparedAsItIs(t *testing.T) {
	s := attachTo(t, nil)
	s.follow(nil, slices.Repeat([]string{"frame 25000000 1 0 1000000"}, 80)...)
	s.Compare(s.History().AppendFrom(nil, 0))
	c := s.compared()
	if now := c.Runs[0]; s.Exportable().Preset != engine.PerFrame || !strings.HasPrefix(now.Name, "now: per-frame") || now.EffectiveSpeed > 0.41 || c.Warning != "" {
		t.Errorf("%s runs at %v, with the warning %q", now.Name, now.EffectiveSpeed, c.Warning)
	}
}

func TestAGameThatFitsNoRuleIsComparedByItsMeasuredFigures(t *testing.T) {
	inFolder(t)
	s := attachTo(t, nil, "csv=game.csv")
	s.follow(nil, slices.Repeat([]string{"frame 20000000 3 0 3000000", "frame 20000000 0 0 0", "frame 20000000 0 0 0"}, 30)...)
	s.must(s.Finish())
	log := newHarness(t)
	log.openLog("game.csv")

	for _, h := range []*harness{s.harness, log} {
		h.Compare(h.History().AppendFrom(nil, 0))
		h.Comparison()
		(<-h.jobs.finished)()
		c := h.Comparison()
		if own := c.Runs[0]; own.EffectiveSpeed != 0.5 || own.Frames.Len() != 90 || !strings.Contains(c.Warning, "has the measured figures") {
			t.Errorf("%s runs at %v, with the warning %q", own.Name, own.EffectiveSpeed, c.Warning)
		}
	}
}
