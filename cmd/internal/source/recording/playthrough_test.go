package recording

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

// playthrough is a recorded run, and what was seen of it.
type playthrough struct {
	text   string
	hashes []uint64 // after each step
	final  string
	frames []history.Record
}

// stepLog notes the hash after every step.
type stepLog struct {
	rig    *rig.Rig
	hashes []uint64
}

func (l *stepLog) Stepped(int, time.Duration, world.Input) {
	if w := l.rig.World(); w != nil {
		l.hashes = append(l.hashes, w.Hash())
	}
}
func (*stepLog) Closing()                      {}
func (*stepLog) Started(string, world.Options) {}
func (*stepLog) Framed(history.Record)         {}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func inScene(name string) rig.Settings {
	s := rig.Defaults()
	s.Scene, s.World.Bodies = name, 40
	return s
}

func newRig(t testing.TB, s rig.Settings, source rig.Time) *rig.Rig {
	r := must(rig.New(s, rig.Plan{}, source, 4096))
	t.Cleanup(r.Close)
	return r
}

func edit(r *rig.Rig, change func(*rig.Settings)) {
	s := r.Settings()
	change(&s)
	if !s.SameWorld(r.Settings()) {
		r.StartWorld(must(rig.Build(s.Scene, s.World)))
	}
	must(0, r.Apply(s))
}

func restart(r *rig.Rig) { r.Restart(must(rig.Build(r.Settings().Scene, r.Settings().World))) }

// recordRun calls act before each frame, where the window handles its events.
func recordRun(t testing.TB, s rig.Settings, frames int, act func(r *rig.Rig, frame int)) playthrough {
	r := newRig(t, s, &rig.Virtual{})
	var text bytes.Buffer
	recorder, log := NewRecorder(&text, r), &stepLog{rig: r}
	r.Watch(log)
	for frame := 0; frame < frames && r.Wait(); frame++ {
		act(r, frame)
		r.Frame()
	}
	must(0, recorder.Close())
	return playthrough{text.String(), log.hashes, r.Sums().Hash, r.History.AppendFrom(nil, 0)}
}

func (s playthrough) read() *Recording { return must(Read(strings.NewReader(s.text))) }

func idle(*rig.Rig, int) {}

// runAndJump plays the platformer.
func runAndJump(r *rig.Rig, frame int) {
	r.SetKey(world.Right, frame%90 < 60)
	r.SetKey(world.Jump, frame%25 < 5)
}

// meddler does at random all that a user can do.
func meddler(seed uint64, variable bool) func(*rig.Rig, int) {
	random := rand.New(rand.NewPCG(seed, 0))
	scenes, presets, rules := world.Scenes(), engine.Presets(), engine.OwnRules()
	presets = slices.DeleteFunc(presets, func(p engine.Preset) bool { return p.Name == engine.Variable })
	edits := []func(*rig.Settings){
		func(s *rig.Settings) { s.Clock.Step = loop.Hz(5 + 300*random.Float64()) },
		func(s *rig.Settings) { s.Clock.MaxSteps = random.IntN(5) },
		func(s *rig.Settings) { s.Clock.Overflow = loop.Overflow(random.IntN(2)) },
		func(s *rig.Settings) { s.Clock.Speed = 0.5 + 2*random.Float64() },
		func(s *rig.Settings) { s.Clock.Snap = float64(60 * random.IntN(2)) },
		func(s *rig.Settings) { s.AutoAccum, s.Clock.MaxAccum = !s.AutoAccum, 0 },
		func(s *rig.Settings) { s.Variable = variable && !s.Variable },
		func(s *rig.Settings) { s.Latch = !s.Latch },
		func(s *rig.Settings) { s.Load.Jitter = time.Duration(random.IntN(3e7)) },
		func(s *rig.Settings) { s.Load.StepCost = time.Duration(random.IntN(1e6)) },
		func(s *rig.Settings) { s.FPS = 10 + 200*random.Float64() },
		func(s *rig.Settings) { s.Scene = scenes[random.IntN(len(scenes))].Name },
		func(s *rig.Settings) { s.Scene, s.World.Seed = "platformer", random.Uint64() },
		func(s *rig.Settings) { s.World.Bodies = random.IntN(60) },
		func(s *rig.Settings) { s.UsePreset(presets[random.IntN(len(presets))].Name) },
		func(s *rig.Settings) { s.UsePreset(rules[random.IntN(len(rules))]) },
	}
	return func(r *rig.Rig, _ int) {
		for range random.IntN(4) {
			r.SetKey(world.Key(random.IntN(int(world.Keys))), random.IntN(2) == 0)
		}
		r.Between = nil
		switch n := random.IntN(100); {
		case n < len(edits):
			edit(r, edits[n])
		case n == 20:
			restart(r)
		case n == 21:
			r.Stall()
		case n == 22:
			r.Skip(time.Duration(random.IntN(5e9)))
		case n == 23:
			r.DropBacklog()
			must(0, r.Apply(r.Settings().Rescued()))
		case n == 24:
			r.Between = func() { // a rescue among the steps
				if random.IntN(2) == 0 {
					r.Interrupt()
				}
			}
		case n == 25:
			r.SetPaused(true)
		case n < 28 && n > 25:
			r.SingleStep()
		case n > 80:
			r.SetPaused(false)
		}
	}
}
