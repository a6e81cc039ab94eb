package workload

import (
	"math"
	"slices"
	"time"

	"github.com/stepscope/stepscope/loop"
)

const (
	usualFPS = 60

	// Frames within a fortieth of a period of it are on time.
	onTimeShare = 40
	// No more frames than this are needed to find a period.
	sampleFrames = 50_000
)

// Pacing is what holds a game's frames back when their work is done.
type Pacing struct {
	FPS   float64
	VSync bool // a late frame waits for a whole period

	tolerance time.Duration // how far timing noise moves a frame that is on time
}

func (p Pacing) period() time.Duration { return loop.Hz(p.FPS) }

// periods returns the whole number of periods that a frame lasted, if it did.
func (p Pacing) periods(length time.Duration) (n time.Duration, whole bool) {
	period := p.period()
	n = max((length+period/2)/period, 1)
	return n, (length - n*period).Abs() <= p.tolerance
}

func (p Pacing) onTime(length time.Duration) bool { return length <= p.period()+p.tolerance }

func pacedAt(period, tolerance time.Duration) Pacing {
	fps := min(max(1/period.Seconds(), 0.01), 100_000)
	if rounded := math.Round(fps*100) / 100; math.Abs(rounded-fps) < fps/10_000 {
		fps = rounded
	}
	return Pacing{FPS: fps, tolerance: tolerance}
}

// findPacing looks for the period at the short end of the frames. The median
// would not do, for a game that misses its period more often than not.
func findPacing(frames []frame) Pacing {
	if len(frames) == 0 {
		return Pacing{FPS: usualFPS}
	}
	period := commonPeriod(len(frames), func(i int) time.Duration { return frames[i].length })
	p := pacedAt(period, period/onTimeShare)

	for n := time.Duration(1); n <= 4; n++ {
		if display := pacedAt(period/n, p.tolerance); display.explains(frames, p) {
			display.VSync = true
			return display
		}
	}
	return p
}

func commonPeriod(count int, frame func(i int) time.Duration) time.Duration {
	var lengths, floors []time.Duration
	for i := 0; i < count; i += count/sampleFrames + 1 {
		// A frame that starts late is short by as much, and proves nothing alone.
		length, before := frame(i), frame(max(i-1, 0))
		lengths, floors = append(lengths, length), append(floors, max(length, (before+length)/2))
	}
	slices.Sort(lengths)
	slices.Sort(floors)
	floor := floors[len(floors)/200]
	return densest(lengths, floor+floor/onTimeShare)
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

func (p Pacing) explains(frames []frame, limiter Pacing) bool {
	var late, whole, exact, changes int
	for i, f := range frames {
		if limiter.onTime(f.length) {
			continue
		}
		late++
		if _, ok := p.periods(f.length); ok && f.other() > 0 {
			whole++
		}
		if i > 0 && f.stepCost != frames[i-1].stepCost {
			changes++
			if f.other() == frames[i-1].other() {
				exact++
			}
		}
	}
	return whole*4 > late*3 && exact*2 <= changes
}
