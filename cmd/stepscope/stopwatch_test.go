package main

import (
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/overlay"
)

func TestTheSplitIsTheMeanOfRecentFrames(t *testing.T) {
	const ms = time.Millisecond
	var clock rig.Virtual
	w := stopwatch{now: clock.Now}
	for _, want := range []overlay.Split{
		{Step: 1 * ms, Draw: 2 * ms, Overlay: 3 * ms, Injected: 4 * ms, Idle: 10 * ms},
		{Step: 8 * ms, Draw: 1 * ms, Overlay: 1 * ms},
	} {
		for range 100 {
			clock.Wait(want.Idle + want.Step + want.Injected)
			w.start(rig.Work{Idle: want.Idle, Step: want.Step, Injected: want.Injected})
			clock.Wait(want.Draw)
			w.lap(&w.sum.Draw)
			clock.Wait(want.Overlay)
			w.lap(&w.sum.Overlay)
		}
		if w.mean != want {
			t.Errorf("got %+v, want %+v", w.mean, want)
		}
	}
}
