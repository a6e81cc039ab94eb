package verify

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

// Pattern is a way of differing that the runs show, with its usual cause.
type Pattern struct {
	ID     string `json:"id"`
	Text   string `json:"text"`
	Fix    string `json:"fix"`
	Lesson string `json:"lesson"` // a name for stepsim experiment
}

const randomEachFrame = "random-each-frame"

// A value gets the first pattern whose find returns what was seen.
var patterns = []struct {
	id, lesson, fix string
	find            func(Value) string
}{
	{"speed-follows-fps", "per-frame", "That is what moving by a fixed amount in each frame does. Run fixed steps from an accumulator, or scale the change by delta time.", findSpeed},
	{"press-lost", "latch", "That is what clearing input in each frame does, since a fast frame may run no step. Keep a press until a step has used it.", findLostPress},
	{"slows-down", "stall", "That is what a clamp on delta time, or a cap on steps, does. Catch up with more fixed steps, and clamp only at about 250 ms.", findSlowdown},
	{"added-each-frame", "per-frame", "That is what adding gravity or friction once a frame does. Move it into the fixed step, or scale it by delta time.", findProportion},
	{randomEachFrame, "drift", "The game may be fair at every rate, but its luck is not the same. Draw in the fixed step, or give effects a generator of their own.", findDraws},
	{"drifts", "jump", "That is what a variable step does, or smoothing by a constant in each frame. Simulate in fixed steps, and smooth by 1 - exp(-rate * dt).", findDrift},
}

// findPatterns tells each pattern once, of the first value that shows it.
func (r *Result) findPatterns() []Pattern {
	found := []Pattern{}
	for _, v := range r.Values {
		if v.pattern.ID != "" && !slices.ContainsFunc(found, func(old Pattern) bool { return old.ID == v.pattern.ID }) {
			found = append(found, v.pattern)
		}
	}
	return found
}

// findPattern returns the zero Pattern if the runs show none.
func (v Value) findPattern() Pattern {
	v.Runs = slices.DeleteFunc(slices.Clone(v.Runs), func(run ValueRun) bool {
		return run.curve == v.base || run.curve.broken || run.curve.run.Limited
	})
	if len(v.differing()) == 0 {
		return Pattern{}
	}
	for _, p := range patterns {
		if text := p.find(v); text != "" {
			return Pattern{p.id, text, p.fix, p.lesson}
		}
	}
	return Pattern{}
}

func (v Value) differing() []ValueRun {
	return slices.DeleteFunc(slices.Clone(v.Runs), func(r ValueRun) bool { return r.Outcome != Differs })
}

// even returns the curves whose frames are all of one length, slowest first.
func (v Value) even() (curves []*curve) {
	for _, run := range v.Runs {
		if run.curve.rate() != play.Uneven {
			curves = append(curves, run.curve)
		}
	}
	return curves
}

// near allows for a measure that walls and the end of the run cut short.
func near(measured, predicted float64) bool { return math.Abs(measured/predicted-1) <= 0.15 }

// relativeRate returns how many of a curve's frames there are to one at 60 fps.
func (c *curve) relativeRate() float64 { return float64(c.rate()) / float64(play.Base) }

// speed returns how fast a value moves while it does, or NaN if it only jumps.
func (c *curve) speed() float64 {
	const (
		rest     = 110 * time.Millisecond // longer than any frame or usual step
		teleport = 10                     // times the median speed
		fewest   = 4
	)
	type move struct{ distance, seconds float64 }
	var moves []move
	var speeds []float64
	for i, from := 1, 0; i < len(c.samples); i++ {
		distance := math.Abs(c.samples[i].Value - c.samples[from].Value)
		took := c.time(c.samples[i].Frame) - c.time(c.samples[from].Frame)
		if distance <= c.noise() || took == 0 {
			continue
		}
		if from = i; took < rest {
			moves, speeds = append(moves, move{distance, took.Seconds()}), append(speeds, distance/took.Seconds())
		}
	}
	if len(moves) < fewest {
		return math.NaN()
	}
	slices.Sort(speeds)
	var sum move
	for _, m := range moves {
		if m.distance/m.seconds <= teleport*speeds[len(speeds)/2] {
			sum = move{sum.distance + m.distance, sum.seconds + m.seconds}
		}
	}
	return sum.distance / sum.seconds
}

