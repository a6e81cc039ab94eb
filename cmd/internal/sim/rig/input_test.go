package rig

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

// stepLog keeps what the steps saw of the jump key, and the two states to draw
// of something that moves one unit a second.
type stepLog struct {
	presses int
	held    bool
	x       loop.Value[float64]
}

func (*stepLog) Closing()                      {}
func (*stepLog) Started(string, world.Options) {}
func (*stepLog) Framed(history.Record)         {}

func (l *stepLog) Stepped(steps int, dt time.Duration, in world.Input) {
	l.presses, l.held = l.presses+in[world.Jump].Pressed, in[world.Jump].Held
	for range steps {
		l.x.Set(l.x.Current + dt.Seconds())
	}
}

func TestPressesMadeWhilePausedOrBeforeARestartReachNoStep(t *testing.T) {
	for _, latch := range []bool{true, false} {
		for _, paused := range []bool{true, false} {
			s := plain()
			s.Latch = latch
			r, log := virtualRig(t, s, Plan{Duration: week}), &stepLog{}
			r.Watch(log)
			r.SetPaused(paused)
			for range 3 {
				r.SetKey(world.Jump, false)
				r.SetKey(world.Jump, true)
				if paused {
					advance(t, r, 1)
				}
			}
			if r.SetPaused(false); !paused {
				r.Restart(Built{})
			}
			advance(t, r, 3)
			if got := r.Presses(); log.presses != 0 || !log.held || got.Made != got.Lost || got.Seen != 0 {
				t.Errorf("latch %t, paused %t: the steps saw %+v, and the count is %+v", latch, paused, log, got)
			}
		}
	}
}

func TestAPressReachesASingleStep(t *testing.T) {
	r, log := virtualRig(t, plain(), Plan{Duration: week}), &stepLog{}
	r.Watch(log)
	r.SetPaused(true)
	r.SetKey(world.Jump, true)
	advance(t, r, 2)
	r.SingleStep()
	if advance(t, r, 1); log.presses != 1 {
		t.Errorf("the step saw %d presses", log.presses)
	}
}

func TestAChangeOfStepIsNeverDrawnBackwards(t *testing.T) {
	for i, preset := range engine.Presets() {
		for _, interp := range []world.Interp{world.Blend, world.None} {
			s := Defaults()
			s.UsePreset(preset.Name)
			s.FPS, s.Interp = 250, interp
			r, log, drawn := virtualRig(t, s, Plan{Duration: week}), &stepLog{}, 0.0
			r.Watch(log)
			random := rand.New(rand.NewPCG(uint64(i), 16))
			for range 2000 {
				if random.IntN(15) == 0 {
					s.Clock.Step = loop.Hz([]float64{10, 30, 60, 144}[random.IntN(4)])
					if err := r.Apply(s); err != nil {
						t.Fatal(err)
					}
				}
				frame := advance(t, r, 1)
				at := log.x.At(r.View(frame.Alpha).Mix())
				if at < drawn-1e-12 {
					t.Fatalf("%s, drawing %v: frame %d goes back by %.4f s: %+v", preset.Name, interp, frame.Number, drawn-at, frame.Frame)
				}
				drawn = at
			}
		}
	}
}
