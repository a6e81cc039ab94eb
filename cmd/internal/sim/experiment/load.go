package experiment

// The experiments on a machine that cannot keep up, and the guards against it.

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
)

const (
	slowStep    = 20 * time.Millisecond
	slowDraw    = 50 * time.Millisecond
	missedVSync = 20 * time.Millisecond
)

func milliseconds(heading string, ms float64) cell { return figure(heading, "%.0f ms", ms) }

// guarded returns a worldless run at 60 fps under a preset and a load.
func guarded(preset string, load rig.Load) rig.Settings {
	s := sceneAt("", 60)
	usePreset(&s, preset)
	s.Load = load
	return s
}

type spiralRow struct {
	Preset        string          `json:"preset"`
	Steps         int             `json:"steps_per_frame"`
	FrameMs       float64         `json:"frame_ms"`
	Speed         float64         `json:"speed"`
	AccumulatorMs float64         `json:"accumulator_ms"`
	Verdict       history.Verdict `json:"verdict"`
	RecoveryMs    float64         `json:"recovery_ms"`
	RecoverySteps int             `json:"recovery_steps"`
}

func (r spiralRow) cells() []cell {
	return []cell{
		{"Preset", r.Preset}, {"After 30 s", string(r.Verdict)}, count("Steps", r.Steps), milliseconds("Frame", r.FrameMs),
		percent("Speed", r.Speed), milliseconds("Owed", r.AccumulatorMs),
		milliseconds("Recovers in", r.RecoveryMs), count("With steps", r.RecoverySteps),
	}
}

func measureSpiral() (rows []spiralRow) {
	for _, preset := range []string{"default", "frame-clamp", "accum-clamp", "unguarded"} {
		var row spiralRow
		var lifted time.Duration
		t := run(guarded(preset, rig.Load{StepCost: slowStep}), time.Minute, at(30*time.Second, func(r *rig.Rig, last history.Record) {
			diagnosis := r.History.Diagnose()
			row = spiralRow{
				Preset: preset, Steps: last.Steps, FrameMs: rig.Ms(last.Real), Speed: diagnosis.Speed,
				AccumulatorMs: rig.Ms(last.Accumulator), Verdict: diagnosis.Verdict,
			}
			lifted = last.Time
			edit(r, func(s *rig.Settings) { s.Load = rig.Load{} })
		}))

		recovery := t.after(lifted)
		recovery = recovery[:slices.IndexFunc(recovery, func(f history.Record) bool { return f.Steps <= 1 })]
		row.RecoveryMs = rig.Ms(sum(recovery, realTime))
		for _, f := range recovery {
			row.RecoverySteps += f.Steps
		}
		rows = append(rows, row)
	}
	return rows
}

type stallRow struct {
	Stall     string  `json:"stall"`
	Preset    string  `json:"preset"`
	MostSteps int     `json:"most_steps"`
	DroppedMs float64 `json:"dropped_ms"`
}

func (r stallRow) cells() []cell {
	return []cell{{"Stall", r.Stall}, {"Preset", r.Preset}, count("Biggest burst", r.MostSteps), milliseconds("Dropped", r.DroppedMs)}
}

var stalls = rig.Load{Stall: 500 * time.Millisecond, StallEvery: 3 * time.Second}

func measureStall() (rows []stallRow) {
	for _, event := range []struct {
		name string
		load rig.Load
		skip time.Duration
	}{
		{name: "three of 0.5 s", load: stalls},
		{name: "window drag, 1 s", load: rig.Load{Stall: time.Second}},
		{name: "breakpoint, 60 s", skip: time.Minute},
	} {
		for _, preset := range []string{"unguarded", "default"} {
			t := run(guarded(preset, event.load), 11*time.Second+event.skip,
				at(time.Second, func(r *rig.Rig, _ history.Record) { r.Skip(event.skip) }))
			rows = append(rows, stallRow{event.name, preset, t.MostSteps, t.DroppedMs})
		}
	}
	return rows
}

