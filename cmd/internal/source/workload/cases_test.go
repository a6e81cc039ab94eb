package workload

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// Each case here is the reason for one rule or threshold, and fails without it.

const (
	period = time.Second / 60
	µs     = time.Microsecond
)

// times returns n rounds of frames of these lengths, each with 2 ms of steps.
func times(n int, lengths ...time.Duration) (frames []frame) {
	for _, length := range slices.Repeat(lengths, n) {
		frames = append(frames, frame{length, 2 * ms})
	}
	return frames
}

// each returns a frame for each number from 0 to n.
func each(n int, of func(i time.Duration) frame) (frames []frame) {
	for i := range time.Duration(n) {
		frames = append(frames, of(i))
	}
	return frames
}

func TestPacing(t *testing.T) {
	missed := each(12, func(i time.Duration) frame { return frame{2 * period, 17*ms + i*ms} }) // and waited for the display
	overloaded := times(20, 100*ms, 103*ms)
	for name, c := range map[string]struct {
		frames [][]frame
		fps    float64
		vsync  bool
	}{
		"a rate is rounded to the one that was meant": {[][]frame{times(50, period+ms/1000)}, 60, false},
		"a first frame of next to nothing":            {[][]frame{times(1, 2*µs), times(50, period)}, 60, false},
		"a first frame of whole milliseconds":         {[][]frame{times(1, 2*ms), times(50, period)}, 60, false},
		"a simulated first frame, the only to wait":   {[][]frame{times(1, loop.Hz(144)), overloaded}, 144, false},
		"short frames that make up for late ones":     {[][]frame{times(20, period, period, period, period+9*ms, period-9*ms)}, 60, false},
		"one freak run of short frames":               {[][]frame{times(250, period, period+1), times(4, 2*ms), times(500, period)}, 60, false},
		"a clock of whole milliseconds":               {[][]frame{times(20, 16*ms, 17*ms, 17*ms)}, 60, false},
		"an exact period of whole milliseconds":       {[][]frame{times(20, 20*ms, 20*ms, 20*ms, 20*ms, 20*ms, 20900*µs)}, 50, false},
		"a game that draws slowly and never waits": {[][]frame{
			each(60, func(i time.Duration) frame { return frame{50*ms + i%2*ms, 20*ms + i%2*ms} }),
		}, 60, false},

		"late frames of whole periods":              {[][]frame{times(50, period), missed}, 60, true},
		"those, among waits that overslept":         {[][]frame{times(40, period, period, period, period+4*ms, period-4*ms), missed}, 60, true},
		"one hitch that happens to be whole":        {[][]frame{times(50, period), times(1, 30*period), times(5, period)}, 60, false},
		"fewer than half the late frames are whole": {[][]frame{times(50, period), missed, times(7, 21*ms, 26*ms)}, 60, false},
		"a noisy timer is not late":                 {[][]frame{times(30, period+600*µs, period, period, period-600*µs, period+1)}, 60, false},
		"the same work again, of whole periods":     {[][]frame{times(50, period), times(40, 30*period)}, 60, false},
		"steps that cost a period each": {[][]frame{
			times(50, period), each(12, func(i time.Duration) frame { return frame{(i + 2) * period, (i + 2) * period} }),
		}, 60, false},
	} {
		if got := findPacing(slices.Concat(c.frames...)); math.Abs(got.FPS-c.fps) > 1e-9 || got.VSync != c.vsync {
			t.Errorf("%s: %+v, want %g fps and vsync %t", name, got, c.fps, c.vsync)
		}
	}
}

func TestFramesThatMakeUpForLateOnesAreNotNoise(t *testing.T) {
	frames := times(10, period+9*ms, period-9*ms)
	if got := timerNoise(len(frames), func(i int) time.Duration { return frames[i].length }, period); got != period/8 {
		t.Errorf("noise of %v, want an eighth of a period at most", got)
	}
}

func TestWhichLateFramesOnlyOverslept(t *testing.T) {
	for name, c := range map[string]struct {
		late, next frame
		want       bool
	}{
		"the next makes it all up":                {frame{period + 4*ms, 0}, frame{period - 4*ms, 0}, true},
		"the next makes up what its work lets it": {frame{period + 4*ms, 0}, frame{period - ms, 0}, true},
		"the next is busy, and draws quickly":     {frame{period + 4*ms, 2 * ms}, frame{30 * ms, 27 * ms}, true},
		"the next draws as slowly":                {frame{period + 4*ms, 2 * ms}, frame{period + 4*ms, 2 * ms}, false},
		"the next is a whole period":              {frame{period + 4*ms, 0}, frame{period, 0}, false},
		"no wait runs over by a period":           {frame{200 * ms, 0}, frame{5 * ms, 0}, false},
	} {
		if got := pacedAt(period).wokeLate([]frame{c.late, c.next}, 0); got != c.want {
			t.Errorf("%s: %t", name, got)
		}
	}
}

