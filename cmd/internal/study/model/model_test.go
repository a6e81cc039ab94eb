package model_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/source"
	"github.com/stepscope/stepscope/cmd/internal/study/model"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

const ms = time.Millisecond

// simulated returns the frames of a run. Each, unless nil, may edit the rig after a frame.
func simulated(t testing.TB, flags string, each func(*rig.Rig, int64)) (records []history.Record) {
	o := options(strings.Fields(flags)...)
	r := must(rig.NewVirtual(o.Settings, o.Plan))
	r.Run(t.Context(), func(record history.Record) {
		if records = append(records, record); each != nil {
			each(r, record.Number)
		}
	})
	return records
}

// ofLog names a loop from its CSV, which has less than its records do.
func ofLog(t testing.TB, records []history.Record) model.Model {
	return model.OfLog(must(source.Read(options("--capture", writeLog(t, records)), nil)).Log())
}

func wantFlags(t *testing.T, name string, m model.Model, want string) {
	t.Helper()
	if got := strings.Join(m.Flags(), " "); got != want || !m.Fits() {
		t.Errorf("%s: %s, want %s\n%v", name, got, want, m)
	}
}

func TestEveryPresetIsFoundInItsOwnLog(t *testing.T) {
	for _, p := range engine.Presets() {
		const load = " --fps 75 --jitter 9ms --stall 600ms --stall-every 3s --step-cost 1ms"
		m := ofLog(t, simulated(t, "--preset "+p.Name+load, nil))
		got, want := m.Loop().Stepping(), p.Settings()
		if p.Name == engine.Default {
			want = rig.Defaults().Stepping()
		}
		if m.Reproduced != m.Frames || got.OwnRule() != want.OwnRule() || got.Variable != want.Variable || got.Limits() != want.Limits() {
			t.Errorf("%s: %v\n%v", p.Name, m.Flags(), m)
		}
		if again := options(m.Flags()...).Stepping(); again.Config != got.Config || again.OwnRule() != got.OwnRule() {
			t.Errorf("%s: the flags %v give %+v, want %+v", p.Name, m.Flags(), again, got)
		}
	}
}

func TestLoopsThatTakeTheSameStepsAreToldApart(t *testing.T) {
	const off = "--hz 60 --max-frame off --max-accum off "
	steady := game{kind: "accumulator", hz: 60, fps: 60, stepCost: 0.001, drawCost: 0.002}
	for _, c := range []struct {
		name string
		edit func(*game)
		want string
	}{
		{"an overload, carried", func(g *game) { g.stepCost, g.maxSteps, g.overflow = 0.02, 5, "carry" }, off + "--max-steps 5"},
		{"an overload, and fmod", func(g *game) { g.stepCost, g.maxSteps, g.overflow = 0.02, 5, "fmod" }, off + "--max-steps 5 --overflow drop"},
		{"an overload, and acc = 0", func(g *game) { g.stepCost, g.maxSteps, g.overflow = 0.02, 5, "zero" }, off + "--max-steps 5 --overflow drop"},
		{"a cap of 1 that keeps a step", func(g *game) { g.fps, g.maxSteps, g.overflow = 25, 1, "one" }, off + "--max-steps 1 --overflow drop"},
		{"one hitch, clamped", func(g *game) { g.hitch, g.maxFrame = 1, 0.25 }, "--hz 60 --max-frame 250ms --max-accum off --max-steps off"},
		{"one hitch, and a full accumulator", func(g *game) { g.hitch, g.maxAccum = 1, 0.21 }, "--hz 60 --max-frame off --max-accum 210ms --max-steps off"},
		{"one hitch, and a cap", func(g *game) { g.hitch, g.maxSteps, g.overflow = 1, 5, "fmod" }, off + "--max-steps 5 --overflow drop"},
		{"a guard that is declared and never acts", func(g *game) { g.maxSteps, g.declares = 5, true }, off + "--max-steps 5"},
		{"a guard that is not declared and never acts", func(g *game) { g.maxSteps = 5 }, off + "--max-steps off"},
		{"one step in every slow frame", func(g *game) { g.kind, g.fps = "per-frame", 30 }, "--preset per-frame"},
		{"a reset, beating against the display", func(g *game) { g.kind, g.vsync = "reset", true }, "--preset reset"},
		{"steps ahead of time", func(g *game) { g.kind, g.fps = "ahead", 144 }, off + "--max-steps off"},
		{"an accumulator given as 0", func(g *game) { g.fps, g.hidesAccumulator, g.headStart = 144, true, 0.01 }, off + "--max-steps off"},
		{"ties, on a clock of milliseconds", func(g *game) { g.hz, g.fps, g.wholeMs = 100, 45, true }, "--hz 100 --max-frame off --max-accum off --max-steps off"},
	} {
		g := steady
		c.edit(&g)
		records := watch(t, g.lines(g.play(rand.New(rand.NewPCG(1, 1)), 3)))
		wantFlags(t, c.name, model.Name(slices.Values(records)), c.want)
		wantFlags(t, c.name+", in a log", ofLog(t, records), c.want)
	}
	wantFlags(t, "a simulated per-frame", ofLog(t, simulated(t, "--preset per-frame --fps 30", nil)), "--preset per-frame")
	wantFlags(t, "a simulated cap of 1", ofLog(t, simulated(t, "--preset bullet --fps 25", nil)), off+"--max-steps 1 --overflow drop")
	wantFlags(t, "an exact per-frame", ofLog(t, simulated(t, "--preset per-frame --fps 144", nil)), "--preset per-frame")
	wantFlags(t, "a speed", ofLog(t, simulated(t, "--preset unguarded --speed 2.4 --jitter 3ms", nil)), off+"--max-steps off --speed 2.4")
	wantFlags(t, "an engine out of time", ofLog(t, simulated(t, "--preset cannon-es --step-cost 1ms --throttle 2ms --draw-cost 80ms", nil)), "--preset cannon-es")
}

