package workload

import (
	"math"
	"slices"
	"time"

	"github.com/stepscope/stepscope/loop"
)

const (
	// usualFPS is taken for a game that never waits.
	usualFPS = 60
	// Frames within a fortieth of a period of it are on time.
	onTimeShare = 40
)

// Pacing is what holds a game's frames back when their work is done.
type Pacing struct {
	FPS   float64
	VSync bool // a late frame waits for a whole period

	period time.Duration
	noise  time.Duration // how far the timer moves a frame that waited
}

// pacedAt rounds a rate such as 59.9998 to the one that was meant.
func pacedAt(period time.Duration) Pacing {
	fps := min(max(1/period.Seconds(), 0.01), 100_000)
	if rounded := math.Round(fps*100) / 100; math.Abs(rounded-fps) < fps/10_000 {
		fps = rounded
	}
	return Pacing{FPS: fps, period: loop.Hz(fps)}
}

// periods returns the whole number of periods that a frame lasted, if it did.
func (p Pacing) periods(length time.Duration) (n time.Duration, whole bool) {
	n = max((length+p.period/2)/p.period, 1)
	return n, (length - n*p.period).Abs() <= p.slack(n)
}

// slack allows for the timer's noise, and for a rate that is not known exactly.
func (p Pacing) slack(periods time.Duration) time.Duration { return p.noise + periods*p.period/5000 }

func (p Pacing) onTime(length time.Duration) bool { return length <= p.period+p.period/onTimeShare }

// wokeLate reports whether a frame is long only because its wait ran over. The
// next frame is then short, which it is not after work that ran over. If that
// one is too busy to be short, it shows instead that this one had time to wait.
func (p Pacing) wokeLate(frames []frame, i int) bool {
	if i+1 == len(frames) || frames[i].length >= 2*p.period-p.slack(2) {
		return false
	}
	f, next := frames[i], frames[i+1]
	if !p.onTime(next.length) {
		return f.known+next.other() < p.period
	}
	return p.period-next.length > min((f.length-p.period)/2, p.period/onTimeShare)
}

// findPacing looks for the period at the short end of the frames. The median
// would not do, for a game that misses its period more often than not.
func findPacing(frames []frame) Pacing {
	if len(frames) > 0 && !showsPeriod(frames[0].length) {
		frames = frames[1:]
	}
	if len(frames) == 0 {
		return pacedAt(loop.Hz(usualFPS))
	}
	period, shortest := commonPeriod(len(frames), func(i int) time.Duration { return frames[i].length })
	switch waiting, exact := waitsAt(frames, period); {
	case exact:
		period = shortest
	case !waiting:
		period = min(shortest, period, loop.Hz(usualFPS))
	}

	p := pacedAt(period)
	p.noise = timerNoise(len(frames), func(i int) time.Duration { return frames[i].length }, p.period)
	p.VSync = p.showsVSync(frames)
	return p
}

// showsPeriod reports whether a log's first frame is evidence. A game's is any
// length at all, and often next to 0. A simulated one is exactly the period, and
// may be the only frame that waited.
func showsPeriod(first time.Duration) bool {
	const fastest = 240 // fps; a clock of whole milliseconds makes round rates of 1 to 4 ms
	rate := math.Round(100/first.Seconds()) / 100
	return rate <= fastest && loop.Hz(rate) == first
}

// commonPeriod returns the commonest length among the shortest frames, and the
// shortest of all.
func commonPeriod(count int, frame func(i int) time.Duration) (common, shortest time.Duration) {
	var lengths, floors []time.Duration
	for i := 0; i < count; i += stride(count) {
		// A frame that makes up for late ones proves nothing alone.
		var sum, floor time.Duration
		for n := 1; n <= min(4, i+1); n++ {
			sum += frame(i + 1 - n)
			floor = max(floor, sum/time.Duration(n))
		}
		lengths, floors = append(lengths, frame(i)), append(floors, floor)
	}
	slices.Sort(lengths)
	slices.Sort(floors)
	floor := floors[len(floors)/200]
	common = densest(lengths, floor+floor/onTimeShare)

	// A timer of whole milliseconds reads 16, 17, 17, and only their mean is the period.
	if common%time.Millisecond == 0 && common > 0 {
		from, _ := slices.BinarySearch(lengths, common-time.Millisecond)
		to, _ := slices.BinarySearch(lengths, common+time.Millisecond+1)
		if near := lengths[from:to]; !slices.ContainsFunc(near, func(d time.Duration) bool { return d%time.Millisecond != 0 }) {
			common = mean(near)
		}
	}
	return common, floors[0]
}

