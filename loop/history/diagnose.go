package history

import (
	"cmp"
	"time"

	"github.com/stepscope/stepscope/loop"
)

const (
	recentTime   = time.Second
	recentFrames = 4

	// One costly frame is the scheduler's doing; three in a row are the steps'.
	overloadFrames = 3
	// Steps 0.4% over budget lose one step in so many frames.
	heldFrames = 256
	// A guard that lets frames grow past this is not going to save the game.
	unplayable = 500 * time.Millisecond
)

// Diagnose judges the recent frames. It does not allocate.
func (h *History) Diagnose() Diagnosis {
	if h.size == 0 {
		return Diagnosis{Verdict: KeepingUp}
	}
	last := h.At(h.size - 1)
	first := max(min(h.IndexAfter(last.Time-recentTime), h.size-recentFrames), 0)
	drop, held := h.heldOverload()
	if held {
		first = min(first, drop)
	}
	recent := h.sum(first)

	d := Diagnosis{
		Verdict:        KeepingUp,
		Speed:          ratio(float64(recent.simulated), recent.real),
		FrameTime:      recent.real / time.Duration(recent.frames),
		FPS:            ratio(float64(recent.frames)*float64(time.Second), recent.real),
		StepsPerSecond: ratio(float64(recent.steps)*float64(time.Second), recent.real),
		paused:         last.Adjusted.Pause > 0,
		asked:          last.Config.Speed,
		capped:         recent.capped,
		dropped:        recent.dropped,
		owed:           last.Backlog,
		steps:          last.Steps,
	}
	if !d.paused {
		d.Verdict = h.judge(first, recent, held)
	}
	if d.Verdict == GuardHolding || d.Verdict == BacklogGrowing {
		d.Speed = h.guardedSpeed(first)
	}
	return d
}

func (h *History) judge(first int, recent span, held bool) Verdict {
	last := h.At(h.size - 1)
	switch {
	case held || h.stillDropping(first):
		return GuardHolding
	case last.Backlog > 0 && last.Capped:
		if h.overloaded() || h.backlogRose(first) {
			return BacklogGrowing
		}
		return CatchingUp
	case last.Steps > 1 && h.overloaded():
		c := last.Config
		if last.Real > unplayable || c.MaxFrame == 0 && c.MaxAccum == 0 && c.MaxSteps == 0 {
			return Spiral
		}
		return BacklogGrowing
	case recent.frames > 1 && int64(last.Steps) > 2*(recent.steps-int64(last.Steps))/(recent.frames-1)+2:
		return CatchingUp // a burst, at over twice the usual steps
	}
	return KeepingUp
}

// stillDropping reports whether a guard dropped time in the latest frame, or
// does so at intervals and is not overdue.
func (h *History) stillDropping(first int) bool {
	latest := -1
	for i := h.size - 1; i >= first; i-- {
		if !h.At(i).guardDropped() {
			continue
		}
		if i == h.size-1 {
			return true
		}
		if latest < 0 {
			latest = i
			continue
		}
		quiet := h.At(h.size-1).Time - h.At(latest).Time
		return quiet/2 <= h.At(latest).Time-h.At(i).Time
	}
	return false
}

// heldOverload finds the latest drop, if steps have been too slow ever since
// and no backlog has built up. Steps just over budget drop time only now and
// then, but the guard is holding all the while.
func (h *History) heldOverload() (drop int, found bool) {
	last := h.At(h.size - 1)
	if last.Backlog > 0 || !h.overloaded() {
		return 0, false
	}
	for i := h.size - 1; i >= max(h.size-heldFrames, 0); i-- {
		r := h.At(i)
		if !r.overBudget() || r.Config != last.Config {
			break
		}
		if r.guardDropped() {
			return i, true
		}
	}
	return 0, false
}

// overloaded reports whether each of the last few frames was over budget.
func (h *History) overloaded() bool {
	for i := max(h.size-overloadFrames, 0); i < h.size; i++ {
		if !h.At(i).overBudget() {
			return false
		}
	}
	return true
}

// overBudget reports whether the frame ran steps, and they took longer than the
// real time that they stood for.
func (r *Record) overBudget() bool {
	return r.Steps > 0 && float64(r.StepCost)*cmp.Or(r.Config.Speed, 1) > float64(r.Simulated())
}

func (r *Record) guardDropped() bool { return r.Dropped.Total() > r.Dropped.CutShort }

// backlogRose compares the accumulator with where its unbroken backlog began.
func (h *History) backlogRose(first int) bool {
	start := h.size - 1
	for start > first && h.At(start-1).Backlog > 0 {
		start--
	}
	return h.At(h.size-1).Accumulator > h.At(start).Accumulator
}

// guardedSpeed leaves out the healthy frames before a guard stepped in, which
// would flatter the figure. A guard that acts at intervals is measured whole.
func (h *History) guardedSpeed(first int) float64 {
	start := h.size
	for start > first && h.At(start-1).Guarded() {
		start--
	}
	if h.size-start < recentFrames {
		start = first
	}
	s := h.sum(start)
	return ratio(float64(s.simulated), s.real)
}

// span is the sum of the frames from some index to the latest.
type span struct {
	frames, steps   int64
	real, simulated time.Duration
	dropped         loop.Dropped
	capped          bool
}

func (h *History) sum(first int) (s span) {
	for i := first; i < h.size; i++ {
		r := h.At(i)
		s.frames++
		s.steps += int64(r.Steps)
		s.real += r.Real
		s.simulated += r.Simulated()
		s.dropped.MaxFrame += r.Dropped.MaxFrame
		s.dropped.MaxAccum += r.Dropped.MaxAccum
		s.dropped.MaxSteps += r.Dropped.MaxSteps
		s.dropped.CutShort += r.Dropped.CutShort
		s.capped = s.capped || r.Capped
	}
	return s
}

func ratio(amount float64, per time.Duration) float64 {
	if per == 0 {
		return 0
	}
	return amount / float64(per)
}
