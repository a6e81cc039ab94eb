package swarm

import (
	"fmt"
	"testing"
	"time"

	"github.com/stepscope/stepscope/world/internal/stage"
)

func BenchmarkStep(b *testing.B) {
	for _, bodies := range []int{2000, 10_000, 100_000, 1_000_000} {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("bodies=%d/workers=%d", bodies, workers), func(b *testing.B) {
				s := running(b, bodies, workers, 60)
				best := time.Hour
				for b.Loop() {
					start := time.Now()
					s.Step(tick, stage.Input{})
					best = min(best, time.Since(start))
				}
				b.ReportMetric(float64(best)/float64(bodies), "best-ns/body")
			})
		}
	}
}

func BenchmarkBuildTheLargest(b *testing.B) {
	for b.Loop() {
		build(2_000_000, 1, 1).Close()
	}
}

func BenchmarkHash(b *testing.B) {
	s := running(b, 1_000_000, 1, 0)
	for b.Loop() {
		hash(s)
	}
}