func TestAnEngineIsNamedOnlyIfItFits(t *testing.T) {
	g := game{kind: "averaging", hz: 60, fps: 60, stepCost: 0.013, drawCost: 0.002, hitch: 0.08}
	if m := model.Name(slices.Values(watch(t, g.lines(g.play(rand.New(rand.NewPCG(1, 1)), 8))))); m.Fits() || m.Loop().Engine() != nil {
		t.Error(m)
	}
}

func TestARuleThatFallsShortOfAFitStillTellsTheOverflow(t *testing.T) {
	records := simulated(t, "--preset godot --step-cost 25ms --duration 4s", nil)
	for i := range records {
		records[i].Config.Overflow = loop.Carry // as from a probe
	}
	records[1].Steps = 0
	m := model.Name(slices.Values(records))
	if judged := slices.Collect(m.Explain(slices.Values(records))); m.Fits() || judged[0].Config.Overflow != loop.Drop {
		t.Errorf("it is judged by %+v\n%v", judged[0].Config, m)
	}
}

func TestTheSentenceSaysWhatWasSeen(t *testing.T) {
	for flags, want := range map[string]string{
		"--preset unguarded --hz 90 --duration 20.06s":                             "an accumulator at 90 Hz, with no guard seen. This reproduces 1,204 of 1,204 frames.",
		"--preset unguarded --hz 90 --max-steps 5 --overflow drop --frames 10,200": "an accumulator at 90 Hz, at most 5 steps a frame, the rest dropped. This reproduces 2 of 2 frames.",
		"--preset frame-clamp --frames 17":                                         "an accumulator at 60 Hz; set but not seen to act: MAX_FRAME 250 ms, step cap 8. This reproduces 1 of 1 frame.",
		"--preset gaffer --frames 17,900":                                          "an accumulator at 100 Hz, MAX_FRAME 250 ms. This reproduces 2 of 2 frames.",
		"--preset variable --frames 17,9,900":                                      "a variable step, as long as each frame, MAX_FRAME 250 ms. This reproduces 3 of 3 frames.",
		"--preset per-frame --frames 5,40":                                         "one step a frame, of 16.7 ms, whatever the frame's length. This reproduces 2 of 2 frames.",
		"--preset reset --frames 30,40": "one step a frame, of 16.7 ms, whatever the frame's length. This reproduces 2 of 2 frames, " +
			"but none was shorter than a step, so a loop that waits for one would look the same.",
		"--frames 1,1,1": "could not tell, as no step was seen.",
	} {
		if got := model.Name(slices.Values(simulated(t, flags, nil))).String(); got != "Its loop: "+want {
			t.Errorf("%s:\n got %s\nwant %s", flags, got, want)
		}
	}
}

