package godot

import (
	"context"
	"io"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/game/process"
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// scope is a session, with the latest of each value and mark that it has heard.
type scope struct {
	*attach.Session
	t      *testing.T
	values map[string]float64
	mark   string
}

func newScope(t *testing.T, run func(ctx context.Context, address string, output io.Writer, _ func(string)) error) *scope {
	t.Helper()
	session, err := attach.Open(0, &attach.Target{Command: []string{"the game"}, Run: run}, t.Output())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close(); session.Join() })
	return &scope{Session: session, t: t, values: map[string]float64{}}
}

func attachTo(t *testing.T, game play.Game) *scope {
	return newScope(t, func(ctx context.Context, address string, output io.Writer, _ func(string)) error {
		return runAttached(ctx, game, address, output)
	})
}

// until returns the first frame that meets a condition.
func (s *scope) until(what string, met func(history.Record) bool) (found history.Record) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), 2*time.Minute)
	defer cancel()
	for done := false; !done; {
		if ctx.Err() != nil {
			s.t.Fatalf("never saw %s; values %v", what, s.values)
		}
		for _, e := range s.Wait(ctx) {
			switch e.Kind {
			case attach.Framed:
				if !done && met(e.Record) {
					found, done = e.Record, true
				}
			case attach.Watched:
				s.values[e.Text] = e.Value
			case attach.Marked:
				s.mark = e.Text
			case attach.Warned, attach.Refused, attach.Exited:
				s.t.Fatalf("while waiting for %s: %s", what, e.Text)
			}
		}
	}
	return found
}

// set waits for the game to take an edit.
func (s *scope) set(edit func(*loop.Config)) {
	s.t.Helper()
	config, _ := s.Asked()
	edit(&config)
	s.Set(config)
	s.until("an edit", func(r history.Record) bool { return r.Config == config })
}

// wantBalanced checks that the next second's frames drop nothing, and run at a speed.
func (s *scope) wantBalanced(speed float64) {
	s.t.Helper()
	var elapsed, simulated, dropped time.Duration
	s.until("a second of frames", func(r history.Record) bool {
		elapsed, simulated, dropped = elapsed+r.Real, simulated+r.Simulated(), dropped+r.Dropped.Total()
		return elapsed > time.Second
	})
	if got := simulated.Seconds() / elapsed.Seconds(); dropped != 0 || math.Abs(got-speed) > 0.1*speed {
		s.t.Errorf("dropped %v at a speed of %.3f; want nothing at %v", dropped, got, speed)
	}
}

func withoutDisplay(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("would open a window, and use the real folder for saves")
	}
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	t.Setenv("XDG_DATA_HOME", t.TempDir())
}

func TestAnAttachedProjectIsMeasuredAndTuned(t *testing.T) {
	game := jumpers(t, ":step_length", "Patrol:position")
	withoutDisplay(t)
	s := attachTo(t, game)
	s.until("a step's length", func(history.Record) bool { return s.values[":step_length"] > 0 })
	g := s.Game()
	if g.Name != "jumpers" || g.Config.Step != loop.Hz(60) || g.Config.MaxSteps != 8 || g.Config.Overflow != loop.Drop || s.mark != "main.tscn" ||
		g.About.Engine != engine.GodotDefault || g.About.Interpolates != attach.No {
		t.Errorf("the game is %+v, in %q", g, s.mark)
	}

	// With no cap, a busy machine cannot make it drop time.
	s.set(func(c *loop.Config) { c.MaxSteps = 0 })
	s.wantBalanced(1)
	s.set(func(c *loop.Config) { c.Step, c.Speed = loop.Hz(50), 0.5 })
	s.wantBalanced(0.5)
	if got := s.values[":step_length"]; got != 0.01 {
		t.Errorf("at 50 Hz and half speed the game's delta is %v", got)
	}

	s.SetPaused(true)
	s.until("the pause", func(r history.Record) bool { return r.Adjusted.Pause > 0 })
	s.wantBalanced(0)
	at := s.values["Patrol:position:x"]
	if s.wantBalanced(0); s.values["Patrol:position:x"] != at {
		t.Error("the game moved while it was paused")
	}
	s.SetPaused(false)
	s.until("movement", func(history.Record) bool { return s.values["Patrol:position:x"] != at })
}

