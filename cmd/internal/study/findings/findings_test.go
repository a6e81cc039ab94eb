package findings_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

const ms = time.Millisecond

var healthyLoops = flag.Int("healthy-loops", 400, "how many healthy loops must have no finding")

// start returns a rig on some flags, and on the frames unless they are nil.
func start(t testing.TB, flags string, frames []time.Duration) *rig.Rig {
	t.Helper()
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	bound := settings.Bind(set, settings.Headless(), settings.In(settings.Clock, settings.Drawing, settings.Load, settings.Frames, settings.End)...)
	if err := set.Parse(strings.Fields(flags)); err != nil {
		t.Fatal(err)
	}
	o, err := bound.Options()
	if err != nil {
		t.Fatal(err)
	}
	if frames != nil {
		o.Plan = rig.Plan{Frames: frames}
	}
	r, err := rig.NewVirtual(o.Settings, o.Plan)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func ids(found []findings.Finding) string {
	var all []string
	for _, f := range found {
		all = append(all, f.ID)
	}
	return strings.Join(all, " ")
}

// display returns 20 s of frames, read by a clock that is late by up to noise and ticks in grains.
func display(r *rand.Rand, rate float64, noise, grain time.Duration) (frames []time.Duration) {
	var last time.Duration
	for i := 1.0; i < 20*rate; i++ {
		now := (time.Duration(i/rate*float64(time.Second)) + time.Duration(r.Int64N(int64(noise)+1))).Truncate(grain)
		frames, last = append(frames, now-last), now
	}
	return frames
}

func TestEachFaultIsNamedWithItsFiguresAndItsNearMissIsNot(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for _, c := range []struct {
		flags      string
		frames     []time.Duration
		want, says string
	}{
		{"--preset per-frame --fps 144", nil, "speed-follows-fps", "At 144 fps the game runs at 240% speed, because it takes one step in every frame"},
		{"--preset per-frame --fps 30", nil, "speed-follows-fps", "50% speed"},
		{"--preset per-frame --fps 144 --step-cost 5ms", nil, "speed-follows-fps", "240% speed"},
		{"--preset per-frame --fps 64", nil, "speed-follows-fps", "107% speed"},
		{"--preset per-frame --fps 62", nil, "", ""},
		{"--preset per-frame --step-cost 20ms", nil, "", ""},
		{"--preset per-frame --step-cost 20ms --fps 22", nil, "", ""},
		{"--preset bullet --fps 30", nil, "speed-follows-fps", "Loosen the guards until a frame can simulate 33.3 ms"},
		{"--preset frame-clamp --hz 1000", nil, "speed-follows-fps", "48% speed"},
		{"--snap 360 --hz 360 --fps 320", nil, "speed-follows-fps", "Turn snap off"},
		{"--preset bullet --fps 55", nil, "speed-follows-fps", "92% speed"},
		{"--preset phaser --fps 30", nil, "", ""},
		{"--preset phaser --stall 150ms --stall-every 500ms", nil, "judder", ""},
		{"--preset per-frame --fps 144 --duration 200ms", nil, "", ""},
		{"--speed 2.4 --fps 144", nil, "", ""},
		{"--step-cost 20ms", nil, "", ""},
		{"--step-cost 14ms --draw-cost 40ms", nil, "", ""},
		{"--preset frame-clamp --max-frame off --max-steps 2 --stall 8s --duration 12s", nil, "", ""},
		{"--stall 1s --stall-every 100ms --duration 60s", nil, "", ""},
		{"", slices.Repeat([]time.Duration{250 * ms}, 40), "", ""}, // a capture does not say what made it slow

		{"--preset reset --fps 75", nil, "remainder-lost", "62.5% speed"},
		{"--preset reset --fps 50", nil, "remainder-lost", "throw away 3.33 ms"},
		{"--preset reset", display(r, 60, ms, 1), "remainder-lost", "Subtract the step"},
		{"--preset reset --fps 59.8", nil, "", ""},

		{"--step 16ms --interp none", nil, "judder", "25 of 601 frames, or one in 24, run 2 steps"},
		{"--step 16ms --interp none", nil, "judder", "Or step at 60 Hz"},
		{"--preset unity --step 10ms --fps 120 --interp none", nil, "judder", "one in 6, run no step"},
		{"--preset unity --step 10ms --fps 120 --interp none", nil, "judder", "Rigidbody"},
		{"--fps 144 --interp none", nil, "judder", "240 of 1441 frames"},
		{"--preset godot-default --fps 75 --interp none", nil, "judder", "physics_interpolation"},
		{"--step 16ms", nil, "", ""},
		{"--hz 120 --interp none", nil, "", ""},
		{"--hz 20 --interp none", nil, "", ""},
		{"--hz 61 --interp none", nil, "", ""},
		{"--preset variable --fps 144 --jitter 3ms --interp none", nil, "", ""},
		{"--preset ebitengine --step-cost 20ms", nil, "", ""},

		{"", display(r, 59.94, 0, ms), "coarse-clock", "whole milliseconds"},
		{"", display(r, 59.94, 0, 1), "", ""},
		{"--preset godot-default --hz 50 --speed 0.5 --fps 40", nil, "", ""},
		{"--hz 20", append(display(r, 40, 0, 1), 30*ms), "", ""},
		{"--fps 50", nil, "", ""},
		{"", display(r, 44, 0, ms), "", ""}, // exact times would be as uneven
		{"", display(r, 60, 12*ms, ms), "", ""},

		{"--step-cost 1ms --draw-cost 60ms", nil, "slow-frames", "60 ms of that is outside the steps"},
		{"--fps 4", nil, "speed-follows-fps slow-frames", "Profile the drawing"},
		{"--fps 20 --jitter 400us", nil, "", ""},
		{"--step-cost 12ms --draw-cost 20ms", nil, "", ""},
		{"--frames 100,100,100,100,100,100 --step-cost 1ms", nil, "", ""},

		{"--hz 30 --fps 120 --latch=false", nil, "presses-lost", "75% of frames run no step"},
		{"--hz 120 --latch=false", nil, "presses-lost", "100% of frames run several steps"},
		{"--hz 30 --fps 120", nil, "", ""},
		{"--fps 59.94 --latch=false --duration 60s", nil, "", ""},
	} {
		found := study.Run(t.Context(), start(t, c.flags, c.frames), nil).Findings
		if found == nil || ids(found) != c.want || !strings.Contains(fmt.Sprint(found), c.says) {
			t.Errorf("%s on %d frames: %q\nwant %q, with %q", c.flags, len(c.frames), found, c.want, c.says)
		}
	}
}

// A healthy loop is any accumulator or engine whose guards have room for its
// frames, with light steps, a noisy timer and the odd hitch.
func TestAHealthyLoopHasNoFinding(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	presets := slices.DeleteFunc(engine.Presets(), func(p engine.Preset) bool { return !p.Settings().Accumulates() })
	for tried := 0; tried < *healthyLoops; {
		preset := presets[r.IntN(len(presets))]
		hz := []float64{20, 30, 50, 60, 60, 64, 100, 120, 240}[r.IntN(9)]
		fps := []float64{30, 40, 59.94, 60, 60, 75, 90, 120, 144, 165, 240, 360}[r.IntN(12)]
		frames := display(r, fps, time.Duration(r.IntN(3))*400*time.Microsecond, 1)
		for range r.IntN(4) {
			frames[r.IntN(len(frames))] += time.Duration(r.IntN(400)) * ms
		}
		flags := fmt.Sprintf("--preset %s --hz %v --step-cost %v --speed %v", preset.Name, hz, time.Duration(1+r.IntN(400))*time.Microsecond, []float64{1, 1, 1, 0.5}[r.IntN(4)])
		rig := start(t, flags, frames)
		if limits := rig.Settings().Stepping().Limits(); limits.MaxSteps > 0 && float64(limits.MaxSteps) < hz/fps+1 ||
			limits.MaxAccum > 0 && limits.MaxAccum < loop.Hz(fps)+2*limits.Step {
			continue
		}
		tried++
		found := ids(study.Run(t.Context(), rig, nil).Findings)
		if found != "" && (found != "judder" || !findings.Simulated(rig.Settings()).InterpOff) {
			t.Errorf("%s at %v fps: %s", flags, fps, found)
		}
	}
}

func TestALoopInStepWithItsDisplayDoesNotJudder(t *testing.T) {
	for _, p := range engine.Presets() {
		for _, rates := range [][2]int{{60, 60}, {30, 60}, {60, 120}, {60, 240}, {72, 144}, {50, 100}} {
			flags := fmt.Sprintf("--preset %s --hz %d --fps %d --interp none --stall 300ms", p.Name, rates[0], rates[1])
			if found := ids(study.Run(t.Context(), start(t, flags, nil), nil).Findings); found != "" && p.Settings().Accumulates() {
				t.Errorf("%s: %s", flags, found)
			}
		}
	}
}

func TestJudderNeedsALoopThatIsKnownNotToInterpolate(t *testing.T) {
	r := start(t, "--step 16ms", nil)
	r.Run(t.Context(), nil)
	for l, want := range map[findings.Loop]string{{}: "", {InterpOff: true}: "judder", {InterpOff: true, StepsUnseen: true}: ""} {
		if got := ids(findings.Recent(r.History, l)); got != want {
			t.Errorf("%+v: %q, want %q", l, got, want)
		}
	}
}

func TestRecentFindingsEndWithTheEditThatCuresThem(t *testing.T) {
	r := start(t, "--preset per-frame --fps 144 --duration 6s", nil)
	cured := r.Settings()
	cured.UsePreset(engine.Default)
	r.Run(t.Context(), func(f history.Record) {
		got := ids(findings.Recent(r.History, findings.Simulated(r.Settings())))
		if f.Time > time.Second && (got != "") != (r.Settings() != cured) {
			t.Fatalf("at %v under %s: %q", f.Time, r.Settings().Preset, got)
		}
		if f.Time > 3*time.Second && r.Apply(cured) != nil {
			t.Fatal("the edit was refused")
		}
	})
}

func TestALoopThatEmptiesItsAccumulatorOnlyAtItsCapKeepsItsRemainder(t *testing.T) {
	h, config := history.New(100), loop.Config{Step: 10 * ms, MaxSteps: 4}
	for range 100 {
		h.Add(history.Record{Frame: loop.Frame{Real: 45 * ms, Steps: 4, Step: 10 * ms, Dropped: loop.Dropped{MaxSteps: 5 * ms}}, Config: config})
	}
	if got := ids(findings.Recent(h, findings.Loop{})); got != "speed-follows-fps" {
		t.Errorf("%q, want the cap to be blamed", got)
	}
}

func TestAPauseIsNoSlowGame(t *testing.T) {
	r := start(t, "", nil)
	if found := study.Run(t.Context(), r, func(f history.Record) { r.SetPaused(f.Number > 100) }).Findings; len(found) > 0 {
		t.Error(found)
	}
}

// BenchmarkRecent is what the window pays each time that it asks.
func BenchmarkRecent(b *testing.B) {
	r := start(b, "--fps 144 --jitter 1ms", nil)
	r.Run(b.Context(), nil)
	for b.Loop() {
		findings.Recent(r.History, findings.Loop{})
	}
}

// On real time, even a frame with no step measures a little cost.
func TestJudderIsFoundWhereMostFramesRunNoStepAndYetTakeTime(t *testing.T) {
	var d findings.Detector
	start(t, "--fps 144 --interp none", nil).Run(t.Context(), func(r history.Record) {
		r.StepCost += time.Microsecond
		d.Add(&r)
	})
	if got := ids(d.Findings(findings.Loop{InterpOff: true})); got != findings.Judder {
		t.Errorf("it found %q", got)
	}
}