func TestOneRuleCoversEditsPausesAndAnExportFromMidRun(t *testing.T) {
	records := simulated(t, "--overflow drop --max-steps 3 --fps 100 --jitter 5ms --stall 200ms --stall-every 1s", func(r *rig.Rig, frame int64) {
		if r.SetPaused(frame >= 300 && frame < 320); frame == 150 {
			s := r.Settings()
			s.Clock.Step, s.Clock.MaxSteps = loop.Hz(50), 4
			must(0, r.Apply(s))
		}
	})[33:]
	m := ofLog(t, records)
	wantFlags(t, "edited", m, "--hz 50 --max-frame 250ms --max-accum auto --max-steps 4 --overflow drop")
	if m.Reproduced != len(records)-20 || !strings.Contains(m.String(), "for most of the time") {
		t.Errorf("of %d frames, 20 of them paused: %v", len(records), m)
	}
}

// longGame has one hitch, far beyond the frames that rules are first tried on.
func longGame(t testing.TB, frames int) []history.Record {
	records := simulated(t, fmt.Sprintf("--preset unguarded --max-frame 100ms --jitter 3ms --steps %d", frames), func(r *rig.Rig, frame int64) {
		if frame == int64(frames)*3/4 {
			r.Stall()
		}
	})
	for i := range records {
		records[i].Config.MaxFrame = 0
	}
	return records
}

func TestAGuardThatActsOnceInALongGameIsFound(t *testing.T) {
	m := model.Name(slices.Values(longGame(t, 50_000)))
	if wantFlags(t, "long", m, "--hz 60 --max-frame 100ms --max-accum off --max-steps off"); m.Reproduced != m.Frames {
		t.Error(m)
	}
}

func TestATrackerSearchesOnlyWhenContradictedAndMayAdoptLate(t *testing.T) {
	var tracker model.Tracker
	var running model.Search
	var searches int
	records := longGame(t, 4000)
	for i, r := range records {
		judged := tracker.Add(r)
		if search := tracker.Due(); search != nil {
			running, searches = search, searches+1
		}
		if running != nil && i%100 == 0 {
			tracker.Adopt(running())
			running = nil
		}
		if i == len(records)-1 && judged.Config.MaxFrame != 100*ms {
			t.Errorf("the last frame is judged by %+v", judged.Config)
		}
	}
	if got, want := tracker.Model().String(), tracker.Final().String(); got != want || searches != 1 {
		t.Errorf("after %d searches:\n got %s\nwant %s", searches, got, want)
	}
}

func TestAGameThatFitsNoRuleIsSearchedEverMoreRarely(t *testing.T) {
	g := game{kind: "averaging", hz: 60, fps: 75, drawCost: 0.014, hitch: 0.1}
	records := watch(t, g.lines(g.play(rand.New(rand.NewPCG(1, 1)), 60)))
	var tracker model.Tracker
	searched := 0
	for i, r := range records {
		tracker.Add(r)
		if search := tracker.Due(); search != nil {
			tracker.Adopt(search())
			searched += i
		}
	}
	if searched > 3*len(records) {
		t.Errorf("searches covered %d frames, for a game of %d", searched, len(records))
	}
}

func TestTheEngineThatAGameNamesWinsATie(t *testing.T) {
	var tracker model.Tracker
	tracker.SetEngine("bevy")
	for _, r := range simulated(t, "--preset bevy --jitter 3ms", nil) {
		tracker.Add(r)
		tracker.Settle()
	}
	wantFlags(t, "live", tracker.Model(), "--preset bevy")
}

func TestATrackerForgetsItsOldestFrames(t *testing.T) {
	var tracker model.Tracker
	clock := must(loop.New(loop.Default()))
	const frames = 1_100_000
	for i := range time.Duration(frames) {
		tracker.Add(history.Record{Frame: clock.Advance(7 * ms * i), Config: clock.Config()})
	}
	if m := tracker.Model(); m.Frames > frames*2/3 || m.Frames < frames/3 || m.Reproduced != m.Frames {
		t.Error(m)
	}
}

// The time for a frame should not grow with their number.
func BenchmarkName(b *testing.B) {
	for _, frames := range []int{50_000, 500_000} {
		records := longGame(b, frames)
		b.Run(fmt.Sprint(frames), func(b *testing.B) {
			for b.Loop() {
				model.Name(slices.Values(records))
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(records)), "ns/frame")
		})
	}
}