type rateRow struct {
	Loop           string  `json:"loop"`
	DrawMs         float64 `json:"draw_ms"`
	FPS            float64 `json:"fps"`
	StepsPerSecond float64 `json:"steps_per_second"`
	Speed          float64 `json:"speed"`
}

func (r rateRow) cells() []cell {
	return []cell{
		{"Loop", r.Loop}, milliseconds("Draw", r.DrawMs), figure("FPS", "%.1f", r.FPS),
		figure("Steps a second", "%.1f", r.StepsPerSecond), percent("Speed", r.Speed),
	}
}

func measureRates(name, preset string, draw time.Duration, vsync bool) rateRow {
	s := guarded(preset, rig.Load{DrawCost: draw})
	s.VSync = vsync
	t := run(s, time.Minute)
	seconds := t.RealMs / 1000
	return rateRow{name, rig.Ms(draw), float64(t.Frames) / seconds, float64(t.Steps) / seconds, t.EffectiveSpeed}
}

func measureSlowDraw() []rateRow {
	return []rateRow{
		measureRates("one step a frame", "per-frame", 0, false),
		measureRates("one step a frame", "per-frame", slowDraw, false),
		measureRates("accumulator", "default", 0, false),
		measureRates("accumulator", "default", slowDraw, false),
	}
}

type perFrameRow struct {
	Preset string  `json:"preset"`
	FPS    float64 `json:"fps"`
	Speed  float64 `json:"speed"`
}

func (r perFrameRow) cells() []cell {
	return []cell{{"Preset", r.Preset}, figure("FPS", "%.0f", r.FPS), percent("Speed", r.Speed)}
}

func measurePerFrame() (rows []perFrameRow) {
	for _, preset := range []string{"per-frame", "default"} {
		for _, fps := range []float64{30, 60, 144} {
			s := sceneAt("", fps)
			usePreset(&s, preset)
			rows = append(rows, perFrameRow{preset, fps, run(s, time.Minute).EffectiveSpeed})
		}
	}
	return rows
}

func measureVSync() []rateRow {
	return []rateRow{
		measureRates("vsync on", "default", missedVSync, true),
		measureRates("vsync off", "default", missedVSync, false),
	}
}

type throttleRow struct {
	Seconds          float64         `json:"seconds"`
	StepCostMs       float64         `json:"step_cost_ms"`
	Steps            int             `json:"steps_per_frame"`
	FrameMs          float64         `json:"frame_ms"`
	Speed            float64         `json:"speed"`
	Verdict          history.Verdict `json:"verdict"`
	UnguardedFrameMs float64         `json:"unguarded_frame_ms"`
}

func (r throttleRow) cells() []cell {
	return []cell{
		figure("Time", "%.0f s", r.Seconds), figure("Step cost", "%.1f ms", r.StepCostMs), count("Steps", r.Steps),
		milliseconds("Frame", r.FrameMs), percent("Speed", r.Speed), {"Verdict", string(r.Verdict)},
		milliseconds("Frame with no guard", r.UnguardedFrameMs),
	}
}

var overheating = rig.Load{StepCost: 8 * time.Millisecond, DrawCost: 4 * time.Millisecond, Throttle: time.Millisecond / 2}

func measureThrottle() (rows []throttleRow) {
	const end = 32 * time.Second
	unguarded := run(guarded("unguarded", overheating), end)

	var samples []action
	for _, second := range []time.Duration{4, 8, 12, 14, 16, 20, 24, 32} {
		when := second * time.Second
		samples = append(samples, at(when, func(r *rig.Rig, last history.Record) {
			diagnosis := r.History.Diagnose()
			rows = append(rows, throttleRow{
				when.Seconds(), rig.Ms(last.StepCost) / float64(last.Steps), last.Steps, rig.Ms(last.Real),
				diagnosis.Speed, diagnosis.Verdict, rig.Ms(unguarded.after(when - 1)[0].Real),
			})
		}))
	}
	run(guarded("default", overheating), end, samples...)
	return rows
}
