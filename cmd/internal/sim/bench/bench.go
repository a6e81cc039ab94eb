// Package bench times a world's steps on the real clock.
package bench

import (
	"context"
	"runtime"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/world"
)

// Swarm is the scene whose cost follows its body count.
const Swarm = "swarm"

// WarmUp is how many steps run before the timed ones, so that collisions have
// reached their steady rate.
const WarmUp = 60

// Workload is what to time.
type Workload struct {
	Scene   string
	Options world.Options
	Step    time.Duration
	Steps   int64 // to time, or 0 for about a second's work
}

// Result is what was measured. The fields about bodies are the swarm's alone.
type Result struct {
	Steps             int64   `json:"steps"`
	MsPerStep         float64 `json:"ms_per_step"`
	BudgetShare       float64 `json:"budget_share"` // the step's cost over its length
	CollisionsPerStep float64 `json:"collisions_per_step"`
	BytesPerBody      float64 `json:"bytes_per_body,omitempty"`
	RealTimeBodies    int     `json:"real_time_bodies,omitempty"`
	Hash              string  `json:"hash"`
}

// Progress is told how much of some work is done. A total of 0 is unknown.
type Progress func(done, total int64)

// Measure builds the workload's world, warms it up and times it.
func Measure(ctx context.Context, load Workload, progress Progress) (Result, error) {
	return measure(ctx, load, WarmUp, progress)
}

func measure(ctx context.Context, load Workload, warmUp int64, progress Progress) (Result, error) {
	heapBefore := liveHeap()
	w, err := world.New(load.Scene, load.Options)
	if err != nil {
		return Result{}, err
	}
	defer w.Close()
	result := Result{Steps: load.steps()}
	if load.Scene == Swarm && load.Options.Bodies > 0 {
		result.BytesPerBody = (liveHeap() - heapBefore) / float64(load.Options.Bodies)
	}

	for i := range warmUp {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		w.Step(load.Step, world.Input{})
		progress(i+1, warmUp+result.Steps)
	}
	var collisions float64
	step := func() {
		if w.Step(load.Step, world.Input{}); load.Scene == Swarm {
			collisions += reading(w, "collisions")
		}
	}
	median, err := newStopwatch(runtime.GOOS).timeLaps(ctx, result.Steps, step,
		func(done, total int64) { progress(warmUp+done, warmUp+total) })
	if err != nil {
		return Result{}, err
	}
	result.MsPerStep = median / float64(time.Millisecond)
	result.BudgetShare = median / float64(load.Step)
	result.CollisionsPerStep = collisions / float64(result.Steps)
	result.Hash = rig.FormatHash(w.Hash())
	return result, nil
}

// steps does not look at the clock, so that the hash is the same on every machine.
func (load Workload) steps() int64 {
	if load.Steps > 0 {
		return load.Steps
	}
	const bodySteps = 60_000_000
	return int64(min(max(bodySteps/max(load.Options.Bodies, 1), 60), 6000))
}

func reading(w *world.World, name string) float64 {
	for _, r := range w.Readings() {
		if r.Name == name {
			return r.Value
		}
	}
	return 0
}

func liveHeap() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
