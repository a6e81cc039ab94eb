package findings

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/source/ledger"
	"github.com/stepscope/stepscope/loop/history"
)

// Whether a frame is ordinary depends on the median frame, so frames are held
// back and counted in blocks, each against its own median. That keeps memory
// fixed, and follows a game whose frame rate changes.
const blockFrames = 1024

// Detector counts what the findings need, over any number of frames. The zero
// Detector is ready to use.
type Detector struct {
	counted tally
	block   []frame
	lengths []time.Duration // room to sort in

	// Of the frame before.
	accumulator, stepCost time.Duration
	slowSteps, stalled    bool
}

// frame is the part of a record that is counted.
type frame struct {
	real      time.Duration
	step      time.Duration // in real time, or 0 if it is variable
	stepCost  time.Duration // within this frame, and so of the steps before it
	lost      time.Duration // real time that was dropped or set aside unasked; negative if it was made up
	snapped   time.Duration // the part of lost that is snap's
	kept      time.Duration // real time by which the accumulator grew
	remainder time.Duration // the part of a step that was thrown away
	steps     int

	guarded, owing bool
	stoppedEarly   bool // steps were given up or put off, short of the cap
	stalled        bool // an injected stall lies in it
	slowSteps      bool // the steps in it cost more than they simulate
}

// Add takes the next frame.
func (d *Detector) Add(r *history.Record) {
	if len(d.block) == blockFrames {
		d.count(&d.counted)
		d.block = d.block[:0]
	}
	speed := cmp.Or(r.Config.Speed, 1)
	inRealTime := func(simulated time.Duration) time.Duration {
		if speed == 1 {
			return simulated
		}
		return time.Duration(float64(simulated) / speed)
	}
	if r.Adjusted.Pause == 0 {
		d.block = append(d.block, frame{})
		f, dropped := &d.block[len(d.block)-1], r.Dropped.Total()
		f.real, f.steps, f.stepCost = r.Real, r.Steps, min(d.stepCost, r.Real)
		f.guarded, f.owing, f.stalled, f.slowSteps = r.Capped || dropped > 0, r.Backlog > 0, d.stalled, d.slowSteps
		f.stoppedEarly = (r.Capped || r.Dropped.Other > 0) && r.Steps != r.Config.MaxSteps
		f.kept, f.snapped = inRealTime(r.Accumulator-d.accumulator), r.Adjusted.Snap
		f.lost = r.Real - inRealTime(r.Simulated()) - f.kept
		if r.Step == r.Config.Step || r.Config.Step == 0 {
			f.step = inRealTime(r.Step)
		}
		// A loop that empties its accumulator only at its cap is shedding load, and is right to.
		atCap := r.Steps > 1 && r.Steps == r.Config.MaxSteps
		if r.Steps > 0 && !atCap && r.Accumulator < ledger.Rounding && dropped < r.Step-ledger.Rounding {
			f.remainder = inRealTime(r.Dropped.Other + r.Dropped.MaxSteps)
		}
	}
	d.accumulator, d.stepCost, d.stalled = r.Accumulator, r.StepCost, r.Stall > 0
	d.slowSteps = r.Steps > 0 && r.StepCost > inRealTime(r.Simulated())
}

// Uneven returns how many frames ran a step more or fewer than their length called for.
func (d *Detector) Uneven() int64 { return d.tally().beat.uneven() }

// tally returns the counts so far, and leaves the open block open.
func (d *Detector) tally() tally {
	t := d.counted
	d.count(&t)
	return t
}

func (d *Detector) count(t *tally) {
	d.lengths = d.lengths[:0]
	// A sample will do for a full block. Its stride is prime, so as not to keep time with a beat.
	stride := 1
	if len(d.block) == blockFrames {
		stride = 11
	}
	for i := 0; i < len(d.block); i += stride {
		d.lengths = append(d.lengths, d.block[i].real)
	}
	slices.Sort(d.lengths)
	median := history.Percentile(d.lengths, 50)
	for i := range d.block {
		t.add(&d.block[i], median)
	}
}

