package experiment

// The experiments on how a fixed timestep looks and feels to a player.

import (
	"fmt"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

type smoothnessRow struct {
	Interp       string  `json:"interp"`
	MeanErrorMs  float64 `json:"mean_animation_error_ms"`
	WorstErrorMs float64 `json:"worst_animation_error_ms"`
	LatencyMs    float64 `json:"latency_ms"`
}

func (r smoothnessRow) cells() []cell {
	return []cell{
		{"Drawing", r.Interp}, figure("Animation error", "%.2f ms", r.MeanErrorMs),
		figure("Worst", "%.2f ms", r.WorstErrorMs), figure("Added latency", "%.2f ms", r.LatencyMs),
	}
}

func measureSmoothness() (rows []smoothnessRow) {
	for _, mode := range []struct {
		name   string
		interp world.Interp
	}{{"none", world.None}, {"blend", world.Blend}, {"extrapolate", world.Extrapolate}} {
		s := sceneAt("smoothness", 144)
		s.Interp = mode.interp
		frames := run(s, 10*time.Second).frames

		var total, worst time.Duration
		for _, f := range frames {
			total, worst = total+f.AnimationError.Abs(), max(worst, f.AnimationError.Abs())
		}
		rows = append(rows, smoothnessRow{mode.name, rig.Ms(total) / float64(len(frames)), rig.Ms(worst), meanLatencyMs(frames)})
	}
	return rows
}

type latchRow struct {
	Latch   bool    `json:"latch"`
	FPS     float64 `json:"fps"`
	Made    int     `json:"made"`
	Seen    int     `json:"seen"`
	Lost    int     `json:"lost"`
	Doubled int     `json:"doubled"`
	Jumps   int     `json:"jumps"`
}

func (r latchRow) cells() []cell {
	return []cell{
		either("Latch", r.Latch, "on", "off"), figure("FPS", "%.0f", r.FPS), count("Presses", r.Made),
		count("Seen", r.Seen), count("Lost", r.Lost), count("Doubled", r.Doubled), count("Jumps", r.Jumps),
	}
}

func measureLatch() (rows []latchRow) {
	const presses = 60
	for _, latch := range []bool{false, true} {
		for _, fps := range []float64{144, 30} {
			s := sceneAt("platformer", fps)
			s.Latch = latch
			// Taps are a second and a frame apart: time to land, and each falls on a new part of a step.
			apart := int64(fps) + 1
			t := run(s, 70*time.Second, func(r *rig.Rig, last history.Record) {
				r.SetKey(world.Jump, last.Number%apart == 0 && last.Number <= presses*apart)
			})
			p := t.presses
			rows = append(rows, latchRow{latch, fps, p.Made, p.Seen, p.Lost, p.Doubled, int(t.reading("jumps"))})
		}
	}
	return rows
}

type stepSizeRow struct {
	Hz        float64 `json:"hz"`
	LaterHz   float64 `json:"later_hz"` // from half a second in
	Error     float64 `json:"error"`    // how far short of the exact distance the block stops
	Cost      float64 `json:"cost"`     // the share of real time spent stepping
	LatencyMs float64 `json:"latency_ms"`
}

func (r stepSizeRow) cells() []cell {
	return []cell{
		either("Step rate", r.Hz == r.LaterHz, fmt.Sprint(r.Hz, " Hz"), fmt.Sprint(r.Hz, ", then ", r.LaterHz, " Hz")),
		figure("Block stops short by", "%.2f", r.Error), percent("Time in 2 ms steps", r.Cost), figure("Latency", "%.2f ms", r.LatencyMs),
	}
}

const modestStep = 2 * time.Millisecond

func measureStepSize() (rows []stepSizeRow) {
	for _, hz := range [][2]float64{{30, 30}, {60, 60}, {120, 120}, {240, 240}, {60, 120}} {
		s := sceneAt("spring", 60)
		s.Clock.Step, s.Load.StepCost = loop.Hz(hz[0]), modestStep
		t := run(s, oneRound, at(time.Second/2, func(r *rig.Rig, _ history.Record) {
			edit(r, func(s *rig.Settings) { s.Clock.Step = loop.Hz(hz[1]) })
		}))
		stepping := sum(t.frames, func(f history.Record) time.Duration { return f.StepCost })
		rows = append(rows, stepSizeRow{
			hz[0], hz[1], t.reading("exact distance") - t.reading("stopping distance"), rig.Ms(stepping) / t.RealMs, meanLatencyMs(t.frames),
		})
	}
	return rows
}
