package timeline

import (
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

func TestASweepHoldsShortFramesStillAndFollowsLongOnes(t *testing.T) {
	for length, sweeps := range map[time.Duration]int{10 * ms: 2, 60 * ms: 40} {
		b := newBench(unguarded(), 1000)
		b.frames(100, length)
		last, changes := b.Sweep(12, 100), 0
		for range 40 {
			b.frames(1, length)
			if axis := b.Sweep(12, 100); axis != last {
				last, changes = axis, changes+1
			}
		}
		if changes != sweeps || last.End()-last.Start != 12*length || last.End() != b.now || b.Held() {
			t.Errorf("frames of %v made %d sweeps, the last of %+v; want %d", length, changes, last, sweeps)
		}
	}
}

func TestAHitchIsTheSameLiveWholeAndInAReport(t *testing.T) {
	for usual, long := range map[time.Duration]time.Duration{loop.Hz(60): 28 * ms, loop.Hz(360): loop.Hz(180)} {
		b := newBench(unguarded(), 1000)
		b.frames(200, usual)
		b.frames(1, history.HitchOver(usual))
		b.frames(20, usual)
		hitch := b.frames(1, long)
		b.frames(20, usual)
		for _, trace := range []*Trace{b.Trace(), Whole(b.History)} {
			for i := range trace.Limit() {
				if f := trace.At(i); (f.Flags&Hitch != 0) != (f.Number == hitch.Number) {
					t.Errorf("among frames of %v, one of %v has the flags %b", usual, f.Real, f.Flags)
				}
			}
		}
	}
}

func TestALiveMedianFollowsANewFrameRate(t *testing.T) {
	b := newBench(unguarded(), 1000)
	b.frames(500, loop.Hz(60))
	b.frames(medianFrames/2+1, loop.Hz(30))
	if f := b.Trace().last(); f.Flags&Hitch != 0 {
		t.Errorf("the usual frame is still %v", f.Usual)
	}
}

func TestEachGuardFlagsOnlyTheFramesInWhichItActed(t *testing.T) {
	b := newBench(loop.Default(), 1000)
	b.frames(1, time.Second)
	b.frames(20, 160*ms)
	var clamped, capped int
	for i := range b.Trace().Limit() {
		if flags := b.Trace().At(i).Flags; flags&ByGuard(2) != 0 {
			if capped++; flags&ByGuard(0) != 0 {
				clamped++
			}
		}
	}
	if clamped != 1 || capped != 21 {
		t.Errorf("MAX_FRAME acted in %d frames and the cap in %d; want 1 and 21", clamped, capped)
	}
}
