package loop_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
)

// BenchmarkPacing holds 144 Hz on the real clock, by plain sleep and by the pacer.
func BenchmarkPacing(b *testing.B) {
	period := loop.Hz(144)
	start := time.Now()
	now := func() time.Duration { return time.Since(start) }

	// pace reports how far from a period the frames were, and the time not slept.
	pace := func(b *testing.B, wait func(sleep func(time.Duration))) {
		var slept time.Duration
		sleep := func(d time.Duration) {
			if before := now(); d > 0 {
				time.Sleep(d)
				slept += now() - before
			}
		}
		var errors []time.Duration
		for last := now(); b.Loop(); {
			wait(sleep)
			frame := now()
			errors, last = append(errors, (frame-last-period).Abs()), frame
		}
		slices.Sort(errors)
		b.ReportMetric(errors[len(errors)/2].Seconds()*1e6, "median-error-us")
		b.ReportMetric(100*(1-slept.Seconds()/b.Elapsed().Seconds()), "spin-%")
	}

	b.Run("sleep", func(b *testing.B) {
		deadline := now()
		pace(b, func(sleep func(time.Duration)) {
			deadline += period
			sleep(deadline - now())
		})
	})
	b.Run("pacer", func(b *testing.B) {
		var pacer loop.Pacer
		pace(b, func(sleep func(time.Duration)) {
			for due := pacer.Next(now(), period); now() < due; {
				sleep(loop.SafeSleep(due - now()))
			}
		})
	})
}
