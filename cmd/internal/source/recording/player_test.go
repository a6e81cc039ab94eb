package recording

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world"
)

// busyTime is like real time: to read it takes time, so no frame is exact.
type busyTime struct{ rig.Virtual }

func (b *busyTime) Now() time.Duration {
	b.Wait(time.Millisecond)
	return b.Virtual.Now()
}

func startPlaying(t testing.TB, s playthrough, source rig.Time) (*rig.Rig, *Player) {
	r := newRig(t, inScene("swarm"), source)
	return r, must(NewPlayer(s.read(), r, buildNow))
}

func playFrames(r *rig.Rig, p *Player, n int) {
	for ; n > 0 && r.Wait(); n-- {
		p.Update()
		r.Frame()
	}
}

func playUntil(t testing.TB, r *rig.Rig, p *Player, done func() bool) (frames int) {
	t.Helper()
	for ; !done(); frames++ {
		if playFrames(r, p, 1); frames > 20_000 {
			t.Fatalf("stuck at step %d: %s", p.step, p.Status())
		}
	}
	return frames
}

func playToEnd(t testing.TB, r *rig.Rig, p *Player) {
	t.Helper()
	playUntil(t, r, p, p.Done)
}

func finishSeek(t testing.TB, r *rig.Rig, p *Player) int {
	t.Helper()
	return playUntil(t, r, p, func() bool { return !p.seeking })
}

func wantEnd(t testing.TB, r *rig.Rig, p *Player, s playthrough) {
	t.Helper()
	playToEnd(t, r, p)
	if got := r.Sums().Hash; got != s.final || p.Mismatch() || !strings.HasPrefix(p.Status(), "Finished") {
		t.Fatalf("%s, with hash %s; want %s", p.Status(), got, s.final)
	}
}

func TestInexactFramesStillGiveEveryStepItsState(t *testing.T) {
	for seed := range uint64(20) {
		s := recordRun(t, inScene("platformer"), 300, meddler(seed, true))
		r, p := startPlaying(t, s, &busyTime{})
		log := &stepLog{rig: r}
		r.Watch(log)
		wantEnd(t, r, p, s)
		if !slices.Equal(log.hashes, s.hashes) {
			t.Fatalf("seed %d: the steps differ", seed)
		}
	}
}

func TestNothingThatTheUserDoesChangesTheOutcome(t *testing.T) {
	for seed := range uint64(30) {
		s := recordRun(t, inScene("platformer"), 300, meddler(seed, true))
		r, p := startPlaying(t, s, &busyTime{})
		meddle := meddler(seed+100, true)
		for frame := 0; frame < 300 && r.Wait(); frame++ {
			meddle(r, frame)
			p.Update()
			r.Frame()
		}
		r.Between = nil
		r.SetPaused(false)
		playFrames(r, p, 1)
		wantEnd(t, r, p, s)
	}
}

func TestSeekingGivesTheStateThatPlayingGave(t *testing.T) {
	for seed := range uint64(10) {
		s := recordRun(t, inScene("platformer"), 300, meddler(seed, true))
		r, p := startPlaying(t, s, &busyTime{})
		random := rand.New(rand.NewPCG(seed, 1))
		for range 20 {
			target := 1 + random.Int64N(int64(len(s.hashes)))
			p.SeekTo(target)
			finishSeek(t, r, p)
			restarted := r.World().Hash() == must(rig.Build(r.Settings().Scene, r.Settings().World)).World.Hash()
			if step, _ := p.Position(); step != target || !restarted && r.World().Hash() != s.hashes[target-1] {
				t.Fatalf("seed %d: at step %d, the state is not that of step %d", seed, step, target)
			}
			playFrames(r, p, random.IntN(5))
		}
		wantEnd(t, r, p, s)
	}
}

func TestALongSeekIsSpreadOverFramesAndLeavesNoBurst(t *testing.T) {
	s := recordRun(t, inScene("spring"), 600, idle)
	r, p := startPlaying(t, s, &busyTime{})
	p.SeekTo(500)
	if frames := finishSeek(t, r, p); frames < 500/20 {
		t.Errorf("500 steps of 1 ms took %d frames; want slices of 20 ms", frames)
	}
	playFrames(r, p, 1)
	if totals := r.History.Totals(); totals.Steps > 1 || totals.Dropped > 0 {
		t.Errorf("the seek's time was simulated or dropped: %+v", totals)
	}
}

func TestPauseHoldsAndSingleStepsWalkThroughEveryEdit(t *testing.T) {
	s := recordRun(t, inScene("platformer"), 300, meddler(3, true))
	r, p := startPlaying(t, s, &rig.Virtual{})
	r.SetPaused(true)
	for want := range int64(len(s.hashes)) {
		playFrames(r, p, 2)
		if step, _ := p.Position(); step != want || !r.Paused() {
			t.Fatalf("at step %d after %d single steps", step, want)
		}
		r.SingleStep()
	}
	wantEnd(t, r, p, s)
}