// tally is the counts. Those from ordinary on leave out long frames and stalls.
type tally struct {
	frames           int64
	allReal, allLost time.Duration

	ordinary       int64
	real, stepCost time.Duration
	step           time.Duration // the latest, in real time
	steps          [3]int64      // frames that ran none, one and several
	whole          int64         // frames of whole milliseconds
	median         int64         // frames as long as the median
	steady         int64         // frames within a millisecond of it
	slow           int64         // frames that are long, mostly outside the steps
	overBudget     int64         // frames whose steps cost more than they simulate

	// Time that the game did not get, but for what slow steps explain.
	lost, snapped, kept   time.Duration
	guarded, stoppedEarly int64
	losing                int64         // frames soon after one that lost time
	lossEnds              time.Duration // the value of real up to which a frame counts as losing
	remainders            int64
	remainder             time.Duration

	beat beat
}

// A loop that loses a whole step at a time, and a twentieth in all, does so at least this often.
const lossGap = 500 * time.Millisecond

// wholeWithin allows for a game that keeps seconds in a float.
const wholeWithin = 2 * time.Microsecond

func (t *tally) add(f *frame, median time.Duration) {
	// Twice the median, since one missed refresh is part of ordinary play.
	ordinary := f.real <= 2*median
	t.beat.add(f, median, ordinary)
	if t.frames++; t.frames == 1 {
		return // nothing is known of the accumulator before it
	}
	t.allReal, t.allLost = t.allReal+f.real, t.allLost+f.lost+f.kept
	if !ordinary || f.stalled {
		return
	}

	t.ordinary++
	t.real, t.stepCost, t.step = t.real+f.real, t.stepCost+f.stepCost, f.step
	t.steps[min(f.steps, 2)]++
	if (f.real+wholeWithin)%time.Millisecond <= 2*wholeWithin {
		t.whole++
	}
	if (f.real - median).Abs() <= wholeWithin {
		t.median++
	}
	if (f.real - median).Abs() <= time.Millisecond+wholeWithin {
		t.steady++
	}
	mostlySteps := f.stepCost > f.real/2
	if f.real > slowFrame && !mostlySteps {
		t.slow++
	}
	if f.slowSteps {
		t.overBudget++
	}
	if f.lost+f.kept > 0 && (f.slowSteps || mostlySteps && f.guarded) {
		return
	}
	t.lost, t.snapped, t.kept = t.lost+f.lost, t.snapped+f.snapped, t.kept+f.kept
	if f.guarded || float64(f.lost) > wrongSpeed*float64(f.real) {
		t.lossEnds = t.real + lossGap
	}
	if f.guarded {
		t.guarded++
	}
	if f.stoppedEarly {
		t.stoppedEarly++
	}
	if t.real < t.lossEnds {
		t.losing++
	}
	if f.remainder > ledger.Rounding {
		t.remainders, t.remainder = t.remainders+1, t.remainder+f.remainder
	}
}

// beat is how evenly steps fall into frames. Where a step spans several frames,
// it is the frames between two steps that count.
type beat struct {
	early, late int64 // uneven frames, with a step too many and too few
	ran         int   // steps in the latest uneven frame

	since   time.Duration // the last frame that was judged
	started bool
	owing   bool

	step, median time.Duration // from which these two follow
	perStep      float64       // frames, rounded, and at least 1
	unit         float64       // the time that counts as one of them
}

func (b beat) uneven() int64 { return b.early + b.late }

func (b *beat) add(f *frame, median time.Duration, ordinary bool) {
	if f.step != b.step || median != b.median {
		b.step, b.median = f.step, median
		b.perStep = max(math.Round(float64(f.step)/float64(max(median, 1))), 1)
		if b.unit = float64(f.step) / b.perStep; b.perStep > 1 {
			b.unit = min(b.unit, float64(median)) // or at 144 fps, gaps of 2 and 3 frames would both round to 2
		}
	}
	b.since += f.real
	if ordinary && f.steps == 0 && b.perStep > 1 {
		return
	}
	// Neither the first step nor working off a backlog is a beat.
	if ordinary && f.step > 0 && b.started && !b.owing && !f.guarded {
		switch extra := float64(f.steps)*b.perStep*b.unit - float64(b.since); {
		case extra > b.unit/2:
			b.early, b.ran = b.early+1, f.steps
		case extra <= -b.unit/2:
			b.late, b.ran = b.late+1, f.steps
		}
	}
	b.since, b.started, b.owing = 0, true, f.owing
}