// findSpeed needs a rate above 60 fps, since a clamp also halves the speed at 30.
func findSpeed(v Value) string {
	even, usual := v.even(), v.base.speed()
	fast := slices.IndexFunc(even, func(c *curve) bool { return c.relativeRate() >= 1.2 })
	if fast < 0 || slices.ContainsFunc(even, func(c *curve) bool { return !near(c.speed()/usual, c.relativeRate()) }) {
		return ""
	}
	return fmt.Sprintf("%s moves %.1f times as fast %s as at 60.", v.Name, even[fast].speed()/usual, at(even[fast].rate()))
}

// findSlowdown needs a rate above 60 fps too, at which the speed is as usual.
func findSlowdown(v Value) string {
	const slow = 0.92 // a variable step alone changes a jump's mean speed by up to 5%
	even, usual := v.even(), v.base.speed()
	fast := slices.DeleteFunc(slices.Clone(even), func(c *curve) bool { return c.rate() < play.Base })
	if len(fast) == 0 || slices.ContainsFunc(fast, func(c *curve) bool { return !(math.Abs(c.speed()/usual-1) < 1-slow) }) {
		return ""
	}
	for _, run := range v.differing() {
		c := run.curve
		if share := c.speed() / usual; share < slow && c.rate() == play.Uneven {
			return fmt.Sprintf("The game slows down in long frames: on uneven ones, %s moves at %.0f%% of its speed.", v.Name, 100*share)
		} else if share < slow && c.rate() < play.Base {
			return fmt.Sprintf("The game slows down below 60 fps: %s, %s moves at %.0f%% of its speed.", at(c.rate()), v.Name, 100*share)
		}
	}
	return ""
}

// findLostPress looks for a press that moves the value at 60 fps, and leaves it
// at rest until the next input in a faster run that had agreed until then.
func findLostPress(v Value) string {
	const answerWithin = 2 // checkpoints
	script := v.base.run.Script
	for k := script.WarmUp; k+answerWithin < len(script.Checkpoints); k++ {
		movesBy := func(c *curve, checkpoint int) bool {
			return c.reach(c.checkpoints[k], c.frameOf(k), c.frameOf(checkpoint)) > v.base.noise()
		}
		next := k + answerWithin
		if !presses(script.Checkpoints[k]) || !movesBy(v.base, next) {
			continue
		}
		for next < len(script.Checkpoints)-1 && !presses(script.Checkpoints[next]) {
			next++
		}
		var lost []play.Rate
		for _, run := range v.differing() {
			c := run.curve
			_, present := c.checkpoints[k]
			if present && !movesBy(c, next) && run.differsAt > c.time(c.frameOf(k)) && (c.rate() > play.Base || c.rate() == play.Uneven) {
				lost = append(lost, c.rate())
			}
		}
		if len(lost) > 0 {
			return fmt.Sprintf("The press at %s is lost %s: %s does not move, as it does at 60 fps.", phrase.Time(play.CheckpointTime(k)), at(lost...), v.Name)
		}
	}
	return ""
}

func presses(c play.Checkpoint) bool {
	return slices.ContainsFunc(c.Input, func(in play.Input) bool { return in.Down })
}

// findProportion looks for a range that is in proportion to the frame's length.
func findProportion(v Value) string {
	even := v.even()
	if len(even) < 2 || slices.ContainsFunc(even, func(c *curve) bool { return !near(c.span()/v.base.span(), 1/c.relativeRate()) }) {
		return ""
	}
	return fmt.Sprintf("How far %s goes is in proportion to the frame's length: %.2g times as far %s as at 60.", v.Name, even[0].span()/v.base.span(), at(even[0].rate()))
}

