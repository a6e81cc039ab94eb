package capture

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
)

// The checks here catch numbers that read well, but are not each frame's time.

// checkScale catches times in another unit, in a file that does not name one.
func (c *collector) checkScale(frames []time.Duration) error {
	sample := slices.Sorted(slices.Values(frames[:min(len(frames), 1001)]))
	const fix = `name the unit in the header, as in "frametime (s)", "(ms)" or "(us)"`
	switch typical := sample[len(sample)/2]; {
	case typical > 0 && typical < 100*time.Microsecond:
		return fmt.Errorf("the unit is ambiguous: a typical value is %g, which looks like seconds, not milliseconds; %s", float64(typical)/1e6, fix)
	case typical >= 2*time.Second:
		c.warnf("the values were read as milliseconds, which makes a typical frame %v; if that is wrong, %s", typical, fix)
	}
	return nil
}

// checkTimestamps doubts a column that only rises, or is named as a clock. A few
// frames may rise by chance, so a column that is named as frame times needs eight.
func (c *collector) checkTimestamps(name string, frames []time.Duration) {
	_, stamped := timestampKey(key(name))
	switch {
	case rises(frames) && (len(frames) >= 8 || !isFrameTimeKey(key(name))):
		c.warnf("each value is larger than the last; they were read as frame times, which is wrong if they are timestamps")
	case stamped && strings.Contains(key(name), "stamp"):
		c.warnf("the column %s was read as frame times, which is wrong if it holds timestamps", quote(name))
	}
}

func rises(frames []time.Duration) bool {
	n := len(frames)
	return n >= 2 && slices.IsSorted(frames) && frames[0] < frames[1] && frames[n-2] < frames[n-1]
}

// checkZeros finds generated frames that have no type. A tool that times presents
// sees no two at once, so its zeros are skipped. A game's own timer may be coarse.
func (c *collector) checkZeros() {
	zeros := 0
	for _, s := range c.streams {
		if count := countZeros(s.Frames); count >= 2 && count < len(s.Frames) {
			if zeros += count; timesPresents(c.format) {
				s.Frames = slices.DeleteFunc(s.Frames, func(frame time.Duration) bool { return frame == 0 })
			}
		}
	}
	if zeros > 0 && timesPresents(c.format) {
		c.warnf("skipped %d frames of 0 ms as generated frames, for which the game's loop did not run", zeros)
	} else if zeros > c.frames/4 && c.format != formatStepscope {
		c.warnf("%d frames of 0 ms were kept; remove them if they are generated frames, for which the game's loop did not run", zeros)
	}
}

// checkPairs finds generated frames that are presented right after the game's
// own, as FSR does: every other frame is a small fraction of both its neighbours.
func (c *collector) checkPairs() {
	const (
		leastPairs = 10 // fewer could be hitches
		fraction   = 5  // poor pacing alternates too, but by less than this
	)
	for _, s := range c.streams {
		pairs := 0
		for i := 1; i+1 < len(s.Frames); i++ {
			if s.Frames[i] > 0 && s.Frames[i] < min(s.Frames[i-1], s.Frames[i+1])/fraction {
				pairs++
			}
		}
		if pairs >= leastPairs && pairs > len(s.Frames)/3 && c.format != formatStepscope {
			c.warnf("every other frame looks generated: %d of %d come right after the one before, as with FSR or DLSS frame generation. "+
				"The game's loop did not run for those, so its hitches and percentiles are wrong; record with frame generation off", pairs, len(s.Frames))
			return
		}
	}
}

func countZeros(frames []time.Duration) (zeros int) {
	for _, frame := range frames {
		if frame == 0 {
			zeros++
		}
	}
	return zeros
}

// checkSampling warns of frames that fill too little of the time between their first
// and last rows, as in a log of one sample a second. The first column of times decides.
func (c *collector) checkSampling(frames []time.Duration, names, first, last []string) {
	sum, ends := total(frames), frames[0]+2*frames[len(frames)-1] // the first and last rows may not count
	for i, name := range names {
		column, slack, fix := key(name), sum/2, "record every frame"
		mangoHud := c.format == formatMangoHud && column == "elapsed" && countDigits(cell(last, i)) > 7
		if mangoHud { // whose interval may be near the frame time, and miss or repeat only some frames
			column, slack, fix = "elapsedns", sum/20+ends, "record with log_interval=0"
		}
		span, tick, ok := spanOf(column, cell(first, i), cell(last, i), sum-ends)
		if ok && (span-tick-sum > slack || mangoHud && sum-span > slack) {
			c.warnf("the frame times add up to %v but the column %s spans %v: the log was sampled at an interval or has lost rows, "+
				"so hitches may be missing; %s", sum.Round(time.Millisecond), quote(cell(names, i)), span.Round(time.Millisecond), fix)
		}
		if ok {
			return
		}
	}
}

var timeOfDay = regexp.MustCompile(`(?i)(\d+):(\d\d):(\d\d(?:[.,]\d+)?)\s*([ap]m)?`)

// spanOf gives the time between two cells of a column, and the column's resolution.
// A column that names no unit has the smallest that leaves room for the frames.
func spanOf(key, first, last string, frames time.Duration) (span, tick time.Duration, ok bool) {
	if from, to := timeOfDay.FindStringSubmatch(first), timeOfDay.FindStringSubmatch(last); from != nil && to != nil {
		seconds, day := 0.0, 24.0*3600 // dates are left out, since 03-02 may be in either month
		if from[4] != "" {
			day /= 2
		}
		for i := 1; i <= 3; i++ {
			a, _ := parseNumber(from[i])
			b, _ := parseNumber(to[i])
			seconds = 60*seconds + b.value - a.value
		}
		return number{value: math.Remainder(seconds, day)}.duration(time.Second).Abs(), time.Second, true
	}
	unit, named := timestampKey(key)
	from, fromOK := parseNumber(first)
	to, toOK := parseNumber(last)
	difference := number{value: math.Abs(to.value - from.value)}
	if !named || !fromOK || !toOK || math.IsNaN(difference.value) {
		return 0, 0, false
	}
	for _, guess := range []time.Duration{1, 100, time.Microsecond, time.Millisecond, time.Second} {
		u := cmp.Or(to.unit, unit, guess)
		span, tick = difference.duration(u), number{value: math.Pow10(-max(from.decimals, to.decimals))}.duration(u)
		if span+tick >= frames/10*9 {
			break
		}
	}
	return span, tick, true
}
