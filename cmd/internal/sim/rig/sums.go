package rig

import (
	"cmp"
	"fmt"
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

// Sums is a run's totals and verdicts: the part of a study.Result that its
// history keeps. Its JSON keys are a promise.
type Sums struct {
	Frames         int64           `json:"frames"`
	Steps          int64           `json:"steps"`
	RealMs         float64         `json:"real_ms"`
	SimulatedMs    float64         `json:"simulated_ms"`
	DroppedMs      float64         `json:"dropped_ms"`
	AdjustedMs     float64         `json:"adjusted_ms"`
	AccumulatorMs  float64         `json:"accumulator_ms"`
	EffectiveSpeed float64         `json:"effective_speed"`
	MostSteps      int             `json:"most_steps"`
	LongestFrameMs float64         `json:"longest_frame_ms"`
	Verdict        history.Verdict `json:"verdict"` // at the end
	WorstVerdict   history.Verdict `json:"worst_verdict"`
	Hash           string          `json:"hash,omitempty"`

	Status     string `json:"-"` // the verdict as a sentence
	EndedEarly bool   `json:"-"` // two frames in a row had steps that cost over a minute
}

// Sums returns the measurements so far.
func (r *Rig) Sums() Sums {
	result := Measure(r.History)
	if r.world != nil {
		result.Hash = FormatHash(r.world.Hash())
	}
	return result
}

// Plan returns where the run's frames come from and what ends it.
func (r *Rig) Plan() Plan { return r.schedule.Plan }

// Measure returns the sums of any loop's frames: a log's, or an attached game's.
func Measure(h *history.History) Sums {
	totals, diagnosis := h.Totals(), h.Diagnose()
	result := Sums{
		Frames:         totals.Frames,
		Steps:          totals.Steps,
		RealMs:         Ms(totals.Real),
		SimulatedMs:    Ms(totals.Simulated),
		DroppedMs:      Ms(totals.Dropped),
		AdjustedMs:     Ms(totals.Adjusted),
		AccumulatorMs:  Ms(totals.Real - totals.Simulated - totals.Dropped - totals.Adjusted),
		MostSteps:      totals.MostSteps,
		LongestFrameMs: Ms(totals.LongestFrame),
		Verdict:        diagnosis.Verdict,
		WorstVerdict:   h.Worst(),
		Status:         diagnosis.String(),
	}
	if totals.Real > 0 {
		result.EffectiveSpeed = float64(totals.Simulated) / float64(totals.Real+overrun(h))
	}
	return result
}

// overrun returns the cost of the last frame's steps, if that is more than they
// simulate. No frame's length includes it yet, and a spiral is always one such
// frame behind: without it, a loop with no guards would read 100% as it dies.
func overrun(h *history.History) time.Duration {
	if h.Len() == 0 {
		return 0
	}
	last := h.At(h.Len() - 1)
	if last.Steps == 0 || float64(last.StepCost)*cmp.Or(last.Config.Speed, 1) <= float64(last.Simulated()) {
		return 0
	}
	return last.StepCost
}

// Ms returns a duration in milliseconds.
func Ms(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// FormatHash returns a world's hash as it is shown everywhere. It is text
// because many JSON readers cannot hold 64 bits in a number.
func FormatHash(hash uint64) string { return fmt.Sprintf("%016x", hash) }
