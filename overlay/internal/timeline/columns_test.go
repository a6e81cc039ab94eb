package timeline

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/overlay/internal/graphing"
)

// The pyramid must give what a look at every frame would, even after the ring has wrapped.
func TestNoSpikeIsLostAtAnyZoom(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		b, period := newBench(loop.Default(), 1+random.IntN(9000)), time.Duration(200+random.IntN(20_000))*time.Microsecond
		for range 100 + random.IntN(12_000) {
			length := period + time.Duration(random.Int64N(int64(period/10)))
			if random.IntN(700) == 0 {
				length = time.Duration(float64(period) * math.Pow(100, 2*random.Float64()-1))
			}
			if b.record(length, 0); random.IntN(50) == 0 {
				b.Update(b.Input)
			}
		}
		b.Update(b.Input)

		for range 10 {
			from, to := b.Trace().Extent()
			b.Show(from+time.Duration(random.Int64N(int64(to-from))), time.Duration(float64(to-from)*math.Pow(random.Float64(), 3)))
			c := b.gather(2 + random.IntN(400))
			var want, got Summary
			for i := c.First; i < c.Limit; i++ {
				s := summarise(b.Trace().At(i), i)
				want.merge(&s)
			}
			for i := range c.All {
				if c.All[i].Any {
					got.merge(&c.All[i])
				}
			}
			if got.Bands != want.Bands || got.Flags != want.Flags || got.First != want.First || got.Last != want.Last {
				t.Fatalf("the columns come to\n%+v\nand the frames to\n%+v", got, want)
			}
			longest := b.Trace().At(want.Longest)
			middle := (max(longest.Start(), c.Axis.Start) + min(longest.Time, c.Axis.End())) / 2
			if picked, _ := c.Pick(b.Trace(), c.Axis.Place(middle)); longest.Flags&Hitch != 0 && b.Trace().At(picked).Real != longest.Real {
				t.Fatalf("pointing at the longest frame, %d, gives %d", want.Longest, picked)
			}
		}
	}
}

func TestFramesAreDrawnOneByOneOnlyWhereTheyHaveRoom(t *testing.T) {
	b := newBench(loop.Default(), 5000)
	b.frames(700, loop.Hz(144))
	stall := b.frames(1, 500*ms)
	b.frames(700, loop.Hz(144))
	if c := b.gather(190); c.CloseUp || len(c.Wide) != 1 || b.Trace().At(c.Wide[0]).Number != stall.Number {
		t.Errorf("over 10 s the wide frames are %v, want only the stall", c.Wide)
	}
	b.ToggleCloseUp()
	if c := b.gather(190); !c.CloseUp || len(c.Wide) != c.Limit-c.First || len(c.Wide) > closeUpFrames+1 {
		t.Errorf("close up, %d of %d frames are wide", len(c.Wide), c.Limit-c.First)
	}
}

func TestSpreadFollowsTheViewAsIfCountedAfresh(t *testing.T) {
	random, b := rand.New(rand.NewPCG(3, 4)), newBench(loop.Default(), 600)
	var kept, fresh Spread
	for range 200 {
		b.frames(1+random.IntN(40), time.Duration(1+random.IntN(50))*ms)
		b.SetSpan(time.Duration(100+random.IntN(20_000)) * ms)
		c := b.gather(50)
		fresh = Spread{}
		for _, s := range []*Spread{&kept, &fresh} {
			s.Cover(b.Trace(), c.First, c.Limit)
			s.Arrange(20)
		}
		if kept.Total != c.Limit-c.First || math.Abs(kept.Median-fresh.Median)+math.Abs(kept.P99-fresh.P99) > 1e-6 {
			t.Fatalf("%d frames, median %v; want %d and %v", kept.Total, kept.Median, c.Limit-c.First, fresh.Median)
		}
	}
}

