package play

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestEveryRunEndsAFrameAtEachCheckpoint(t *testing.T) {
	for warmUp := range 3 {
		plan := Plan{Input: make([][]Input, 15), WarmUp: warmUp, Seed: uint32(warmUp)}
		base := plan.Script(Base, Traits{})
		for _, rate := range []Rate{10, 30, 50, 60, 75, 144, 165, 1000, Uneven} {
			s := plan.Script(rate, Traits{})
			judged := s.Checkpoints[warmUp].Frame
			if !slices.Equal(s.Frames[:judged+1], base.Frames[:judged+1]) || s.Delta(0) != 0 || s.Delta(judged) != offset {
				t.Fatalf("at %v, the warm-up is %v", rate, s.Frames[:judged+1])
			}
			for k := warmUp; k < len(s.Checkpoints); k++ {
				if got := s.Frames[s.Checkpoints[k].Frame]; got != CheckpointTime(k)+offset {
					t.Errorf("at %v, checkpoint %d is at %v", rate, k, got)
				}
			}
			if frames := s.Checkpoints[warmUp+12].Frame - judged; rate != Uneven && frames != 2*int(rate) {
				t.Errorf("at %v, 2 s have %d frames", rate, frames)
			}
			for n := judged + 1; n < len(s.Frames) && rate == Uneven; n++ {
				if d := s.Delta(n); d < 4*time.Millisecond || d > 50*time.Millisecond {
					t.Errorf("an uneven frame lasts %v", d)
				}
			}
		}
	}
}

func TestCheckpointsAreOffTheEdgeOfAStep(t *testing.T) {
	for _, hz := range []float64{20, 25, 30, 50, 60, 62.5, 64, 90, 100, 120, 125, 128, 144, 240} {
		for k := range 600 {
			steps := (CheckpointTime(k) + offset).Seconds() * hz
			if off := math.Abs(steps-math.Round(steps)) / hz; off < 50e-6 {
				t.Fatalf("at %v Hz, checkpoint %d is %v s from an edge", hz, k, off)
			}
		}
	}
}

func TestAConstantRateHasNoOddFrame(t *testing.T) {
	s := Plan{Input: make([][]Input, 7), WarmUp: 2}.Script(75, Traits{ConstantRate: true})
	if len(s.Frames) != 76 || s.Length() != time.Second || s.Checkpoints[1].Frame != 13 {
		t.Errorf("got %+v", s)
	}
}

func newRun() *Run { return NewRun(Plan{Input: make([][]Input, 2)}.Script(30, Traits{})) }

func TestLinesAreFoundAmongAGamesOutput(t *testing.T) {
	const stream = "hello\r\nloading...@stepscope frame 1\r\n@stepscope axis -nan(ind) a b:x\n@stepscope checkpoint 0 7\n@stepscope axis 2e3 a b:x\n@stepscope end\n"
	for size := 1; size < len(stream); size *= 3 {
		r := newRun()
		for piece := range slices.Chunk([]byte(stream), size) {
			_, _ = r.Write(piece)
		}
		got := fmt.Sprint(*r.Values[0], r.Draws, r.Output, r.Ended, r.Frames(), r.Failure)
		if got != "{a b:x a b [{1 NaN}] map[0:2000]} [7] [hello loading...] true 2" {
			t.Errorf("in pieces of %d: %s", size, got)
		}
	}
}

func TestLinesOutOfPlaceFailARun(t *testing.T) {
	var flood strings.Builder
	for i := range MostValues + 1 {
		fmt.Fprintf(&flood, "value 1 v%d\n", i)
	}
	for _, lines := range []string{"frame 99", "frame 2\nframe 1", "checkpoint 1 0", "value one x", "value 1", flood.String()} {
		r := newRun()
		for line := range strings.Lines(lines) {
			r.Tell("%s", strings.TrimSpace(line))
		}
		if r.Failure == "" {
			t.Errorf("%.40q passed", lines)
		}
	}
}

func FuzzRun(f *testing.F) {
	f.Add("@stepscope frame 1\n@stepscope value 1 x\n@stepscope checkpoint 0 1\n@stepscope note hi\nplain\n")
	f.Fuzz(func(t *testing.T, stream string) {
		r := newRun()
		_, _ = r.Write([]byte(stream))
		if text := fmt.Sprint(r.Output, r.Notes, r.Failure); r.Frames() > len(r.Script.Frames) || strings.ContainsAny(text, "\x1b\r\n") {
			t.Errorf("%d frames, and %q", r.Frames(), text)
		}
	})
}

func TestAMissingEngineNamesWhatWasTried(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	l := Launcher{Name: "LÖVE", Programs: []string{"love", "love2d"}}
	for named, want := range map[string]string{"": "tried love, love2d; install it, or name its program with --engine", "./nope": "--engine ./nope: no such program"} {
		if _, err := l.FindEngine(named); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
