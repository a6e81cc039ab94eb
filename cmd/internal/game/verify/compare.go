package verify

import (
	"math"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
)

// bandFrames is how far a run may lead or lag the one at 60 fps, in that one's
// frames. A correct game can be a step out, which is 7% of a jump.
const bandFrames = 3

// judgeValue compares one value in the run at 60 fps with its repeat, and with the other runs.
func judgeValue(name string, baseRun, againRun, reseededRun *play.Run, others []*play.Run, tolerance float64) Value {
	base, again := newCurve(baseRun, name), newCurve(againRun, name)
	curves := []*curve{base}
	for _, run := range others {
		curves = append(curves, newCurve(run, name))
	}
	slices.SortFunc(curves, func(a, b *curve) int { return compareRates(a.rate(), b.rate()) })

	v := Value{Name: name, base: base}
	if reseededRun != nil {
		v.reseeded = newCurve(reseededRun, name)
	}
	switch {
	case base.broken:
		v.Outcome = NotANumber
	case !agree(base, again, base.noise()):
		v.Outcome = Unrepeatable
	case !slices.ContainsFunc(curves, func(c *curve) bool { return len(c.samples)+len(c.checkpoints) > 0 }):
		v.Outcome = Missing
	}
	judged := v.Outcome == ""
	for _, c := range curves {
		run := ValueRun{Rate: c.rate().String(), Outcome: v.Outcome, curve: c}
		if c.seen() {
			run.Least, run.Greatest = &c.least.value, &c.most.value
		}
		if judged {
			run.judge(base, tolerance)
		}
		v.Runs = append(v.Runs, run)
	}
	if judged {
		v.conclude()
	}
	return v
}

func (v *Value) conclude() {
	has := func(o Outcome) bool {
		return slices.ContainsFunc(v.Runs, func(r ValueRun) bool { return r.Outcome == o })
	}
	switch {
	case has(Differs):
		v.Outcome, v.pattern = Differs, v.findPattern()
	case !v.base.moves() || len(v.base.checkpoints) == 0:
		v.Outcome = Still
		for i := range v.Runs {
			v.Runs[i].Outcome = Still
		}
	case has(Close):
		v.Outcome = Close
	default:
		v.Outcome = Identical
	}
}

func (r *ValueRun) judge(base *curve, tolerance float64) {
	c := r.curve
	var times []time.Duration
	if c.broken {
		times = append(times, c.brokenAt)
	} else if agree(base, c, 0) {
		r.Outcome = Identical
		return
	}
	if k, strays := firstStray(base, c, max(tolerance*vectorSpan(base), base.noise())); strays {
		times = append(times, c.time(c.frameOf(k)))
	}
	times = append(times, missedExtremes(base, c, max(tolerance*base.span(), base.noise()))...)
	if r.Outcome = Close; len(times) > 0 {
		r.Outcome, r.differsAt = Differs, slices.Min(times)
		r.FirstDifferenceMs = new(float64(r.differsAt) / float64(time.Millisecond))
	}
}

// agree reports whether two curves are within a distance at every checkpoint.
func agree(a, b *curve, within float64) bool { return agreeThrough(a, b, within, math.MaxInt64) }

// agreeThrough stops with the first checkpoint at or after a time.
func agreeThrough(a, b *curve, within float64, end time.Duration) bool {
	for k := a.run.Script.WarmUp; k < len(a.run.Script.Checkpoints); k++ {
		x, inA := a.checkpoints[k]
		y, inB := b.checkpoints[k]
		if inA != inB || !(math.Abs(x-y) <= within) {
			return false
		}
		if a.time(a.frameOf(k)) >= end {
			break
		}
	}
	return true
}

// vectorSpan is the range of a value, or of the whole position that it is an
// axis of. A body that runs far and barely rises is not judged by its rise.
func vectorSpan(c *curve) (span float64) {
	if c.vector == "" {
		return c.span()
	}
	for _, s := range c.run.Values {
		if s.Vector == c.vector {
			span = math.Hypot(span, newCurve(c.run, s.Name).span())
		}
	}
	return span
}

// firstStray finds the first of two checkpoints in a row at which c is outside
// the band around base. One alone is no difference, since a teleport makes one.
func firstStray(base, c *curve, allowed float64) (checkpoint int, found bool) {
	strayed := false
	for k := base.run.Script.WarmUp; k < len(base.run.Script.Checkpoints); k++ {
		strays := !inBand(base, c, k, allowed)
		if strays && strayed {
			return k - 1, true
		}
		strayed = strays
	}
	return 0, false
}

func inBand(base, c *curve, checkpoint int, allowed float64) bool {
	first, last := base.frameOf(checkpoint)-bandFrames, base.frameOf(checkpoint)+bandFrames
	value, present := c.checkpoints[checkpoint]
	if !present {
		return base.missingIn(first, last)
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, s := range base.between(first, last) {
		low, high = min(low, s.Value), max(high, s.Value)
	}
	return value >= low-allowed && value <= high+allowed
}

// missedExtremes returns when either run went further than the other ever did.
// The band alone would pass a jump that is 5% higher.
func missedExtremes(base, c *curve, allowed float64) (times []time.Duration) {
	if !base.seen() || !c.seen() {
		return nil
	}
	for _, side := range []struct {
		base, other extreme
		outward     float64
	}{{base.least, c.least, -1}, {base.most, c.most, 1}} {
		// A run cannot see between its frames, which matters at a bounce.
		unseen := max(
			base.reach(side.base.value, side.base.frame-1, side.base.frame+1),
			c.reach(side.other.value, side.other.frame-1, side.other.frame+1))
		switch further := side.outward * (side.other.value - side.base.value); {
		case further > allowed+unseen:
			times = append(times, c.time(side.other.frame))
		case -further > allowed+unseen:
			times = append(times, base.time(side.base.frame))
		}
	}
	return times
}

// partedAt returns when the engine itself put c out of step with base, by making
// the same change a step or so earlier or later. From then on the input meets
// another game, and even a correct one may go its own way.
func partedAt(base, c *curve) (at time.Duration, parted bool) {
	for i := range min(len(base.run.Changes), len(c.run.Changes)) {
		usual, own := base.run.Changes[i], c.run.Changes[i]
		if usual.Steps == own.Steps {
			continue
		}
		// More than waiting for frames can explain is the game's own doing.
		a, b := base.time(usual.Frame), c.time(own.Frame)
		wait := bandFrames * max(base.run.Script.Delta(usual.Frame), c.run.Script.Delta(own.Frame))
		return min(a, b), max(usual.Steps-own.Steps, own.Steps-usual.Steps) == 1 || (a-b).Abs() <= wait
	}
	return 0, false
}
