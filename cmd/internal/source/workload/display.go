package workload

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/loop"
)

var commonRates = []float64{360, 240, 165, 144, 120, 90, 75, usualFPS}

// DisplayRate returns the refresh rate that frame times show, if most of them
// last whole periods of one. Otherwise it returns the highest common rate that
// their median keeps up with, and at least 60.
func DisplayRate(frames []time.Duration) (fps float64, shown bool) {
	period, _ := commonPeriod(len(frames), func(i int) time.Duration { return frames[i] })
	if fps = pacedAt(period).FPS; period > 0 && displayAt(fps).fitsMost(frames) {
		return fps, true
	}
	usual := median(slices.Clone(frames))
	for _, fps = range commonRates {
		if displayAt(fps).onTime(usual) {
			break
		}
	}
	return fps, false
}

// SnapToDisplay takes the timer's noise out of frames that were shown at a
// refresh rate, so that a frame of 16.7 ms is not rounded up to two periods. It
// returns any other frames as they are.
func SnapToDisplay(frames []time.Duration, fps float64) []time.Duration {
	display := displayAt(fps)
	if !display.fitsMost(frames) {
		return frames
	}
	snapped := slices.Clone(frames)
	for i, frame := range frames {
		if n, whole := display.periods(frame); whole {
			snapped[i] = n * display.period
		}
	}
	return snapped
}

func displayAt(fps float64) Pacing {
	period := loop.Hz(fps)
	return Pacing{FPS: fps, VSync: true, period: period, noise: period / onTimeShare}
}

func (p Pacing) fitsMost(frames []time.Duration) bool {
	whole := countFunc(frames, func(frame time.Duration) bool {
		_, whole := p.periods(frame)
		return whole
	})
	return 4*whole >= 3*len(frames)
}
