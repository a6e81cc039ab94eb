package recording

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
)

func roughRun(scene, preset string) rig.Settings {
	s := inScene(scene)
	s.UsePreset(preset)
	s.Load = rig.Load{Jitter: 9 * time.Millisecond, Stall: 300 * time.Millisecond, StallEvery: 1500 * time.Millisecond}
	return s
}

func TestEveryPresetReplaysFrameForFrameInTheLowestVersionThatHoldsIt(t *testing.T) {
	needVersion2 := []string{"godot-default", "ebitengine", "phaser", "glaiel", "matter-js", "excalibur"}
	sameFrame := func(a, b history.Record) bool { return a.Frame == b.Frame }
	for _, preset := range engine.Presets() {
		for _, scene := range []string{"platformer", ""} {
			s := recordRun(t, roughRun(scene, preset.Name), 200, runAndJump)
			header := "stepscope-recording 1\n"
			if slices.Contains(needVersion2, preset.Name) {
				header = "stepscope-recording 2\n"
			} else if preset.Name == "per-frame" || preset.Name == "reset" {
				header = "stepscope-recording 3\n"
			}
			if !strings.HasPrefix(s.text, header) || strings.Count(s.text, magic) != 1 {
				t.Errorf("%s: the recording begins %.40q; want only %q", preset.Name, s.text, header)
			}

			r, p := startPlaying(t, s, &rig.Virtual{})
			if playToEnd(t, r, p); !slices.EqualFunc(r.History.AppendFrom(nil, 0), s.frames, sameFrame) {
				t.Errorf("%s in %q: the replay's frames differ", preset.Name, scene)
			}
			if got := replayAt(t, s.read(), 3); preset.Name != engine.Variable && (got.Differs || got.Hash != s.final) {
				t.Errorf("%s in %q at 3 fps: got %+v; want hash %s", preset.Name, scene, got, s.final)
			}
		}
	}
}

// The file names only a plain clock, which would run the steps that cannon-es gave up.
func TestFramesThatRanOutOfTimeReplayWithTheSameSteps(t *testing.T) {
	slow := roughRun("spring", "cannon-es")
	slow.Load.StepCost = 12 * time.Millisecond
	s := recordRun(t, slow, 200, runAndJump)
	r, p := startPlaying(t, s, &rig.Virtual{})
	playToEnd(t, r, p)
	if !slices.EqualFunc(r.History.AppendFrom(nil, 0), s.frames, func(a, b history.Record) bool { return a.Steps == b.Steps }) {
		t.Error("the replay's steps differ")
	}
}

func TestStepsThatWerePutOffForLackOfTimeReplayToTheirHash(t *testing.T) {
	slow := roughRun("platformer", "matter-js")
	slow.Load.StepCost = 18 * time.Millisecond
	s := recordRun(t, slow, 200, runAndJump)
	if got := replayAt(t, s.read(), 0); got.Differs || got.Hash != s.final {
		t.Errorf("got %+v; want hash %s", got, s.final)
	}
}

// What the engine's timer had learnt by then is not in the file.
func TestARecordingBegunInMidRunReplaysToItsHash(t *testing.T) {
	for _, rule := range engine.OwnRules() {
		r := newRig(t, roughRun("spring", rule), &rig.Virtual{})
		run := func() {
			for frame := 0; frame < 200 && r.Wait(); frame++ {
				r.Frame()
			}
		}
		run()
		restart(r)
		var text bytes.Buffer
		recorder := NewRecorder(&text, r)
		run()
		must(0, recorder.Close())
		if got := replayAt(t, must(Read(&text)), 0); got.Differs || got.Hash != r.Sums().Hash {
			t.Errorf("%s: got %+v; want hash %s", rule, got, r.Sums().Hash)
		}
	}
}

// Each sample begins as version 1, and then goes through the rules that its version added.
func TestTheSamplesOfLaterVersionsStillReplay(t *testing.T) {
	for path, rules := range map[string][]string{
		"testdata/v2.rec": {"godot-default", "ebitengine", "phaser", "glaiel", "matter-js", "excalibur"},
		"testdata/v3.rec": {"per-frame", "reset"},
	} {
		if *update {
			s := recordRun(t, roughRun("platformer", engine.Default), 140, func(r *rig.Rig, frame int) {
				if runAndJump(r, frame); frame > 0 && frame%20 == 0 {
					edit(r, func(s *rig.Settings) { s.UsePreset(rules[(frame/20-1)%len(rules)]) })
				}
			})
			must(0, os.WriteFile(path, []byte(s.text), 0o666))
		}
		rec := must(ReadFile(path))
		if got := replayAt(t, rec, 0); got.Differs || got.Matched < 10 || got.Frames != 140 || rec.Warnings != nil {
			t.Errorf("%s: got %+v and warnings %q", path, got, rec.Warnings)
		}
		for _, rule := range rules {
			if !slices.ContainsFunc(rec.clocks, func(c clock) bool { return c.rule == rule }) {
				t.Errorf("%s has no clock of %s", path, rule)
			}
		}
	}
}

func TestABadEngineClockIsRefusedWithItsCause(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"1\nclock 0 phaser 16666666 0 0 0 carry 1 0\n", "the timestep"},
		{"2\nclock 0 unreal 16666666 0 0 0 carry 1 0\n", "the timestep"},
		{"2\nclock 0 godot-default 16666666 0 0 8 drop 1 0\n", "the jitter fix"},
		{"2\nclock 0 godot-default 16666666 0 0 8 drop 1 0 NaN 1\n", "the jitter fix"},
		{"2\nclock 0 godot-default 16666666 0 0 8 drop 1 0 0.5 2\n", "delta smoothing"},
		{"2\nclock 0 reset 16666666 0 0 0 drop 1 0\n", "the timestep"},
		{"2\nstepscope-recording 4\n", "format version 4"},
	} {
		if _, err := Read(strings.NewReader(magic + " " + c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v; want an error about %s", c.text, err, c.want)
		}
	}
}
