package history_test

import (
	"io"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

const ms = time.Millisecond

// counted returns a history of frames that last 1, 2, 3... ms and run as many steps.
func counted(capacity, frames int) *history.History {
	h := history.New(capacity)
	for i := 1; i <= frames; i++ {
		h.Add(history.Record{Frame: loop.Frame{
			Real: time.Duration(i) * ms, Steps: i, Step: ms,
			Dropped: loop.Dropped{MaxAccum: 2}, Adjusted: loop.Adjusted{Snap: -3},
		}})
	}
	return h
}

func TestTheRingKeepsTheLatestFramesInOrder(t *testing.T) {
	for capacity := -1; capacity <= 5; capacity++ {
		for frames := range 12 {
			h := counted(capacity, frames)
			kept := h.AppendFrom(nil, 0)
			if want := min(frames, max(capacity, 1)); h.Len() != want || len(kept) != want {
				t.Fatalf("capacity %d, %d frames: Len %d, %d appended; want %d", capacity, frames, h.Len(), len(kept), want)
			}
			for i, r := range kept {
				n := frames - len(kept) + i + 1
				if r != *h.At(i) || r.Number != int64(n) || r.Steps != n || r.Time != time.Duration(n*(n+1)/2)*ms {
					t.Fatalf("capacity %d, %d frames: [%d] = %+v, want frame %d", capacity, frames, i, r, n)
				}
				if at, before := h.IndexAfter(r.Time), h.IndexAfter(r.Time-1); at != i+1 || before != i {
					t.Fatalf("capacity %d, %d frames: After = %d and %d around frame %d", capacity, frames, before, at, i)
				}
			}
		}
	}
}

func TestTotalsOutliveTheRing(t *testing.T) {
	h := counted(3, 10)
	h.Forget()
	want := history.Totals{Frames: 10, Steps: 55, Real: 55 * ms, Simulated: 55 * ms, Dropped: 20, Adjusted: -30, MostSteps: 10, LongestFrame: 10 * ms}
	if h.Totals() != want || h.Len() != 0 {
		t.Errorf("%d frames and %+v, want none and %+v", h.Len(), h.Totals(), want)
	}
	if r := h.Add(history.Record{Frame: loop.Frame{Real: ms}}); r.Number != 11 || r.Time != 56*ms || *h.At(0) != r {
		t.Errorf("the next frame is %+v, want number 11 at 56ms", r)
	}
}

func TestRecordingAndJudgingAFrameAllocateNothing(t *testing.T) {
	g := newGame(t, loop.Default(), load{stepCost: 20 * ms})
	out := history.NewCSV(io.Discard)
	allocations := testing.AllocsPerRun(500, func() {
		g.frame()
		_ = out.Write(g.latest)
	})
	if allocations != 0 {
		t.Errorf("%v allocations a frame, want none", allocations)
	}
}
