package main

import (
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/overlay"
)

// stopwatch splits frames into their parts, and averages those for long enough
// that the figures can be read.
type stopwatch struct {
	now  func() time.Duration
	mean overlay.Split

	sum         overlay.Split
	frames      int
	since, last time.Duration
}

// start adds the rig's part of a frame, and begins timing the rest.
func (w *stopwatch) start(work rig.Work) {
	const averaged = 400 * time.Millisecond
	w.last = w.now()
	if n := time.Duration(w.frames); n > 0 && w.last-w.since >= averaged {
		w.mean = overlay.Split{
			Step: w.sum.Step / n, Draw: w.sum.Draw / n, Overlay: w.sum.Overlay / n,
			Injected: w.sum.Injected / n, Idle: w.sum.Idle / n,
		}
		w.sum, w.frames, w.since = overlay.Split{}, 0, w.last
	}
	w.frames++
	w.sum.Step += work.Step
	w.sum.Overlay += work.Between
	w.sum.Injected += work.Injected
	w.sum.Idle += work.Idle
}

// lap adds the time since the last lap to a part of the sum.
func (w *stopwatch) lap(part *time.Duration) {
	now := w.now()
	*part += now - w.last
	w.last = now
}