func TestTheDrawCostOfAFrameThatWaited(t *testing.T) {
	limiter, display := pacedAt(period), displayAt(60)
	waited := times(1, period)
	for name, c := range map[string]struct {
		pacing      Pacing
		frames      [][]frame
		least, most time.Duration
	}{
		"is none if all waited":                 {limiter, [][]frame{times(32, period)}, 0, 0},
		"is none if a few drew slowly":          {limiter, [][]frame{times(28, period), times(4, 22*ms)}, 0, 0},
		"or drew for nearly as long as it took": {limiter, [][]frame{times(28, period), slices.Repeat([]frame{{20 * ms, 6 * ms}}, 4)}, 0, 0},
		"is none if it overslept":               {limiter, [][]frame{times(16, period+4*ms, period-4*ms)}, 0, 0},
		"is that of busy neighbours":            {limiter, [][]frame{waited, slices.Repeat([]frame{{25 * ms, 20 * ms}}, 31)}, 5 * ms, 5 * ms},
		"keeps clear of missing its period":     {limiter, [][]frame{waited, times(31, 40*ms)}, 13 * ms, 14 * ms},
		"keeps clear of making one it missed":   {display, [][]frame{times(1, 2*period), times(31, period)}, 15 * ms, 16 * ms},
	} {
		if got := c.pacing.otherWork(slices.Concat(c.frames...))[0]; got < c.least || got > c.most {
			t.Errorf("%s: %v, want %v to %v", name, got, c.least, c.most)
		}
	}
}

// logWith returns a log of one step of 10 ms a frame, whose frames have these lengths.
func logWith(lengths ...time.Duration) (log []history.Record) {
	for _, length := range lengths {
		log = append(log, history.Record{Frame: loop.Frame{Real: length, Steps: 1, Step: 10 * ms}, StepCost: ms})
	}
	return log
}

func TestAHitchIsTwiceTheUsualWork(t *testing.T) {
	for length, want := range map[time.Duration]time.Duration{46 * ms: 0, 900 * ms: 869 * ms} {
		lengths := slices.Concat(slices.Repeat([]time.Duration{period}, 64), slices.Repeat([]time.Duration{31 * ms}, 32))
		lengths[80] = length
		if w := must(FromLog(slices.Values(logWith(lengths...)))); w.Hitches(700*ms, time.Second) != want {
			t.Errorf("a frame of %v among those of 31 ms has a hitch of %v, want %v", length, w.Hitches(700*ms, time.Second), want)
		}
	}
}

func TestWhatEachRowOfALogStandsFor(t *testing.T) {
	log := logWith(0, 4*ms, 4*ms, 4*ms)
	log[1].Steps, log[1].Accumulator = 0, 4*ms
	var reached []time.Duration
	for f := range framesOf(slices.Values(log)) {
		reached = append(reached, f.reached)
	}
	// A frame of no time is none, and one that runs no step still has a place of its own.
	if want := []time.Duration{10 * ms, 14 * ms, 20 * ms}; !slices.Equal(reached, want) {
		t.Errorf("the frames reach %v, want %v", reached, want)
	}
}

func TestWhichStepsHoldASpike(t *testing.T) {
	ones := func(n int, costs ...time.Duration) (batches []batch) {
		for _, cost := range slices.Repeat(costs, n) {
			batches = append(batches, batch{1, 10 * ms, cost})
		}
		return batches
	}
	eights := slices.Repeat([]batch{{8, 80 * ms, 80 * ms}}, 2)
	for name, c := range map[string]struct {
		batches [][]batch
		want    time.Duration
	}{
		"none, in steps that vary widely":      {[][]batch{ones(20, 4*ms, 6*ms, 3*ms)}, 0},
		"one, in a log too short to show that": {[][]batch{ones(1, 4*ms, 6*ms, 4*ms)}, 2 * ms},
		"none, in many steps a little dearer":  {[][]batch{eights, {{8, 80 * ms, 84 * ms}}, eights}, 0},
		"every third, however common that is":  {[][]batch{ones(20, 4*ms, 4*ms, 10*ms), ones(2, 4*ms)}, 20 * 6 * ms},
	} {
		var w Workload
		if w.setStepCosts(slices.Concat(c.batches...)); w.bursts.upTo(w.length) != c.want {
			t.Errorf("%s: %v, want %v", name, w.bursts.upTo(w.length), c.want)
		}
	}
}

func TestACostThatChangesWithinALongFrameKeepsItsPlace(t *testing.T) {
	var w Workload
	cheap, dear := batch{1, 10 * ms, 2 * ms}, batch{1, 10 * ms, 20 * ms}
	w.setStepCosts([]batch{cheap, cheap, {10, 100 * ms, 6*cheap.cost + 4*dear.cost}, dear, dear, dear})
	if cost, _ := w.Steps(20*ms, 10*ms, 6); cost != 6*2*ms {
		t.Errorf("its first six steps cost %v, want 2 ms each", cost)
	}
}

func TestALongLogIsSampledInOddAndEvenFramesAlike(t *testing.T) {
	for _, count := range []int{1, 60_000, 100_000, 1_000_000} {
		if stride(count)%2 == 0 || count/stride(count) > 100_000 {
			t.Errorf("%d frames have a stride of %d", count, stride(count))
		}
	}
}

func TestOnlyFramesFromADisplayAreSnappedToIt(t *testing.T) {
	if got := SnapToDisplay([]time.Duration{16800 * µs, 33200 * µs}, 60); !slices.Equal(got, []time.Duration{period, 2 * period}) {
		t.Errorf("got %v", got)
	}
	if free := []time.Duration{16800 * µs, 21 * ms, 12 * ms}; !slices.Equal(SnapToDisplay(free, 60), free) {
		t.Errorf("got %v", SnapToDisplay(free, 60))
	}
}
