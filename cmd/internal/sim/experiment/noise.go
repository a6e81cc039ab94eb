package experiment

// The experiment on why engines have stepping rules of their own.

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

const (
	timerNoise = 120 * time.Microsecond // the standard deviation of the frame times

	// In the window, this much jitter on top of this frame rate averages 60 fps.
	loudNoise    = 6 * time.Millisecond
	loudNoiseFPS = 73.17
)

type timerNoiseRow struct {
	Rule         string  `json:"rule"`
	Frames       int     `json:"frames"`
	UnevenFrames int     `json:"uneven_frames"` // with no step, or more than one
	DriftMs      float64 `json:"drift_ms"`      // the game's clock less the wall clock, after a minute

	// The same on a "60 Hz" display that really runs at 59.94 Hz, as many do.
	SlowUnevenFrames int     `json:"uneven_frames_at_59_94"`
	SlowDriftMs      float64 `json:"drift_ms_at_59_94"`
}

func (r timerNoiseRow) cells() []cell {
	return []cell{
		{"Rule", r.Rule}, count("Uneven frames of 3600", r.UnevenFrames), drift("Drift", r.DriftMs),
		count("Uneven at 59.94 fps", r.SlowUnevenFrames), drift("Drift at 59.94", r.SlowDriftMs),
	}
}

// drift is in whole milliseconds, and never "-0".
func drift(heading string, ms float64) cell {
	return cell{heading, fmt.Sprint(int(math.Round(ms)), " ms")}
}

func measureTimerNoise() (rows []timerNoiseRow) {
	for _, rule := range []struct {
		name, preset string
		snap         float64
	}{
		{"plain accumulator", "default", 0}, {"snap", "default", 60},
		{"godot-default", "godot-default", 0}, {"ebitengine", "ebitengine", 0}, {"glaiel", "glaiel", 0},
	} {
		s := rig.Defaults()
		usePreset(&s, rule.preset)
		s.Clock.Snap = rule.snap
		exact, slow := runPlan(s, rig.Plan{Frames: noisyFrames(60)}), runPlan(s, rig.Plan{Frames: noisyFrames(59.94)})
		rows = append(rows, timerNoiseRow{rule.name, len(exact.frames), exact.uneven(), exact.driftMs(), slow.uneven(), slow.driftMs()})
	}
	return rows
}

// noisyFrames returns a minute of frames from a steady display. The error is in
// each reading of the clock, so a frame that reads long makes the next read short.
func noisyFrames(fps float64) []time.Duration {
	random := rand.New(rand.NewPCG(1, 0))
	frames := make([]time.Duration, 3600)
	var last time.Duration
	for i := range frames {
		noise := float64(random.NormFloat64() * float64(timerNoise) / math.Sqrt2) // two readings to a frame
		reading := time.Duration(float64(i+1)*float64(time.Second)/fps + noise)
		frames[i], last = reading-last, reading
	}
	return frames
}

func (t trial) uneven() (frames int) {
	for _, f := range t.frames {
		if f.Steps != 1 {
			frames++
		}
	}
	return frames
}

// driftMs counts the accumulator as the game's, since that time is not lost.
func (t trial) driftMs() float64 { return 0 - t.DroppedMs - t.AdjustedMs }
