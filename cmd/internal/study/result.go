// Package study turns a loop's frames into the one [Result] that every command
// reports, whether the loop was simulated, attached or read from a log.
package study

import (
	"context"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/loop/history"
)

// Result is all that a run showed. Its JSON keys are a promise.
type Result struct {
	rig.Sums

	// RecoveryMs is the longest time from the end of a hitch until no steps are
	// owed and no burst makes a frame late, or nil if the loop did not recover.
	RecoveryMs    *float64 `json:"recovery_ms"`
	MedianFrameMs float64  `json:"median_frame_ms"`
	P99FrameMs    float64  `json:"p99_frame_ms"`
	SteppingMs    float64  `json:"longest_stepping_ms"` // the most that one frame's steps cost
	UnevenFrames  int64    `json:"uneven_frames"`       // that ran a step more or fewer than their length called for
	LostFrames    int64    `json:"lost_frames"`         // that a game ran and the scope did not get

	Findings []findings.Finding `json:"findings"` // never nil

	UnseenStalls int  `json:"-"` // that were injected, and showed in no frame
	StepsUnseen  bool `json:"-"` // the game told only its frame times
}

// frameKeys are the keys that need nothing but frame times.
var frameKeys = []string{"frames", "real_ms", "longest_frame_ms", "median_frame_ms", "p99_frame_ms", "lost_frames"}

// Knows reports whether the run could measure a key of the JSON.
func (r Result) Knows(key string) bool { return !r.StepsUnseen || slices.Contains(frameKeys, key) }

// Meter measures what a history's totals cannot tell, in bounded memory. The
// zero Meter is ready for a loop that is only watched.
type Meter struct {
	frames   FrameTimes
	recovery recoveryTimer
	detector findings.Detector
	stepping time.Duration
}

// Add takes the next frame.
func (m *Meter) Add(r *history.Record) {
	m.frames.Add(r.Real)
	m.recovery.add(r)
	m.detector.Add(r)
	m.stepping = max(m.stepping, r.StepCost)
}

// Result completes the sums of the same frames.
func (m *Meter) Result(sums rig.Sums, l findings.Loop) Result {
	result := Result{
		Sums:          sums,
		MedianFrameMs: rig.Ms(m.frames.Percentile(50)),
		P99FrameMs:    rig.Ms(m.frames.Percentile(99)),
		SteppingMs:    rig.Ms(m.stepping),
		UnevenFrames:  m.detector.Uneven(),
		Findings:      m.detector.Findings(l),
		StepsUnseen:   l.StepsUnseen,
	}
	if longest, recovered := m.recovery.result(sums.Verdict); recovered {
		result.RecoveryMs = new(rig.Ms(longest))
	}
	return result
}

// Run is [rig.Rig.Run], with the whole result.
func Run(ctx context.Context, r *rig.Rig, each func(history.Record)) Result {
	settings, plan := r.Settings(), r.Plan()
	m := Meter{recovery: recoveryTimer{simulation: newSimulation(settings, plan)}}
	var stalled, stallSeen bool // a stall follows a frame's steps, and shows in the next frame
	sums := r.Run(ctx, func(record history.Record) {
		stalled, stallSeen = record.Stall > 0, stallSeen || stalled
		if m.Add(&record); each != nil {
			each(record)
		}
	})
	l := findings.Simulated(settings)
	l.CostsUnseen = len(plan.Frames) > 0 && plan.Workload == nil && m.stepping == 0 // a capture alone does not say what is in its frames
	result := m.Result(sums, l)
	if load := settings.Load; (load.Stall > 0 || load.StallEvery > 0) && !stallSeen {
		result.UnseenStalls = 1
	}
	return result
}
