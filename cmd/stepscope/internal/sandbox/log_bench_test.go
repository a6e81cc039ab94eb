package sandbox

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
)

// BenchmarkOpenLog reads a log as the window does, and gives the time and the
// memory that stays in use for each frame. The graphs' summaries come on top.
func BenchmarkOpenLog(b *testing.B) {
	const frames = 500_000
	s := rig.Defaults()
	s.Load = rig.Load{StepCost: 3 * ms, Jitter: 2 * ms, Stall: 300 * ms, StallEvery: time.Minute}
	path := filepath.Join(b.TempDir(), "long.csv")
	file, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	r, err := rig.NewVirtual(s, rig.Plan{Duration: 24 * time.Hour})
	if err != nil {
		b.Fatal(err)
	}
	out := history.NewCSV(file)
	for i := 0; i < frames && r.Wait(); i++ {
		_ = out.Write(r.Frame()) // Flush reports it
	}
	if err := errors.Join(out.Flush(), file.Close()); err != nil {
		b.Fatal(err)
	}

	var open opening
	for b.Loop() {
		if open, err = read(path); err != nil {
			b.Fatal(err)
		}
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	runtime.KeepAlive(open)
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*frames), "ns/frame")
	b.ReportMetric(float64(memory.HeapAlloc)/frames, "B/frame")
}
