package study

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/loop/history"
)

func TestPercentilesAreExactAndThenNearlySo(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for _, n := range []int{0, 1, 7, 500, exactFrames + 500} {
		var times FrameTimes
		frames := make([]time.Duration, n)
		for i := range frames {
			frames[i] = []time.Duration{0, math.MaxInt64, 16e6 + time.Duration(r.IntN(1e3))*1e3}[min(r.IntN(10), 2)]
			times.Add(frames[i])
		}
		slices.Sort(frames)
		for _, percent := range []float64{1, 50, 75, 100} {
			exact, got := history.Percentile(frames, percent), times.Percentile(percent)
			if n <= exactFrames && got != exact || got < exact || got-exact > exact/1000 {
				t.Errorf("percentile %v of %d frames is %v, want %v", percent, n, got, exact)
			}
		}
	}
}

func TestAWatchedLoopRecoversAsTheSameLoopSimulatedDoes(t *testing.T) {
	for _, cost := range []time.Duration{0, 4 * time.Millisecond, 12 * time.Millisecond} {
		s := rig.Defaults()
		s.Load = rig.Load{StepCost: cost, Stall: 200 * time.Millisecond}
		r, err := rig.NewVirtual(s, rig.Plan{})
		if err != nil {
			t.Fatal(err)
		}
		var m Meter
		simulated := Run(t.Context(), r, func(f history.Record) { m.Add(&f) })
		want, got := *simulated.RecoveryMs, *m.Result(simulated.Sums, findings.Loop{}).RecoveryMs
		if want == 0 || got > want || got < 0.75*want {
			t.Errorf("with steps of %v: %v ms, want about %v", cost, got, want)
		}
	}
}

// BenchmarkRun gives the price of a whole result, beside that of the sums alone.
func BenchmarkRun(b *testing.B) {
	for name, run := range map[string]func(*rig.Rig){
		"sums":  func(r *rig.Rig) { r.Run(b.Context(), func(history.Record) {}) },
		"whole": func(r *rig.Rig) { Run(b.Context(), r, func(history.Record) {}) },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				r, err := rig.NewVirtual(rig.Defaults(), rig.Plan{Duration: 24 * time.Hour})
				if err != nil {
					b.Fatal(err)
				}
				run(r)
			}
		})
	}
}
