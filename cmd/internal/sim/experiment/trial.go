package experiment

import (
	"context"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

// trial is one finished run of the rig on virtual time.
type trial struct {
	rig.Sums
	frames   []history.Record
	presses  rig.Presses
	readings []world.Reading
}

// action does what a user would between two frames.
type action func(r *rig.Rig, last history.Record)

func run(s rig.Settings, duration time.Duration, actions ...action) trial {
	return runPlan(s, rig.Plan{Duration: duration}, actions...)
}

func runPlan(s rig.Settings, plan rig.Plan, actions ...action) trial {
	r, err := rig.NewVirtual(s, plan)
	must(err)
	defer r.Close()

	var t trial
	t.Sums = r.Run(context.Background(), func(frame history.Record) {
		t.frames = append(t.frames, frame)
		for _, act := range actions {
			act(r, frame)
		}
	})
	t.presses = r.Presses()
	if w := r.World(); w != nil {
		t.readings = w.Readings()
	}
	return t
}

// at acts once, after the first frame that reaches a time.
func at(when time.Duration, act action) action {
	return func(r *rig.Rig, last history.Record) {
		if last.Time >= when && last.Time-last.Real < when {
			act(r, last)
		}
	}
}

func edit(r *rig.Rig, change func(*rig.Settings)) {
	s := r.Settings()
	change(&s)
	must(r.Apply(s))
}

// must is for errors that only a mistake in this package could cause: an
// experiment takes no input, and each is run by a test.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func (t trial) reading(name string) float64 {
	return t.readings[slices.IndexFunc(t.readings, func(r world.Reading) bool { return r.Name == name })].Value
}

// after returns the frames that end after a time.
func (t trial) after(when time.Duration) []history.Record {
	first := slices.IndexFunc(t.frames, func(f history.Record) bool { return f.Time > when })
	return t.frames[first:]
}

// sum adds up a measure over frames.
func sum(frames []history.Record, measure func(history.Record) time.Duration) (total time.Duration) {
	for _, f := range frames {
		total += measure(f)
	}
	return total
}

func realTime(f history.Record) time.Duration { return f.Real }

func meanLatencyMs(frames []history.Record) float64 {
	return rig.Ms(sum(frames, func(f history.Record) time.Duration { return f.Latency })) / float64(len(frames))
}

// sceneAt returns the defaults with a scene, or none, and a frame rate.
func sceneAt(scene string, fps float64) rig.Settings {
	s := rig.Defaults()
	s.Scene, s.FPS = scene, fps
	return s
}

func usePreset(s *rig.Settings, name string) {
	if !s.UsePreset(name) {
		panic("no preset is called " + name)
	}
}
