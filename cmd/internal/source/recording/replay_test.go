package recording

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

var update = flag.Bool("update", false, "record the samples in testdata again")

func replayAt(t testing.TB, rec *Recording, fps float64) Outcome {
	t.Helper()
	outcome, err := Replay(t.Context(), rec, fps, 0, func(int64, int64) {})
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestAnyPlaythroughReplaysToItsHashAtAnyFrameRate(t *testing.T) {
	for seed := range uint64(40) {
		variable := seed%2 == 1
		s := recordRun(t, inScene("platformer"), 400, meddler(seed, variable))
		rec := s.read()
		rates := []float64{0, 7, 30, 60, 144}
		if variable {
			rates = rates[:1]
		}
		for _, fps := range rates {
			got := replayAt(t, rec, fps)
			if got.Differs || got.Matched != rec.Hashes || got.Hash != s.final || got.Steps != int64(len(s.hashes)) || rec.Warnings != nil {
				t.Fatalf("seed %d at %v fps: got %+v and warnings %q; want hash %s after %d steps", seed, fps, got, rec.Warnings, s.final, len(s.hashes))
			}
		}
	}
}

func TestRecordedTimesGiveTheSameFrames(t *testing.T) {
	idlePause := func(f history.Record) bool { return f.Adjusted.Pause == f.Real && f.Steps == 0 }
	for seed := range uint64(40) {
		meddle := meddler(seed, true)
		s := recordRun(t, inScene("platformer"), 400, func(r *rig.Rig, frame int) {
			// These two stop by what steps cost, which no recording holds. They keep only their hashes.
			if meddle(r, frame); r.Settings().Preset == "cannon-es" || r.Settings().Preset == "matter-js" {
				edit(r, func(s *rig.Settings) { s.Load.StepCost = 0 })
			}
		})
		r, p := startPlaying(t, s, &rig.Virtual{})
		playToEnd(t, r, p)
		want := slices.DeleteFunc(s.frames, idlePause)
		got := slices.DeleteFunc(r.History.AppendFrom(nil, 0), idlePause)
		if len(got) != len(want) {
			t.Fatalf("seed %d: %d frames; want %d", seed, len(got), len(want))
		}
		for i := range want {
			if got[i].Frame != want[i].Frame {
				t.Fatalf("seed %d, frame %d:\n got %+v\nwant %+v", seed, i, got[i].Frame, want[i].Frame)
			}
		}
	}
}

func TestADoubledPressIsReplayedAsItWasSeen(t *testing.T) {
	settings := inScene("platformer")
	settings.FPS = 20
	latched := recordRun(t, settings, 60, runAndJump)
	settings.Latch = false
	unlatched := recordRun(t, settings, 60, runAndJump)
	if got := replayAt(t, unlatched.read(), 144).Hash; got != unlatched.final || got == latched.final {
		t.Errorf("hash %s; want %s, and not the latched run's %s", got, unlatched.final, latched.final)
	}
}

func TestAVariableTimestepDriftsOnOtherFrames(t *testing.T) {
	settings := inScene("platformer")
	settings.Variable, settings.Load.Jitter = true, 5*time.Millisecond
	rec := recordRun(t, settings, 100, runAndJump).read()
	if got := replayAt(t, rec, 0); got.Differs || got.Drifted || !rec.Variable {
		t.Errorf("on its own frames: %+v", got)
	}
	if got := replayAt(t, rec, 144); !got.Differs || !got.Drifted || got.Step != hashEvery {
		t.Errorf("on others: %+v; want a drift at the first hash", got)
	}
}

func TestAReplayStopsAtTheFirstHashThatDiffers(t *testing.T) {
	s := recordRun(t, inScene("platformer"), 200, func(r *rig.Rig, frame int) { r.SetKey(world.Right, frame >= 40) })
	s.text = strings.Replace(s.text, "keys 40 0 0 0 1 1 0", "keys 40 1 1 0 0 0 0", 1)
	s.text = strings.Replace(s.text, "keys 41 0 0 0 1 0 0", "keys 41 1 0 0 0 0 0", 1)
	for _, fps := range []float64{0, 10, 144} {
		got := replayAt(t, s.read(), fps)
		if !got.Differs || got.Drifted || got.Step != 48 || got.Steps != 48 || got.Matched != 3 || got.Recorded != s.hashes[47] {
			t.Errorf("at %v fps: %+v; want it to stop at step 48", fps, got)
		}
	}
}

func TestARunWithNoSceneReplaysItsBillionsOfSteps(t *testing.T) {
	settings := rig.Defaults()
	settings.Clock, settings.AutoAccum = loop.Config{Step: loop.Hz(1000), Speed: 1}, false
	s := recordRun(t, settings, 5, func(r *rig.Rig, _ int) { r.Skip(7 * 24 * time.Hour) })
	rec := s.read()
	if got := replayAt(t, rec, 0); got.Steps != rec.Steps || rec.Steps < 2e9 || got.Frames != 5 || got.Hash != "" {
		t.Errorf("got %+v of %d steps", got, rec.Steps)
	}
	if _, err := Replay(t.Context(), rec, 144, 0, nil); err == nil || !strings.Contains(err.Error(), "--fps 144") {
		t.Errorf("four weeks at 144 fps: got %v; want a refusal", err)
	}
}

func TestAReplayCanBeInterrupted(t *testing.T) {
	rec := recordRun(t, inScene("spring"), 100, idle).read()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	got, err := Replay(ctx, rec, 0, 0, func(done, _ int64) {
		if done == 10 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || got.Steps != 10 {
		t.Errorf("got %v after %d steps", err, got.Steps)
	}
}

func TestRecordingAllocatesNothingOfItsOwn(t *testing.T) {
	const hashes = 10
	r := newRig(t, inScene("smoothness"), &rig.Virtual{})
	NewRecorder(io.Discard, r)
	perHash := testing.AllocsPerRun(5, func() { r.World().Hash() })
	got := testing.AllocsPerRun(5, func() {
		for frame := range hashes * hashEvery {
			r.Wait()
			runAndJump(r, frame)
			r.Frame()
		}
	})
	if got > hashes*perHash {
		t.Errorf("%v allocations, of which the world's hashes make %v", got, hashes*perHash)
	}
}

// The sample holds every kind of entry. A change that breaks it breaks users' files.
func TestTheSampleOfVersion1StillReplays(t *testing.T) {
	const path = "testdata/v1.rec"
	if *update {
		must(0, os.WriteFile(path, []byte(samplePlaythrough(t).text), 0o666))
	}
	rec := must(ReadFile(path))
	if got := replayAt(t, rec, 0); got.Differs || got.Matched < 10 || rec.Warnings != nil {
		t.Errorf("got %+v and warnings %q", got, rec.Warnings)
	}
	for _, word := range strings.Fields("clock start keys dt hash frame cut paused sum end") {
		if !strings.Contains(string(must(os.ReadFile(path))), "\n"+word+" ") {
			t.Errorf("the sample has no %s entry", word)
		}
	}
}

func samplePlaythrough(t testing.TB) playthrough {
	return recordRun(t, inScene("platformer"), 130, func(r *rig.Rig, frame int) {
		runAndJump(r, frame)
		switch frame {
		case 20:
			r.Stall()
		case 40:
			edit(r, func(s *rig.Settings) { s.Clock.Step = loop.Hz(120) })
		case 60:
			r.SingleStep()
		case 63:
			r.SetPaused(false)
		case 80:
			r.Interrupt()
		case 100:
			edit(r, func(s *rig.Settings) { s.Scene, s.Variable, s.Load.Jitter = "spring", true, time.Millisecond })
		}
	})
}

func BenchmarkFrame(b *testing.B) {
	for _, bodies := range []int{2000, world.MaxBodies} {
		for _, record := range []bool{false, true} {
			b.Run(fmt.Sprintf("bodies=%d/record=%v", bodies, record), func(b *testing.B) {
				s := inScene("swarm")
				s.World.Bodies = bodies
				r := newRig(b, s, &rig.Virtual{})
				if record {
					NewRecorder(io.Discard, r)
				}
				for b.Loop() {
					r.Wait()
					r.Frame()
				}
			})
		}
	}
}
