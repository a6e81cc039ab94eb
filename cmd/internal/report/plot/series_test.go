package plot

import (
	"math/rand/v2"
	"sort"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// frames calls each with n frames of the default loop, whose lengths come from length.
func frames(n int, length func(i int) time.Duration, each func(history.Record)) {
	clock, now := must(loop.New(loop.Default())), time.Duration(0)
	clock.Advance(now)
	for i := range n {
		now += length(i)
		each(history.Record{Frame: clock.Advance(now), Config: clock.Config()})
	}
}

func TestMergingKeepsEveryFramesExtremesAndEventsInPlace(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		usual := []time.Duration{2, time.Millisecond, 30 * time.Millisecond}[seed%3]
		length := func(int) time.Duration {
			if random.IntN(3000) == 0 {
				return time.Duration(random.Int64N(int64(1000 * usual)))
			}
			return time.Duration(random.Int64N(int64(usual)))
		}
		var s Series
		var records []history.Record
		frames(1+random.IntN(30_000), length, func(r history.Record) {
			s.Add(r)
			records = append(records, r)
			if len(s.spans) >= mostSpans {
				t.Fatalf("seed %d: %d spans", seed, len(s.spans))
			}
		})

		var at time.Duration
		for _, part := range newPage([]*Series{&s}).visible(&s) {
			want := span{start: at, frames: part.frames}
			for i, r := range records[:part.frames] {
				at += r.Real
				for q, value := range measure(&r) {
					v := &want.values[q]
					if i == 0 {
						v.low = value
					}
					v.low, v.high, v.sum = min(v.low, value), max(v.high, value), part.values[q].sum
				}
				for e := range events {
					_, happened := events[e].in(&r)
					want.events[e] = want.events[e] || happened
				}
			}
			if want.end, records = at, records[part.frames:]; part != want {
				t.Fatalf("seed %d: got %+v; want %+v", seed, part, want)
			}
			if part.frames > 1 && part.end-part.start > max(s.end(), time.Millisecond)/columns {
				t.Fatalf("seed %d: %d frames were merged over %v of %v", seed, part.frames, part.end-part.start, s.end())
			}
		}
		if len(records) > 0 {
			t.Errorf("seed %d: the last %d frames are missing", seed, len(records))
		}
	}
}

func TestALongRunAllocatesNothingMore(t *testing.T) {
	var s Series
	record := history.Record{Frame: loop.Frame{Real: time.Millisecond}}
	feed := func() {
		for range 50_000 {
			s.Add(record)
			s.Mark("tick")
		}
	}
	if n := testing.AllocsPerRun(3, feed); n != 0 {
		t.Errorf("%v allocations in 50,000 frames", n)
	}
	if first := s.marks[0].Time; first != time.Millisecond || !sort.SliceIsSorted(s.marks, func(a, b int) bool { return s.marks[a].Time < s.marks[b].Time }) {
		t.Errorf("the marks begin at %v, or are out of order", first)
	}
}