func TestTheEndIsHeldUntilCloseGivesBackTheKeys(t *testing.T) {
	s := recordRun(t, inScene("platformer"), 50, runAndJump)
	r, p := startPlaying(t, s, &rig.Virtual{})
	wantEnd(t, r, p, s)
	r.SetKey(world.Jump, true)
	r.SetKey(world.Jump, false)
	playFrames(r, p, 100)
	if got := r.Sums(); got.Hash != s.final || got.Frames != 150 || got.DroppedMs != 0 || r.Paused() {
		t.Fatalf("after the end: %+v", got)
	}

	p.Close()
	r.SetKey(world.Left, true)
	r.Wait()
	if frame := r.Frame(); frame.Steps != 1 || r.Presses() != (rig.Presses{Made: 1, Seen: 1}) {
		t.Errorf("after Close: %d steps and %+v; want one step, and only the new press", frame.Steps, r.Presses())
	}
}

func TestTheUsersGuardsSurviveRecordedEditsButTheirStepDoesNot(t *testing.T) {
	r, p := startPlaying(t, samplePlaythrough(t), &rig.Virtual{})
	edit(r, func(s *rig.Settings) { s.Clock.MaxSteps, s.Clock.Step = 3, loop.Hz(10) })
	playFrames(r, p, 60)
	if c := r.Settings().Clock; c.MaxSteps != 3 || c.Step != loop.Hz(120) {
		t.Errorf("got %+v", c)
	}
}

func TestRestartRewinds(t *testing.T) {
	r, p := startPlaying(t, samplePlaythrough(t), &rig.Virtual{})
	playFrames(r, p, 110)
	restart(r)
	playFrames(r, p, 1)
	if step, _ := p.Position(); step != 0 || r.Settings().Scene != "platformer" || r.Settings().Variable {
		t.Errorf("at step %d with %+v", step, r.Settings())
	}
}

func TestGoingBackToRecordedTimesUndoesADrift(t *testing.T) {
	settings := inScene("platformer")
	settings.Variable, settings.FPS = true, 30
	s := recordRun(t, settings, 100, runAndJump)
	r, p := startPlaying(t, s, &rig.Virtual{})
	p.UseRecordedTimes(false)
	playFrames(r, p, 50)
	if !p.Mismatch() || !strings.Contains(p.Status(), "drifts on live frames") {
		t.Fatal(p.Status())
	}
	p.UseRecordedTimes(true)
	wantEnd(t, r, p, s)
}

func TestARecordingWithNoSceneLeavesTheWindowAWorld(t *testing.T) {
	r, p := startPlaying(t, recordRun(t, rig.Defaults(), 30, idle), &rig.Virtual{})
	playToEnd(t, r, p)
	if r.World() == nil || r.History.Totals().Steps != 30 || !strings.Contains(p.Status(), "no hashes") {
		t.Errorf("%s, after %d steps", p.Status(), r.History.Totals().Steps)
	}
}

func TestAPlaybackCanItselfBeRecordedSeeksAndAll(t *testing.T) {
	s := samplePlaythrough(t)
	r := newRig(t, inScene("swarm"), &rig.Virtual{})
	var text bytes.Buffer
	recorder := NewRecorder(&text, r)
	p := must(NewPlayer(s.read(), r, buildNow))
	for _, step := range []int64{150, 20, 1000, 100} {
		p.SeekTo(step)
		playFrames(r, p, 5)
	}
	playToEnd(t, r, p)
	must(0, recorder.Close())
	if got := replayAt(t, must(Read(&text)), 0); got.Differs || got.Hash != s.final {
		t.Errorf("got %+v; want hash %s", got, s.final)
	}
}

func TestTheBooksBalanceAcrossOpeningAndRewinding(t *testing.T) {
	rec := recordRun(t, inScene("spring"), 100, idle).read()
	live := inScene("spring")
	live.FPS = 144
	r := newRig(t, live, &rig.Virtual{})
	r.Wait()
	r.Frame()

	p := must(NewPlayer(rec, r, buildNow))
	p.UseRecordedTimes(false)
	playFrames(r, p, 20)
	p.SeekTo(0)
	playFrames(r, p, 20)

	var held time.Duration
	for _, f := range r.History.AppendFrom(nil, 0) {
		if lost := f.Real - f.Simulated() - (f.Accumulator - held) - f.Dropped.Total() - f.Adjusted.Total(); lost != 0 {
			t.Errorf("frame %d leaves %v out of its books", f.Number, lost)
		}
		held = f.Accumulator
	}
}

func TestFramesEndedEarlyStillReplayToTheirHashes(t *testing.T) {
	for seed := range uint64(20) {
		meddle, random := meddler(seed, true), rand.New(rand.NewPCG(seed, 2))
		s := recordRun(t, inScene("platformer"), 300, func(r *rig.Rig, frame int) {
			meddle(r, frame)
			r.Between = func() {
				if random.IntN(8) == 0 {
					r.EndFrame(time.Duration(random.IntN(3)) * 10 * time.Millisecond)
				}
			}
		})
		if got := replayAt(t, s.read(), 0); got.Differs || got.Hash != s.final {
			t.Fatalf("seed %d: got %+v; want hash %s", seed, got, s.final)
		}
	}
}
