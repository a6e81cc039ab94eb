package rig

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

const (
	ms   = time.Millisecond
	week = 7 * 24 * time.Hour
)

// plain returns 10 ms steps at 100 fps, with no guards.
func plain() Settings {
	s := Defaults()
	s.Clock, s.AutoAccum, s.FPS = loop.Config{Step: 10 * ms, Speed: 1}, false, 100
	return s
}

func virtualRig(t testing.TB, s Settings, plan Plan) *Rig {
	t.Helper()
	r, err := NewVirtual(s, plan)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func framesOf(t *testing.T, s Settings, plan Plan) (records []history.Record, result Sums) {
	t.Helper()
	r := virtualRig(t, s, plan)
	result = r.Run(t.Context(), func(record history.Record) { records = append(records, record) })
	return records, result
}

func TestAFrameLastsItsPeriodOrTheWorkBeforeIt(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	upTo := func(most time.Duration) time.Duration { return time.Duration(r.IntN(2) * r.IntN(int(most))) }
	for trial := range 300 {
		s, plan := Defaults(), Plan{Duration: 3 * time.Second}
		s.FPS, s.VSync = 10+200*r.Float64(), r.IntN(2) == 0
		s.Load = Load{StepCost: upTo(30 * ms), DrawCost: upTo(30 * ms), Stall: upTo(time.Second), StallEvery: upTo(time.Second), Jitter: upTo(5 * ms)}
		for range r.IntN(2) * 100 {
			plan.Frames = append(plan.Frames, 1+upTo(50*ms))
		}

		records, _ := framesOf(t, s, plan)
		var work time.Duration
		for i, record := range records {
			period := loop.Hz(s.FPS)
			if plan.Frames != nil {
				period = plan.Frames[i]
			}
			least := max(period, work)
			most := least + s.Load.Jitter
			if s.VSync {
				most += loop.Hz(s.FPS) - 1
			}
			if record.Real < least || record.Real > most || s.VSync && record.Real%loop.Hz(s.FPS) != 0 {
				t.Fatalf("trial %d, %+v: frame %d of period %v took %v after %v of work", trial, s, i+1, period, record.Real, work)
			}
			work = time.Duration(record.Steps)*s.Load.StepCost + s.Load.DrawCost + record.Stall
		}
	}
}

func TestStallsComeWhenTheyAreDue(t *testing.T) {
	for _, c := range []struct {
		load Load
		want map[time.Duration]time.Duration // lengths by time
	}{
		{Load{}, nil},
		{Load{Stall: 50 * ms}, map[time.Duration]time.Duration{1000 * ms: 50 * ms}},
		{Load{Stall: 50 * ms, StallEvery: 1200 * ms}, map[time.Duration]time.Duration{1200 * ms: 50 * ms, 2400 * ms: 50 * ms}},
		{Load{StallEvery: 2005 * ms}, map[time.Duration]time.Duration{2010 * ms: 500 * ms}},
		{Load{Stall: 1500 * ms, StallEvery: 1000 * ms}, map[time.Duration]time.Duration{1000 * ms: 1500 * ms, 2500 * ms: 1500 * ms, 4000 * ms: 1500 * ms}},
	} {
		s := plain()
		s.Load = c.load
		records, _ := framesOf(t, s, Plan{Duration: 3 * time.Second})
		for _, r := range records {
			if r.Stall != c.want[r.Time] {
				t.Errorf("%+v: a stall of %v at %v, want %v", c.load, r.Stall, r.Time, c.want[r.Time])
			}
			delete(c.want, r.Time)
		}
		if len(c.want) > 0 {
			t.Errorf("%+v: no frame came at %v", c.load, c.want)
		}
	}
}

func TestJitterIsUniformAndSeeded(t *testing.T) {
	jittered := func(seed uint64) []history.Record {
		s := plain()
		s.Load.Jitter, s.World.Seed = 4*ms, seed
		records, _ := framesOf(t, s, Plan{Frames: slices.Repeat([]time.Duration{10 * ms}, 4000)})
		return records
	}
	records := jittered(7)
	if !slices.Equal(records, jittered(7)) || slices.Equal(records, jittered(8)) {
		t.Error("the jitter does not follow the seed")
	}
	var quarters [4]int
	for _, r := range records {
		quarters[(r.Real-10*ms)/ms]++
	}
	if slices.Min(quarters[:]) < 900 {
		t.Errorf("frames by millisecond of jitter: %v, want about 1000 in each", quarters)
	}
}

func TestTheFirstEndReachedEndsTheRun(t *testing.T) {
	listed := []time.Duration{35 * ms, 0, 35 * ms, 35 * ms}
	for _, c := range []struct {
		plan          Plan
		frames, steps int64
		leftMs        float64
	}{
		{Plan{}, 1000, 1000, 0},
		{Plan{Duration: 1}, 1, 1, 0},
		{Plan{Duration: 50 * ms}, 5, 5, 0},
		{Plan{Duration: 50*ms + 1}, 6, 6, 0},
		{Plan{Steps: 2000}, 2000, 2000, 0},
		{Plan{Steps: 2000, Duration: time.Second}, 100, 100, 0},
		{Plan{Frames: listed}, 4, 10, 5},
		{Plan{Frames: listed, Duration: time.Hour, Steps: 99}, 4, 10, 5},
		{Plan{Frames: listed, Duration: 36 * ms}, 3, 7, 0},
		{Plan{Frames: listed, Steps: 4}, 3, 4, 30},
		{Plan{Frames: []time.Duration{week, week}}, 2, int64(2 * week / (10 * ms)), 0},
	} {
		_, got := framesOf(t, plain(), c.plan)
		if got.Frames != c.frames || got.Steps != c.steps || got.AccumulatorMs != c.leftMs || got.DroppedMs != 0 {
			t.Errorf("%+v: %+v, want %d frames, %d steps and %v ms left", c.plan, got, c.frames, c.steps, c.leftMs)
		}
	}
}

func TestARunEndsEarlyOnceTwoFramesInARowStepForOverAMinute(t *testing.T) {
	s := plain()
	s.Load.StepCost = 20 * ms
	records, result := framesOf(t, s, Plan{Duration: week})
	last := len(records) - 1
	if !result.EndedEarly || result.Verdict != history.Spiral || records[last-1].StepCost <= time.Minute || records[last-2].StepCost > time.Minute {
		t.Errorf("%+v, after steps that cost %v and %v", result, records[last-2].StepCost, records[last-1].StepCost)
	}

	s.Clock.MaxSteps, s.Load.StepCost, s.Load.DrawCost = 1, time.Minute, time.Minute
	if _, result := framesOf(t, s, Plan{Duration: time.Hour}); result.EndedEarly {
		t.Error("steps of exactly a minute, and a slow draw, ended the run")
	}
}

func TestTheWorstLoadOverflowsNothing(t *testing.T) {
	s := plain()
	s.Clock.Step, s.Clock.Speed = loop.ShortestStep, loop.MaxSpeed
	s.Load = Load{StepCost: MaxDelay, DrawCost: MaxDelay, Jitter: MaxDelay, Throttle: MaxDelay}
	_, got := framesOf(t, s, Plan{Frames: []time.Duration{week, week}})
	if !got.EndedEarly || got.Frames != 2 || got.SimulatedMs < 100*Ms(week) {
		t.Errorf("%+v, want it to end after two frames, the first of a hundred weeks", got)
	}

	_, err := NewVirtual(s, Plan{Frames: slices.Repeat([]time.Duration{week}, 1000)})
	if err == nil || !strings.Contains(err.Error(), "100 at most") {
		t.Errorf("centuries of frames gave %v, want a refusal that names the limit", err)
	}
}

func TestAThrottleRaisesTheStepCostSteadily(t *testing.T) {
	s := plain()
	s.Load = Load{StepCost: ms, Throttle: 2 * ms}
	records, _ := framesOf(t, s, Plan{Duration: 4 * time.Second})
	for _, r := range records {
		if want := ms + (r.Time-r.Real)/500; (r.StepCost - want).Abs() > 1 {
			t.Fatalf("at %v a step cost %v, want %v", r.Time, r.StepCost, want)
		}
	}
}

func TestACancelledRunStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r := virtualRig(t, plain(), Plan{Duration: week})
	result := r.Run(ctx, func(record history.Record) {
		if record.Number == 5 {
			cancel()
		}
	})
	if result.Frames != 5 {
		t.Errorf("%d frames, want 5", result.Frames)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	for _, scene := range []string{"", "swarm"} {
		s := Defaults()
		s.Scene, s.World.Bodies = scene, 100
		s.Load = Load{StepCost: 5 * ms, DrawCost: ms, Jitter: ms, StallEvery: time.Second}
		r := virtualRig(t, s, Plan{Duration: week})
		allocations := testing.AllocsPerRun(200, func() {
			r.Wait()
			r.Frame()
			r.History.Diagnose()
		})
		if allocations != 0 {
			t.Errorf("scene %q: %v allocations a frame, want none", scene, allocations)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	r := virtualRig(b, Defaults(), Plan{Duration: 52 * week})
	b.ReportAllocs()
	for b.Loop() {
		r.Wait()
		r.Frame()
	}
}

// Godot #24334
func TestSpeedNeverChangesTheHash(t *testing.T) {
	for _, scene := range world.Scenes() {
		hash := func(speed float64) string {
			s := Defaults()
			s.Scene, s.World.Bodies, s.Clock.Speed = scene.Name, 100, speed
			return virtualRig(t, s, Plan{Steps: 101}).Run(t.Context(), nil).Hash
		}
		want := hash(1)
		for _, speed := range []float64{0.3, 2, loop.MaxSpeed} {
			if got := hash(speed); got != want || got == "" {
				t.Errorf("%s: the hash is %q at speed %v, and %q at 1", scene.Name, got, speed, want)
			}
		}
	}
}