func TestToothOfAClampedStall(t *testing.T) {
	config := loop.Config{Step: 20 * ms, MaxFrame: 250 * ms, MaxAccum: 250 * ms, MaxSteps: 8, Speed: 1}
	for overflow, left := range map[loop.Overflow]time.Duration{loop.Carry: 90 * ms, loop.Drop: 10 * ms} {
		config.Overflow = overflow
		b := newBench(config, 10)
		b.frames(1, 30*ms)
		tooth := ToothOf(new(b.frames(1, 480*ms)))
		if want := (Tooth{Before: 10 * ms, Uncut: 490 * ms, Filled: 250 * ms, Stepped: 90 * ms, Left: left, Steps: 8}); tooth != want {
			t.Fatalf("%v: %+v, want %+v", overflow, tooth, want)
		}
		want := Outline{
			Fill:  graphing.Edge{Left: 0, Right: 80, From: 10, To: 250},
			Cut:   graphing.Edge{Left: 80, Right: 160, From: 250, To: 490},
			Drain: graphing.Edge{Left: 160, Right: 200, From: 250, To: 90},
		}
		if got := tooth.Outline(0, 200, 5); got != want {
			t.Errorf("%v: %+v, want %+v", overflow, got, want)
		}
	}
}

func TestSawtoothIsUnbrokenUnderAnySettings(t *testing.T) {
	random, b := rand.New(rand.NewPCG(5, 6)), newBench(loop.Default(), 10)
	sometimes := func(most int) int { return random.IntN(2) * random.IntN(most) }
	var left time.Duration
	for range 20_000 {
		if random.IntN(20) == 0 {
			b.clock.SetPaused(random.IntN(5) == 0)
			if err := b.clock.Configure(loop.Config{
				Step: time.Duration(1+random.IntN(50)) * ms, Speed: 1 + float64(sometimes(4)), Snap: float64(sometimes(200)), Overflow: loop.Overflow(random.IntN(2)),
				MaxFrame: time.Duration(sometimes(300)) * ms, MaxAccum: time.Duration(sometimes(300)) * ms, MaxSteps: sometimes(9),
			}); err != nil {
				t.Fatal(err)
			}
		}
		r := b.record(time.Duration(random.ExpFloat64()*float64(60*ms)), 0)
		tooth := ToothOf(&r)
		if dropped := tooth.Uncut - tooth.Filled + tooth.Stepped - tooth.Left; tooth.Before != left || dropped != r.Dropped.Total() || tooth.Filled-tooth.Stepped != r.Simulated() {
			t.Fatalf("after %v, %+v is drawn as %+v", left, r.Frame, tooth)
		}
		if o := tooth.Outline(0, 30, 7); o.Fill.Left != 0 || o.Fill.Right != o.Cut.Left || o.Cut.Left > o.Cut.Right+1e-9 || o.Cut.Right != o.Drain.Left || o.Drain.Right != 30 {
			t.Fatalf("%+v is laid out as %+v", tooth, o)
		}
		left = r.Accumulator
	}
}

// With no guard and steps of twice their length, the game covers half of real
// time: at any moment, and not only when a frame reads the clock.
func TestLagOfASpiralIsRealTimeLessTheStepsThatHaveRun(t *testing.T) {
	config := unguarded()
	b, length := newBench(config, 100), 100*ms
	for range 7 {
		length = b.record(length, 2*config.Step).StepCost
	}
	b.Update(b.Input)
	b.ShowAll()
	c := b.gather(1000)
	for i := range c.All {
		if end := c.Axis.Moment(float64(i + 1)); end > 100*ms && end <= b.now {
			if got, want := c.LagIn(b.Trace(), i), 100*ms+(end-100*ms)/2; (got.Owed-want).Abs() > ms || got.Dropped != 0 {
				t.Fatalf("at %v the lag is %+v, want %v owed", end, got, want)
			}
		}
	}
}

func TestLagTellsFastForwardFromSlowMotion(t *testing.T) {
	for _, c := range []struct {
		name          string
		maxFrame      time.Duration
		peak, dropped time.Duration
	}{
		{"owed, and then worked off", 0, time.Second, 0},
		{"dropped for good", 200 * ms, time.Second, 800 * ms},
	} {
		b := newBench(loop.Config{Step: 10 * ms, MaxSteps: 2, MaxFrame: c.maxFrame, Speed: 1}, 5000)
		b.frames(300, 10*ms)
		b.frames(1, time.Second)
		b.frames(300, 10*ms)
		var lag LagSeries
		columns := b.gather(200)
		lag.Fill(b.Trace(), columns)
		if peak := float64(lag.Total.Range().High); math.Abs(peak-graphing.Ms(c.peak)) > 50 {
			t.Errorf("%s: the peak is %v ms, want %v", c.name, peak, c.peak)
		}
		if end := columns.LagIn(b.Trace(), 199); end.Dropped != c.dropped || end.Owed > 10*ms {
			t.Errorf("%s: it ends at %+v", c.name, end)
		}
	}
}
