package workload

import (
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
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
	frames := make([]frame, 0, count)
	for f := range framesOf(log) {
		frames = append(frames, f.frame)
	}
	w.pacing = findPacing(frames)
	w.setOtherWork(framesOf(log), w.pacing.otherWork(frames))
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
	length time.Duration
	known  time.Duration // its steps, and a stall that the log names
}

// other returns what is left of the frame for drawing, hitches and waiting.
func (f frame) other() time.Duration { return max(f.length-f.known, 0) }

// placedFrame is a frame and its place in simulated time.
type placedFrame struct {
	frame
	stall    time.Duration
	from, to time.Duration // what its steps covered
	reached  time.Duration // to, and the fraction of a step that was owed
}

// framesOf leaves out the time while the game was paused. What came before the
// first row is unknown, and counts as no work.
func framesOf(log iter.Seq[history.Record]) iter.Seq[placedFrame] {
	return func(yield func(placedFrame) bool) {
		var f placedFrame
		paused := false
		for r := range log {
			if f.length = r.Real; !paused && f.length > 0 && !yield(f) {
				return
			}
			paused = r.Adjusted.Pause > 0
			f.known, f.stall = max(r.StepCost, 0)+max(r.Stall, 0), max(r.Stall, 0)
			f.from, f.to = f.to, f.to+r.Simulated()
			f.reached = max(f.reached, f.to+min(r.Accumulator, r.Step))
		}
	}
}