func TestAnAttachedProjectTakesLoad(t *testing.T) {
	game := jumpers(t)
	withoutDisplay(t)
	s := attachTo(t, game)
	s.until("a frame", func(history.Record) bool { return true })

	s.SetLoad(rig.Load{Stall: time.Second})
	s.Stall()
	r := s.until("the stall", func(r history.Record) bool { return r.Real >= time.Second })
	if want := r.Real - 8*r.Step; r.Steps != 8 || (r.Dropped.MaxSteps-want).Abs() > 3*r.Step {
		t.Errorf("a frame of %v ran %d steps and dropped %+v; want 8, and about %v by the cap", r.Real, r.Steps, r.Dropped, want)
	}

	const cost = 25 * time.Millisecond
	s.SetLoad(rig.Load{StepCost: cost})
	s.until("slow steps at the cap", func(r history.Record) bool { return r.Steps == 8 && r.StepCost >= 8*cost })
}

func TestAttachKeepsTheUsersSaves(t *testing.T) {
	game := jumpers(t, "Main:launches")
	withoutDisplay(t)
	for launch := 1.0; launch <= 2; launch++ {
		s := attachTo(t, game)
		s.until("a value", func(history.Record) bool { return len(s.values) > 0 })
		if got := s.values["Main:launches"]; got != launch {
			t.Errorf("launch %v counted %v", launch, got)
		}
		s.Close()
		s.Join()
	}
}

func TestAGameThatUsesNoStepsIsNotSaidToLackInterpolation(t *testing.T) {
	s := runVariant(t, map[string]string{"main.gd": "extends Node2D\nfunc _process(delta): position.x += delta\n"})
	if s.until("a frame", func(history.Record) bool { return true }); s.Game().About.Interpolates != attach.Unknown {
		t.Errorf("the game is %+v", s.Game().About)
	}
}

// runVariant starts Godot as the editor would, with the scope's address in its environment.
func runVariant(t *testing.T, files map[string]string) *scope {
	dir, home := variant(t, files), t.TempDir()
	return newScope(t, func(ctx context.Context, address string, output io.Writer, _ func(string)) error {
		cmd := headless(*program, home, output, "--path", dir)
		cmd.Env = append(cmd.Env, attach.Variable+"="+address)
		return process.Run(ctx, cmd)
	})
}

func TestTheProbeAloneTellsOfAGamesOwnPause(t *testing.T) {
	s := runVariant(t, map[string]string{
		"probe.gd":     Probe,
		"override.cfg": "[autoload]\nStepscope=\"*res://probe.gd\"\nAgain=\"*res://probe.gd\"\n[physics]\ncommon/physics_interpolation=true\n",
		"main.gd": `extends Node2D
func _ready() -> void:
	Engine.max_physics_steps_per_frame = 10000
	while true:
		await get_tree().create_timer(0.1).timeout
		get_tree().paused = not get_tree().paused
		Stepscope.watch("paused", get_tree().paused as float)
`,
	})
	for range 5 {
		for _, paused := range []bool{true, false} {
			s.until("a pause, or its end", func(r history.Record) bool {
				if r.Dropped.Total() != 0 {
					t.Errorf("dropped %+v", r.Dropped)
				}
				return r.Adjusted.Pause > 0 == paused
			})
		}
	}
	if about := s.Game().About; about.Interpolates != attach.Yes || about.Engine != "godot" || len(s.values) != 1 {
		t.Errorf("the game is %+v, with values %v", about, s.values)
	}
}