func mean(values []time.Duration) time.Duration {
	var sum float64
	for _, value := range values {
		sum += float64(value)
	}
	return time.Duration(sum / float64(len(values)))
}

// densest returns the middle of the fullest narrow band of sorted lengths that
// starts at or below a limit.
func densest(sorted []time.Duration, limit time.Duration) time.Duration {
	var best []time.Duration
	end := 0
	for start, length := range sorted {
		if length > limit {
			break
		}
		for end < len(sorted) && sorted[end] <= length+length/onTimeShare {
			end++
		}
		if end-start > len(best) {
			best = sorted[start:end]
		}
	}
	return best[len(best)/2]
}

// timerNoise judges by the frames that fall short of a period, since no work
// makes a frame shorter.
func timerNoise(count int, frame func(i int) time.Duration, period time.Duration) time.Duration {
	var shortfalls []time.Duration
	for i := 0; i < count; i += stride(count) {
		if short := period - frame(i); short >= 0 {
			shortfalls = append(shortfalls, short)
		}
	}
	if len(shortfalls) == 0 {
		return 0
	}
	slices.Sort(shortfalls)
	return min(shortfalls[len(shortfalls)*9/10]*3/2, period/8)
}

// waitsAt reports whether the frames of some length are waiting, rather than
// working for just that long. A wait takes up the changes in the steps' cost.
// Exact frames are simulated ones, which have no changes to tell by.
func waitsAt(frames []frame, length time.Duration) (waiting, exact bool) {
	near := func(f frame) bool { return (f.length - length).Abs() <= length/onTimeShare }
	var lengthChanges, otherChanges time.Duration
	var count, equal int
	for i, f := range frames {
		if !near(f) {
			continue
		}
		if count++; f.length == length {
			equal++
		}
		if i > 0 && near(frames[i-1]) {
			lengthChanges += (f.length - frames[i-1].length).Abs()
			otherChanges += (f.other() - frames[i-1].other()).Abs()
		}
	}
	return otherChanges >= lengthChanges/2, equal == count
}

// showsVSync reports whether the frames that were late waited for a
// display: they last whole periods, too often for chance, whatever their steps cost.
func (p Pacing) showsVSync(frames []frame) bool {
	const (
		wholeShare = 0.85 // of the late frames under vsync, given the timer's noise
		leastOdds  = 300  // to 1, against chance
	)
	var late, whole, changes, followed int
	var logOdds float64
	wasLate := false
	for i, f := range frames {
		if p.onTime(f.length-p.noise) || p.wokeLate(frames, i) {
			wasLate = false
			continue
		}
		late++
		n, isWhole := p.periods(f.length)
		chance := min(2*float64(p.slack(n))/float64(p.period), wholeShare)
		odds := (1 - wholeShare) / (1 - chance)
		if isWhole {
			whole, odds = whole+1, wholeShare/chance
		}
		change := (f.known - frames[max(i-1, 0)].known).Abs()
		if !wasLate || change > 0 { // the same work twice is no more proof than once
			logOdds += math.Log(odds)
		}
		if wasLate && change > 0 {
			changes++
			if (f.other() - frames[i-1].other()).Abs() < min(change, p.period)/64 {
				followed++
			}
		}
		wasLate = true
	}
	// Steps that cost whole periods make such frames too, but then the rest of a frame stays as it was.
	followsSteps := 3*followed > 2*changes
	return 2*whole > late && logOdds > math.Log(leastOdds) && !followsSteps
}
