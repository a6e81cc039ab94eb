package verify_test

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
)

// game plays one frame, and gives its values. One that it leaves out is missing.
type game func(f *frame) map[string]float64

// frame is what a game can know.
type frame struct {
	rate     play.Rate
	time, dt float64
	held     map[string]bool
	pressed  map[string]bool // since the last frame
	draws    int64
	run      *play.Run
}

// player runs a fresh game for each script, as a launcher does.
type player struct {
	start  func() game
	traits play.Traits
}

func (p player) Traits() play.Traits { return p.traits }
func (p player) Close()              {}

func (p player) Play(_ context.Context, script *play.Script, run *play.Run) error {
	update, next := p.start(), 0
	f := &frame{rate: script.Rate, held: map[string]bool{}, pressed: map[string]bool{}, run: run}
	for n, end := range script.Frames {
		f.time, f.dt = end.Seconds(), script.Delta(n).Seconds()
		values := update(f)
		clear(f.pressed)
		tell := func() {
			for name, value := range values {
				if script.Survey {
					run.Tell("candidate %v %s", value, name)
				}
			}
			for _, name := range script.Watch {
				if value, ok := values[name]; ok && strings.Contains(name, ":") {
					run.Tell("axis %v %s", value, name)
				} else if ok {
					run.Tell("value %v %s", value, name)
				}
			}
		}
		run.Tell("frame %d", n)
		tell()
		if checkpoint := script.Checkpoints[next]; checkpoint.Frame == n {
			run.Tell("checkpoint %d %d", next, f.draws)
			tell()
			for _, input := range checkpoint.Input {
				f.held[input.Key.Name] = input.Down
				f.pressed[input.Key.Name] = input.Down
			}
			next++
		}
	}
	run.Tell("end")
	return nil
}

var hopperValues = map[string][]string{"player": {"player.x", "player.y"}, "shown": {"shown.x", "shown.y"}, "camera": {"camera.x"}}

// hopper is the game of verifytest, with any of its variants at once.
func hopper(variants ...string) player {
	is := func(name string) bool { return slices.Contains(variants, name) }
	step := 1.0 / 60
	for _, name := range variants {
		if hz, err := strconv.ParseFloat(strings.TrimPrefix(name, "fixed-"), 64); err == nil {
			step = 1 / hz
		}
	}
	return player{start: func() game {
		var x, y, vy, lastX, lastY, camera, accumulator float64
		var jump bool
		return func(f *frame) map[string]float64 {
			simulate := func(dt float64) {
				lastX, lastY = x, y
				if jump && y == 0 {
					vy = 400
				}
				jump = false
				if !is("gravity-each-frame") {
					vy -= 900 * dt
				}
				if f.held["right"] {
					x += 220 * dt
				}
				if y += vy * dt; y <= 0 && is("bouncy") {
					y, vy = -y, -0.8*vy
				} else if y <= 0 {
					y, vy = 0, 0
				}
			}
			dt, alpha := f.dt, 1.0
			jump = jump || f.pressed["space"]
			if is("clamped") {
				dt = min(dt, 1.0/60)
			}
			if is("gravity-each-frame") {
				vy -= 15
			}
			switch {
			case is("per-frame"):
				simulate(step)
			case is("variable-step"):
				simulate(dt)
			default:
				for accumulator += dt; accumulator >= step; accumulator -= step {
					simulate(step)
				}
				alpha = accumulator / step
			}
			jump = jump && !is("press-cleared")
			shownX, follow := lastX+(x-lastX)*alpha, 1-math.Exp(-6*dt)
			if is("constant-lerp") {
				follow = 0.1
			}
			camera += (shownX - camera) * follow
			return map[string]float64{"player.x": x, "player.y": y, "shown.x": shownX, "shown.y": lastY + (y-lastY)*alpha,
				"camera.x": camera, "accumulator": accumulator, "player.lastX": lastX}
		}
	}}
}

// formula is a game with one value, v, and no state.
func formula(value func(f *frame) float64) player {
	return stateless(func(f *frame) map[string]float64 { return map[string]float64{"v": value(f)} })
}

func stateless(g game) player { return player{start: func() game { return g }} }