// findDraws looks for a sixth of a second, before the value differs, in which
// every run drew a random number or more for each frame that it had beyond 60 fps,
// or as many fewer. A count that is merely another shows only that the runs have parted.
func findDraws(v Value) string {
	draws := func(c *curve, k int) int64 { return c.run.Draws[k] - c.run.Draws[k-1] }
	extraFrames := func(c *curve, k int) int64 {
		return int64(c.frameOf(k) - c.frameOf(k-1) - v.base.frameOf(k) + v.base.frameOf(k-1))
	}
	for k := 1; k < len(v.base.run.Draws); k++ {
		usual := draws(v.base, k)
		followsFrames := func(c *curve) bool { return extraFrames(c, k) == 0 || (draws(c, k)-usual)/extraFrames(c, k) >= 1 }
		if slices.ContainsFunc(v.even(), func(c *curve) bool { return !followsFrames(c) }) {
			continue
		}
		for _, run := range v.differing() {
			if c := run.curve; c.time(c.frameOf(k)) <= run.differsAt && extraFrames(c, k) != 0 && followsFrames(c) && v.dependsOnLuck(run.differsAt) {
				return fmt.Sprintf("Random numbers are drawn in each frame, before %s differs: %d %s and %d at 60, in the sixth of a second from %s.",
					v.Name, draws(c, k), at(c.rate()), usual, phrase.Time(play.CheckpointTime(k-1)))
			}
		}
	}
	return ""
}

// dependsOnLuck reports whether another seed has changed the value by a time, or may have.
func (v Value) dependsOnLuck(by time.Duration) bool {
	return v.reseeded == nil || !agreeThrough(v.base, v.reseeded, v.base.noise(), by)
}

// findDrift looks for an extreme that drifts, or else for a value that does so
// at most of the checkpoints at which the slowest run is visibly out.
func findDrift(v Value) string {
	const visible = 0.01 // of the range
	even := v.even()
	if len(even) < 2 {
		return ""
	}
	first, last := even[0], even[len(even)-1]
	words := func(what string, of func(*curve) float64) string {
		return fmt.Sprintf("%s drifts with the rate, from %s %s to %s %s.", what, v.Format(of(first)), at(first.rate()), v.Format(of(last)), at(last.rate()))
	}
	if most := func(c *curve) float64 { return c.most.value }; v.drifts(most) {
		return words("The greatest "+v.Name, most)
	}
	if least := func(c *curve) float64 { return c.least.value }; v.drifts(least) {
		return words("The least "+v.Name, least)
	}
	var drifting []string
	out := 0
	for k := v.base.run.Script.WarmUp; k < len(v.base.run.Script.Checkpoints); k++ {
		then := func(c *curve) float64 { return c.checkpoints[k] }
		if math.Abs(then(first)-then(v.base)) > visible*v.base.span() {
			if out++; v.drifts(then) {
				drifting = append(drifting, words(fmt.Sprintf("At %s, %s", phrase.Time(play.CheckpointTime(k)), v.Name), then))
			}
		}
	}
	if len(drifting) < 2 || 2*len(drifting) <= out {
		return ""
	}
	return drifting[len(drifting)/2]
}

// drifts reports whether a figure lies on a line against the frame's length, as
// the error of Euler's method does, and the lag of a constant lerp.
func (v Value) drifts(of func(*curve) float64) bool {
	const (
		straight = 1.5  // the steepest slope, over the gentlest
		slight   = 0.25 // of the range
	)
	var slopes []float64
	for _, c := range v.even() {
		shift := of(c) - of(v.base)
		if !(math.Abs(shift) > v.base.noise() && math.Abs(shift) < slight*v.base.span()) {
			return false
		}
		slopes = append(slopes, shift/(1/c.relativeRate()-1))
	}
	ratio := slices.Max(slopes) / slices.Min(slopes)
	return ratio > 1/straight && ratio < straight
}

// Format gives one of the value's figures to about a thousandth of its range.
func (v Value) Format(figure float64) string {
	const huge = 1e9
	if math.Abs(figure) >= huge {
		return fmt.Sprintf("%.4g", figure)
	}
	low, high := v.base.least.value, v.base.most.value
	if !v.base.moves() { // it may differ all the same
		for _, run := range v.Runs {
			low, high = min(low, run.curve.least.value), max(high, run.curve.most.value)
		}
	}
	decimals := 1.0
	if high-low > v.base.noise() {
		decimals = max(0, 2-math.Floor(math.Log10((high-low)/2)))
	}
	scale := math.Pow(10, decimals)
	return fmt.Sprintf("%.*f", int(decimals), math.Round(figure*scale)/scale+0) // adding 0 turns -0 into 0
}
