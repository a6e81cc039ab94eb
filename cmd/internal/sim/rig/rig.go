// Package rig is one frame of the whole machine: pacing, clock, input, steps,
// injected load and history. The window and the simulator run the same rig and
// differ only in the [Time] that they give it.
package rig

import (
	"math/rand/v2"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

// Rig runs frames: call Wait and then Frame until Wait returns false. Use it
// from one goroutine, and Close it when done.
type Rig struct {
	History *history.History

	// Between, if set, is called between steps and while time passes, so that a
	// long frame can be shown and ended. Of the rig's methods it may call only
	// SetKey, Stall, Skip, EndFrame, Interrupt, Stop and those that change nothing.
	Between func()

	settings Settings
	time     Time
	clock    *engine.Stepper
	world    *world.World // nil with no scene
	underway underway
	input    input
	schedule schedule
	work     Work
	script   Script // nil while the user is in charge
	watchers []Watcher

	accumulator   time.Duration // as the last frame left it
	lag           time.Duration // how far drawn time was behind simulated time in the last frame
	span          time.Duration // the time between the two drawn states: the last step that ran
	skipped       time.Duration // what Skip has added to the clock's readings
	throttleSince time.Duration
	stallOnce     bool
	stopped       bool
	pending       pending
}

// pending is what has been asked of the frame in progress, or else the next one.
type pending struct {
	edited       bool
	newWorld     bool
	stall        bool
	skip         time.Duration
	ended        bool          // the frame is to end at its next step
	interrupted  bool          // the steps that it did not run are dropped, not carried
	nextMaxFrame time.Duration // the MAX_FRAME that follows a frame that was ended
	dropBacklog  bool
	emptied      time.Duration // taken out of the accumulator, and yet to be reported
}

// New returns a rig at the start of a run, whose history remembers so many frames.
func New(settings Settings, plan Plan, source Time, remember int) (*Rig, error) {
	if err := plan.check(settings); err != nil {
		return nil, err
	}
	clock, err := engine.NewStepper(settings.Stepping())
	if err != nil {
		return nil, err
	}
	r := &Rig{
		History:   history.New(remember),
		settings:  settings,
		time:      source,
		clock:     clock,
		schedule:  schedule{Plan: plan, jitter: rand.New(rand.NewPCG(settings.World.Seed, jitterStream))},
		stallOnce: settings.Load.Stall > 0 && settings.Load.StallEvery == 0,
	}
	built, err := Build(settings.Scene, settings.World)
	if err != nil {
		return nil, err
	}
	r.world = built.World
	r.lag = r.drawnLag(loop.Frame{Step: settings.Clock.Step})
	return r, nil
}

// Settings returns the settings in force.
func (r *Rig) Settings() Settings { return r.settings }

// Apply changes the settings from the next frame on, but for the scene and its
// options, which StartWorld changes. On an error nothing changes.
func (r *Rig) Apply(s Settings) error {
	if s = s.WithWorldOf(r.settings); s == r.settings {
		return nil
	}
	if err := s.Stepping().Validate(); err != nil {
		return err
	}
	if s.Load.Throttle != r.settings.Load.Throttle {
		r.throttleSince = r.History.Totals().Real
	}
	r.stallOnce = r.stallOnce && s.Load.Stall > 0
	r.settings, r.pending.edited = s, true
	return r.clock.Configure(s.Stepping())
}

// DropBacklog has the next frame give up the steps that it cannot run.
func (r *Rig) DropBacklog() { r.pending.dropBacklog = true }

// Paused reports whether the clock is paused.
func (r *Rig) Paused() bool { return r.clock.Paused() }

// SetPaused pauses or resumes the clock. Presses made while it was paused reach
// single steps, but not the resumed game.
func (r *Rig) SetPaused(paused bool) {
	if r.clock.Paused() && !paused {
		r.input.clear()
	}
	r.clock.SetPaused(paused)
}

// SingleStep pauses, and runs one step in the next frame.
func (r *Rig) SingleStep() { r.clock.SingleStep() }

// Stall injects one stall after the next steps.
func (r *Rig) Stall() { r.pending.stall = true }

// Skip makes time jump by d after the next steps, as it does across a
// breakpoint, with no waiting.
func (r *Rig) Skip(d time.Duration) { r.pending.skip += d }

// Exclude keeps d, which has passed with no frames, out of the next frame.
func (r *Rig) Exclude(d time.Duration) { r.skipped -= d }
