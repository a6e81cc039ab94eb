package experiment

// The experiment on a game whose costs change as it goes on.

import (
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/source/workload"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

const bossFight = `[[phase]]  # exploring
for = "3s"
step-cost = "4ms"
draw-cost = "3ms"

[[phase]]  # the boss
for = "4s"
step-cost = "20ms"
draw-cost = "3ms"
spike = "30ms"
spike-every = "1.5s"

[[phase]]  # the loot
for = "3s"
step-cost = "4ms"
draw-cost = "3ms"
`

// Workload returns the game that Phases describes, or nil if there are none.
func (e Experiment) Workload() *workload.Workload {
	if e.Phases == "" {
		return nil
	}
	w, err := workload.ReadPhases(strings.NewReader(e.Phases))
	must(err)
	return w
}

type bossRow struct {
	Loop           string          `json:"loop"`
	WorstVerdict   history.Verdict `json:"worst_verdict"`
	LongestFrameMs float64         `json:"longest_frame_ms"`
	MostSteps      int             `json:"most_steps"`
	DroppedMs      float64         `json:"dropped_ms"`
	SlowFramesMs   float64         `json:"time_in_frames_over_50ms"`
}

func (r bossRow) cells() []cell {
	return []cell{
		{"Loop", r.Loop}, {"Worst verdict", string(r.WorstVerdict)}, milliseconds("Longest frame", r.LongestFrameMs),
		count("Most steps", r.MostSteps), milliseconds("Dropped", r.DroppedMs), milliseconds("Under 20 fps", r.SlowFramesMs),
	}
}

func measureBoss() (rows []bossRow) {
	game := Experiment{Phases: bossFight}.Workload()
	for _, c := range []struct {
		name, preset string
		hz           float64
		maxSteps     int
	}{
		{"unguarded", "unguarded", 60, 0},
		{"default", "default", 60, 8},
		{"step cap 2", "default", 60, 2},
		{"30 Hz", "default", 30, 8},
	} {
		s := guarded(c.preset, rig.Load{})
		s.Clock.Step, s.Clock.MaxSteps = loop.Hz(c.hz), c.maxSteps
		var slow time.Duration
		result := runPlan(s, rig.Plan{Workload: game}, func(_ *rig.Rig, frame history.Record) {
			if frame.Real > 50*time.Millisecond {
				slow += frame.Real
			}
		})
		rows = append(rows, bossRow{c.name, result.WorstVerdict, result.LongestFrameMs, result.MostSteps, result.DroppedMs, rig.Ms(slow)})
	}
	return rows
}
