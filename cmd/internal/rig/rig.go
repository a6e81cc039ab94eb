// Package rig is one frame of the whole machine: pacing, clock, input, steps,
// injected load and history. The window and the simulator run the same rig and
// differ only in the [Time] that they give it.
package rig

import (
	"math/rand/v2"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

// Rig runs frames: call Wait and then Frame until Wait returns false. Use it
// from one goroutine, and Close it when done.
type Rig struct {
	History *history.History

	// Between, if set, is called between steps and while time passes, so that a
	// long frame can be interrupted. Of the rig's methods it may call only
	// SetKey, Stall, Interrupt, Stop and those that change nothing.
	Between func()
	// OnFrame is told of every finished frame.
	OnFrame []func(history.Record)

	settings Settings
	time     Time
	clock    *loop.Clock
	world    *world.World // nil with no scene
	spare    spare
	input    input
	schedule schedule
	work     Work
	script   Script // nil while the user is in charge
	watchers []Watcher

	worldSteps    int64
	accumulator   time.Duration // as the last frame left it
	lag           time.Duration // of drawn time behind simulated time, in the last frame
	skipped       time.Duration // what Skip has added to the clock's readings
	throttleSince time.Duration
	steppingSince time.Duration
	stepping      bool
	stallOnce     bool
	stopped       bool
	pending       pending
}

// pending is what has been asked of the frame in progress, or else the next one.
type pending struct {
	edited      bool
	newWorld    bool
	stall       bool
	skip        time.Duration
	interrupted bool
	dropBacklog bool
	emptied     time.Duration // out of the accumulator
}

// New returns a rig at the start of a run, whose history remembers so many frames.
func New(settings Settings, plan Plan, source Time, remember int) (*Rig, error) {
	if err := plan.check(settings); err != nil {
		return nil, err
	}
	clock, err := loop.New(settings.Config())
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
	if r.world, err = r.newWorld(settings); err != nil {
		return nil, err
	}
	r.lag = r.drawnLag(loop.Frame{Step: settings.Clock.Step})
	return r, nil
}

// Close releases the world.
func (r *Rig) Close() {
	r.dropSpare()
	if r.world != nil {
		for _, w := range r.watchers {
			w.Closing()
		}
		r.world.Close()
		r.world = nil
	}
}

// Settings returns the settings in force.
func (r *Rig) Settings() Settings { return r.settings }

// World returns the running world, or nil when there is no scene.
func (r *Rig) World() *world.World { return r.world }

// WorldSteps returns the steps run since the world last started.
func (r *Rig) WorldSteps() int64 { return r.worldSteps }

// Apply changes the settings from the next frame on. A change of scene or of
// its options restarts the world. On an error nothing changes.
func (r *Rig) Apply(s Settings) error {
	if s == r.settings {
		return nil
	}
	if err := s.Config().Validate(); err != nil {
		return err
	}
	if !s.SameWorld(r.settings) {
		if err := r.startWorld(s); err != nil {
			return err
		}
	}
	if s.Load.Throttle != r.settings.Load.Throttle {
		r.throttleSince = r.History.Totals().Real
	}
	r.stallOnce = r.stallOnce && s.Load.Stall > 0
	r.settings, r.pending.edited = s, true
	return r.clock.Configure(s.Config())
}

// Restart starts the world again and gives up any backlog.
func (r *Rig) Restart() error {
	if err := r.startWorld(r.settings); err != nil {
		return err
	}
	r.input.presses = Presses{}
	r.throttleSince = r.History.Totals().Real
	r.pending.edited, r.pending.dropBacklog = true, true
	return nil
}

func (r *Rig) startWorld(s Settings) error {
	w, err := r.newWorld(s)
	if err != nil {
		return err
	}
	r.Close()
	r.world, r.worldSteps, r.pending.newWorld = w, 0, true
	for _, watcher := range r.watchers {
		watcher.Started(s.Scene, s.World)
	}
	return nil
}

// Rescue clears the load and restores the default guards.
func (r *Rig) Rescue() error {
	r.pending.stall, r.pending.dropBacklog = false, true
	return r.Apply(r.settings.Rescued())
}

// Paused reports whether the clock is paused.
func (r *Rig) Paused() bool { return r.clock.Paused() }

// SetPaused pauses or resumes the clock.
func (r *Rig) SetPaused(paused bool) { r.clock.SetPaused(paused) }

// SingleStep pauses, and runs one step in the next frame.
func (r *Rig) SingleStep() { r.clock.SingleStep() }

// Stall injects one stall after the next steps.
func (r *Rig) Stall() { r.pending.stall = true }

// Skip makes time jump by d after the next steps, as it does across a
// breakpoint, with no waiting.
func (r *Rig) Skip(d time.Duration) { r.pending.skip += d }

// Interrupt ends any waiting and stepping in this frame. Steps not run are dropped.
func (r *Rig) Interrupt() { r.pending.interrupted = true }

// Stop interrupts this frame and ends the run.
func (r *Rig) Stop() {
	r.Interrupt()
	r.stopped = true
}

// interrupted gives Between its turn, and reports whether to give up the frame.
func (r *Rig) interrupted() bool {
	if r.Between != nil {
		r.Between()
	}
	return r.pending.interrupted
}

// waitUntil lets time pass up to a reading or an interruption, and returns how
// much did.
func (r *Rig) waitUntil(end time.Duration) time.Duration {
	start := r.time.Now()
	now := start
	for now < end && !r.interrupted() {
		r.time.Wait(end - now)
		now = r.time.Now()
	}
	return now - start
}
