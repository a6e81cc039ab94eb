package main

import (
	"fmt"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

// BenchmarkStudyScaling reports how many times longer 2,000,000 frames take than
// 200,000, which should be 12 at most, and the memory that the process has
// needed so far, which should stay under 300 MB.
func BenchmarkStudyScaling(b *testing.B) {
	must := func(b *testing.B, line string, more ...string) (took time.Duration) {
		start := time.Now()
		if got := invoke(b.Context(), line, more...); got.code != 0 {
			b.Fatalf("%s: %s", line, got.stderr)
		}
		return time.Since(start)
	}
	write := func(frames int, costs string) string {
		path := filepath.Join(b.TempDir(), "game.csv")
		must(b, fmt.Sprintf("run --steps %d --jitter 1ms --stall 400ms --stall-every 60s %s --csv", frames, costs), path)
		return path
	}

	for _, source := range []struct{ name, costs, flags string }{
		{"capture", "", "--step-cost 4ms --capture"},
		{"log", "--step-cost 4ms --draw-cost 3ms --spike-every 2s", "--workload"},
	} {
		short, long := write(210_000, source.costs), write(2_100_000, source.costs) // a frame has 1.05 steps
		for _, command := range []string{"compare", "advise"} {
			b.Run(command+"/"+source.name, func(b *testing.B) {
				var small, large time.Duration
				for b.Loop() {
					small += must(b, command+" "+source.flags, short)
					large += must(b, command+" "+source.flags, long)
					runtime.GC()
				}
				var memory runtime.MemStats
				runtime.ReadMemStats(&memory)
				b.ReportMetric(float64(large)/float64(small), "x-time")
				b.ReportMetric(float64(memory.Sys)/1e6, "MB")
			})
		}
	}
}
