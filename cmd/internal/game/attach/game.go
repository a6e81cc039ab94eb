package attach

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/source/ledger"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// Game is what a game has said of itself over one connection.
type Game struct {
	Name   string      // printable, and short
	Config loop.Config // as confirmed. A guard that it lacks is off, and Speed is the last that was not 0
	Own    loop.Config // as it first told them, before any edit
	Paused bool
	Frames int64
	Lost   int64 // frames that it did not send, because the scope was not reading

	has         [len(keys)]bool
	time        time.Duration // the sum of its frames
	accumulator time.Duration
	edited      bool
}

// Has reports whether the game has a setting.
func (g *Game) Has(key Key) bool { return g.has[key] }

// Settings lists the game's settings as people read them: "step 16.7 ms, max-steps 8".
func (g *Game) Settings() string {
	var parts []string
	for _, key := range Keys() {
		if g.has[key] {
			parts = append(parts, key.String()+" "+key.describe(g.value(key)))
		}
	}
	return strings.Join(parts, ", ")
}

func (g *Game) value(key Key) float64 {
	if key == Speed && g.Paused {
		return 0
	}
	return keys[key].get(g.Config)
}

func (g *Game) confirm(key Key, value float64) {
	g.edited = g.edited || value != g.value(key)
	first := !g.has[key]
	g.has[key] = true
	if key == Speed {
		if g.Paused = value == 0; g.Paused {
			return
		}
	}
	keys[key].set(&g.Config, value)
	if first {
		keys[key].set(&g.Own, value)
	}
}

func (g *Game) lose(frames int64) {
	g.Lost += min(frames, math.MaxInt64-g.Lost)
	g.accumulator = 0
}

// record does a frame's books. Whatever time came in, and is neither simulated
// nor in the accumulator, was dropped.
func (g *Game) record(f frame) (history.Record, error) {
	step := g.Config.Step
	switch {
	case !g.has[Step]:
		return history.Record{}, errors.New(`it sent a frame before "has step"; pass the step to the probe's tune call`)
	case time.Duration(f.steps) > week/step:
		return history.Record{}, fmt.Errorf("it sent a frame of %d steps of %s; want a week's at most", f.steps, phrase.Time(step))
	}
	r := history.Record{
		Frame:    loop.Frame{Real: f.real, Steps: f.steps, Step: step, Accumulator: f.accumulator},
		Config:   g.Config,
		StepCost: f.stepCost,
		Edited:   g.edited && g.Frames > 0,
	}
	scaled := time.Duration(math.Round(float64(f.real) * g.value(Speed)))
	if g.Paused {
		r.Adjusted.Pause = f.real
	} else {
		r.Adjusted.Speed = f.real - scaled
	}
	dropped := scaled - r.Simulated() - (f.accumulator - g.accumulator)
	if dropped < ledger.Rounding {
		dropped = 0
	}
	ledger.Explain(&r, g.accumulator, dropped)

	g.Frames++
	g.time += f.real
	g.accumulator, g.edited = f.accumulator, false
	return r, nil
}

// Measure returns the result of a game's frames. Their sums do not give the
// accumulator once frames have been lost, or the game has connected again.
func Measure(frames *history.History) rig.Result {
	result := rig.Measure(frames)
	if n := frames.Len(); n > 0 {
		result.AccumulatorMs = rig.Ms(frames.At(n - 1).Accumulator)
	}
	return result
}
