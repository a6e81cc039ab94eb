package workload

import (
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/loop/history"
)

// OnlyACapture follows a file's name, wherever a lack of step costs limits an answer.
const OnlyACapture = "has no step costs, so its frames cannot be taken apart: every loop plays them as they are, with whatever its own loop did to them"

// ErrNoStepCosts says that some frames are only a capture.
var ErrNoStepCosts = errors.New("no step has a cost, so the frame times cannot be taken apart")

// FromLog takes a game's frames apart into what any loop would have to pay,
// and what was the doing of the loop that ran them. It reads them several times.
func FromLog(log iter.Seq[history.Record]) (*Workload, error) {
	var count int
	var real, simulated, cost float64 // which cannot overflow
	for r := range log {
		count++
		real += float64(r.Real) + float64(r.Stall)
		simulated += float64(r.Steps) * float64(r.Step)
		if r.Steps > 0 {
			cost += float64(r.StepCost)
		}
	}
	switch {
	case cost <= 0 || simulated <= 0:
		return nil, ErrNoStepCosts
	case max(real, simulated, cost) > float64(year):
		return nil, errors.New("the log is too long for a workload; want a year at most, of real and of simulated time")
	}

	w := &Workload{}
	w.setStepCosts(batchesOf(log, count))
	frames := framesOf(log, count)
	w.pacing = findPacing(frames)
	w.setOtherWork(frames)
	return w, nil
}

// Rerun returns what it takes to play the game of some frames again under other
// clock settings. Their load is in the workload, so the settings have none.
func Rerun(frames []history.Record, s rig.Settings) (rig.Settings, rig.Plan, error) {
	w, err := FromLog(slices.Values(frames))
	if err != nil {
		return s, rig.Plan{}, err
	}
	s.Load, s.FPS, s.VSync = rig.Load{}, w.pacing.FPS, w.pacing.VSync
	return s, rig.Plan{Workload: w}, nil
}

// frame is one row's work, and how long that made the next row.
type frame struct {
	length   time.Duration
	stepCost time.Duration
	stall    time.Duration // only where the log says so
	position time.Duration // in simulated time, with the fraction of a step that is owed
}

// other returns what is left of the frame for drawing, hitches and waiting.
func (f frame) other() time.Duration { return max(f.length-f.stepCost-f.stall, 0) }

// framesOf leaves out the time while the game was paused. What came before the
// first row is unknown, and counts as no work.
func framesOf(log iter.Seq[history.Record], count int) []frame {
	frames := make([]frame, 0, count)
	var f frame
	var simulated time.Duration
	paused := false
	for r := range log {
		if f.length = r.Real; !paused && f.length > 0 {
			frames = append(frames, f)
		}
		paused = r.Adjusted.Pause > 0
		simulated += r.Simulated()
		f = frame{stepCost: r.StepCost, stall: r.Stall, position: max(f.position, simulated+min(r.Accumulator, r.Step))}
	}
	return frames
}
