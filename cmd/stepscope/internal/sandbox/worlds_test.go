package sandbox

import (
	"errors"
	"strconv"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/world"
)

var many = strconv.Itoa(manyBodies)

// holdBuilds keeps each large world from being built until it is sent its outcome.
// A build between two frames would hang the test.
func (h *harness) holdBuilds() chan<- error {
	outcomes := make(chan error)
	h.worlds.build = func(scene string, options world.Options) (rig.Built, error) {
		if options.Bodies >= manyBodies {
			if err := <-outcomes; err != nil {
				return rig.Built{}, err
			}
		}
		return rig.Build(scene, options)
	}
	return outcomes
}

func TestRescueDoesNotWaitForAWorld(t *testing.T) {
	h := newHarness(t, spiral...)
	build := h.holdBuilds()
	h.set("bodies", many)
	h.runFor(3 * time.Second)

	h.Rescue()
	if r := h.frame(); r.Config.MaxSteps != 8 || r.StepCost > 0 || h.rig.Settings().World.Bodies != 5 {
		t.Errorf("while the world was being built, the rescue gave %+v", r)
	}
	build <- nil
	if h.finishJob(); h.rig.Settings().World.Bodies != manyBodies {
		t.Error("the world never started")
	}
}

func TestAFailedBuildLosesNoOtherEdit(t *testing.T) {
	h := newHarness(t)
	build := h.holdBuilds()
	h.set("bodies", many)
	h.frame()
	h.set("max-steps", "3")
	h.TogglePause()

	build <- errors.New("out of memory")
	h.finishJob()
	h.wantNotice("out of memory")
	if s := h.Settings(); s != h.rig.Settings() || s.World.Bodies != 5 || s.Clock.MaxSteps != 3 || !h.Paused() {
		t.Errorf("the settings are %+v; paused: %t", s, h.Paused())
	}
}

func TestOnlyTheLastWorldAskedForStarts(t *testing.T) {
	h := newHarness(t)
	build := h.holdBuilds()
	h.set("bodies", many)
	h.frame()
	h.set("seed", "2")
	first := h.rig.World()

	build <- nil
	if h.finishJob(); h.rig.World() != first {
		t.Fatal("a world that was no longer wanted started")
	}
	build <- nil
	h.finishJob()
	if got := h.rig.Settings().World; got.Bodies != manyBodies || got.Seed != 2 {
		t.Errorf("the world is %+v", got)
	}
}

func TestAReplayBuildsALargeWorldWhileFramesGoOn(t *testing.T) {
	inFolder(t)
	recorded := newHarness(t, "bodies="+many, "record=run.rec")
	recorded.runFor(50 * ms)
	want := recorded.source.result().Hash
	recorded.must(recorded.Finish())

	h := newHarness(t)
	build := h.holdBuilds()
	h.Open("run.rec")
	h.finishJob()
	h.runFor(time.Second)
	replay := h.source.(*Replay)
	if step, _ := replay.Position(); step != 0 {
		t.Fatalf("%d steps were played with no world", step)
	}

	build <- nil
	h.finishJob()
	h.runFor(time.Second)
	if got := h.source.result().Hash; got != want || replay.Status().Tone != Good {
		t.Errorf("the hash is %s, want %s: %s", got, want, replay.Status().Text)
	}
}

func TestResetRestartsTheWorldAndKeepsTheSettings(t *testing.T) {
	h, fresh := newHarness(t, "max-steps=5", "stall=1s"), newHarness(t)
	h.runFor(3 * time.Second)
	h.Reset()
	for range 10 {
		r := h.frame()
		for range r.Steps {
			fresh.rig.Step(1, r.Step, world.Input{})
		}
	}
	if got, want := h.rig.World().Hash(), fresh.rig.World().Hash(); got != want {
		t.Errorf("the hash is %x, and from a fresh start %x", got, want)
	}
	if h.History().Len() != 10 || h.Dropped() != 0 || h.Latest().Config.MaxSteps != 5 {
		t.Errorf("%d frames are shown, with %v dropped", h.History().Len(), h.Dropped())
	}
}
