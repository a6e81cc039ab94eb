package love

import (
	"context"
	"io"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/probe"
)

// attached runs a game until an event meets a condition.
func attached(t *testing.T, folder string, load rig.Load, met func(*attach.Session, attach.Event) bool) {
	t.Helper()
	game := gameAt(t, folder, "player.x")
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	session, err := attach.Open(0, nil, nil)
	must(t, err)
	defer session.Join()
	defer session.Close()
	session.SetLoad(load)
	must(t, session.Start(attach.Target{Command: []string{"game"}, Run: func(ctx context.Context, address string, output io.Writer, _ func(string)) error {
		return Launcher.Attach(ctx, game, address, output)
	}}, t.Output()))

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	for ctx.Err() == nil {
		for _, e := range session.Wait(ctx) {
			if met(session, e) {
				return
			} else if e.Kind == attach.Exited || e.Kind == attach.Warned {
				t.Fatal(e.Text)
			}
		}
	}
	t.Fatal("it never happened")
}

func TestAnUneditedGameShowsFramesAndValuesButNoSteps(t *testing.T) {
	const cost = 30 * time.Millisecond
	loaded := false
	folder := folderOf(t, map[string]string{"conf.lua": "", "main.lua": "local player = { x = 0 } function love.update() player.x = player.x + 1 end"})
	attached(t, folder, rig.Load{StepCost: cost}, func(s *attach.Session, e attach.Event) bool {
		if e.Kind == attach.Framed && !s.Game().About.StepsUnseen {
			t.Fatal("an update was taken for a step")
		}
		loaded = loaded || e.Kind == attach.Framed && e.Record.StepCost >= cost && e.Record.Real >= cost
		return loaded && e.Kind == attach.Watched && e.Text == "player.x" && e.Value > 5
	})
}

func TestAGameWithAProbeKeepsItsSteps(t *testing.T) {
	source, _ := probe.Source("love")
	folder := folderOf(t, map[string]string{"stepscope.lua": source, "main.lua": `
		local scope, player = require "stepscope", { x = 7 }
		function love.update(dt)
			scope.tune("step", 0.02)
			scope.step()
			scope.frame(dt, player.x * 0)
		end`})
	attached(t, folder, rig.Load{}, func(s *attach.Session, e attach.Event) bool {
		return e.Kind == attach.Watched && e.Value == 7 && s.Game().Config.Step == 20*time.Millisecond && !s.Game().About.StepsUnseen
	})
}

func TestAnErrorEndsAnAttachedGame(t *testing.T) {
	folder := folderOf(t, map[string]string{"main.lua": "function love.update() error('boom') end"})
	attached(t, folder, rig.Load{}, func(_ *attach.Session, e attach.Event) bool { return e.Kind == attach.Exited && e.Failed })
}
