package history

import (
	"time"
)

const (
	recentTime   = time.Second
	recentFrames = 4
)

// Diagnose returns the loop's state as of its latest frame. It does not allocate.
func (h *History) Diagnose() Diagnosis {
	if h.size == 0 {
		return Diagnosis{Verdict: KeepingUp}
	}
	last, j := h.At(h.size-1), &h.judge
	first := max(min(h.IndexAfter(last.Time-recentTime), h.size-recentFrames), 0)
	// Steps just over budget drop time only now and then, but the guard holds all the while.
	if ago := last.Number - j.drops.frame; j.verdict == GuardHolding && j.load.overloaded() && j.drops.frames > 0 && ago <= 2*j.drops.frames {
		first = min(first, max(h.size-int(ago+j.drops.frames), 0))
	}
	recent := h.sum(first)

	d := Diagnosis{
		Verdict:        j.verdict,
		Speed:          ratio(float64(recent.simulated), recent.real),
		FrameTime:      recent.real / time.Duration(recent.frames),
		FPS:            ratio(float64(recent.frames)*float64(time.Second), recent.real),
		StepsPerSecond: ratio(float64(recent.steps)*float64(time.Second), recent.real),
		paused:         last.Adjusted.Pause > 0,
		asked:          last.Config.Speed,
		recent:         recent,
		owed:           last.Backlog,
		steps:          last.Steps,
		stepCost:       last.StepCost,
		share:          j.load.share(),
	}
	if d.Verdict == GuardHolding || d.Verdict == BacklogGrowing {
		d.Speed = h.guardedSpeed(first)
	}
	return d
}

// Worst returns the worst verdict of any frame ever added, remembered or not.
func (h *History) Worst() Verdict { return h.judge.worst.verdict() }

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
	dropped         time.Duration
	causes          uint // a bit for each that dropped time
	capped          bool

	snap, smoothed time.Duration // Adjusted.Snap and Adjusted.Other
	mostSmoothed   time.Duration // in one frame, either way
}

func (h *History) sum(first int) (s span) {
	for i := first; i < h.size; i++ {
		r := h.At(i)
		s.frames++
		s.steps += int64(r.Steps)
		s.real += r.Real
		s.simulated += r.Simulated()
		if r.Guarded() {
			s.dropped += r.Dropped.Total()
			for c := range causes {
				if causes[c].Dropped(r.Dropped) > 0 {
					s.causes |= 1 << c
				}
			}
		}
		s.snap += r.Adjusted.Snap
		s.smoothed += r.Adjusted.Other
		s.mostSmoothed = max(s.mostSmoothed, r.Adjusted.Other.Abs())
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
