// Package engine knows how game engines turn frames into steps, and what they
// call their settings. There is a file for each engine, and one table of presets.
//
// Most engines follow a rule that a [loop.Clock] can. Those that smooth their
// frame times have a timer of their own, in the engine's own arithmetic, since
// rounding sometimes decides which frame a step falls in. Each product there is
// converted, as in float64(a*b) + c, so that Go cannot fuse it with the sum.
package engine

import (
	"time"

	"github.com/stepscope/stepscope/loop"
)

// Rule turns readings of a real clock into steps. Its methods mean what those
// of [loop.Clock] do, and its frames balance their books in the same way.
type Rule interface {
	Advance(now time.Duration) loop.Frame
	CutShort(ran int, rest loop.Overflow) loop.Frame
	// Config returns the limits in force, with those that are built into the rule.
	Config() loop.Config
}

// variable is the rule of one step a frame, as long as the frame.
type variable struct{ *loop.Clock }

func (v variable) Advance(now time.Duration) loop.Frame { return v.AdvanceVariable(now) }

// Stepper follows whichever rule its settings name. When that changes, the
// accumulator keeps its time and a pause goes on. It allocates only then.
type Stepper struct {
	settings Settings
	engine   *Engine // the settings', or nil
	rule     Rule
	clock    *loop.Clock // under every rule, it reads the time and knows of pauses

	reading time.Duration
	frame   loop.Frame // the latest

	// leastAlpha is the alpha on screen when the settings changed. It holds until
	// a step runs, so that no edit draws motion backwards.
	leastAlpha float64
	edited     bool // since the latest frame
}

// NewStepper returns a stepper whose first frame starts at a reading of zero.
func NewStepper(settings Settings) (*Stepper, error) {
	if err := settings.Validate(); err != nil {
		return nil, err
	}
	clock, err := loop.New(settings.Config)
	if err != nil {
		return nil, err
	}
	s := &Stepper{settings: settings, engine: settings.Engine(), clock: clock}
	s.Reset(0)
	return s, nil
}

// Advance is part of [Rule].
func (s *Stepper) Advance(now time.Duration) loop.Frame {
	if s.frame.Steps > 0 && !s.edited {
		s.leastAlpha = 0
	}
	s.reading, s.edited, s.frame = now, false, s.rule.Advance(now)
	return s.settle()
}

// CutShort is part of [Rule].
func (s *Stepper) CutShort(ran int, rest loop.Overflow) loop.Frame {
	s.frame = s.rule.CutShort(ran, rest)
	return s.settle()
}

// WatchesClock reports whether the engine reads the wall clock between steps.
func (s *Stepper) WatchesClock() bool { return s.engine != nil && s.engine.outOfTime != nil }

// OutOfTime reports whether the engine would run no more steps in this frame,
// now that so many have taken so long. Call it only if WatchesClock, and if it
// is true call StopAt.
func (s *Stepper) OutOfTime(ran int, spent time.Duration) bool {
	return ran > 0 && s.engine.outOfTime(&s.settings, ran, spent)
}

// StopAt is CutShort by the engine's own rule. The steps not run meet the same
// fate as those beyond its cap.
func (s *Stepper) StopAt(ran int) loop.Frame {
	before := s.frame.Dropped.CutShort
	f := s.CutShort(ran, s.settings.Overflow)
	f.Capped = f.Backlog > 0
	f.Dropped.Other += f.Dropped.CutShort - before
	f.Dropped.CutShort = before
	return f
}

func (s *Stepper) settle() loop.Frame {
	if s.frame.Steps == 0 {
		s.frame.Alpha = max(s.frame.Alpha, s.leastAlpha)
	}
	return s.frame
}

// Config is part of [Rule].
func (s *Stepper) Config() loop.Config { return s.rule.Config() }

// Interpolates reports whether the rule's frames have an alpha to draw by.
func (s *Stepper) Interpolates() bool {
	t, ok := s.rule.(*timed)
	return !ok || t.engine.Interpolates
}

// Configure changes the settings from the next frame on. On an error the old
// ones stay in force.
func (s *Stepper) Configure(settings Settings) error {
	if err := settings.Validate(); err != nil {
		return err
	}
	changed := settings.OwnRule() != s.settings.OwnRule()
	s.settings, s.engine, s.edited, s.leastAlpha = settings, settings.Engine(), true, s.frame.Alpha
	if changed {
		s.restart(s.reading, s.frame.Accumulator)
	} else {
		s.applySettings()
	}
	return nil
}

// Reset puts the rule back as it was at the start, and begins the next frame at
// the reading now.
func (s *Stepper) Reset(now time.Duration) {
	s.reading, s.frame, s.leastAlpha = now, loop.Frame{}, 0
	s.restart(now, 0)
}

// SetAccumulator replaces the time that the rule holds, between two frames. All
// else that an engine's timer has learnt stays.
func (s *Stepper) SetAccumulator(owed time.Duration) {
	s.frame.Accumulator = owed
	if t, ok := s.rule.(*timed); ok {
		t.frame.Accumulator, t.borrowed = owed, 0
		t.handBack()
		return
	}
	s.restart(s.reading, owed)
}

// Paused reports whether time is paused.
func (s *Stepper) Paused() bool { return s.clock.Paused() }

// SetPaused pauses or resumes. An engine's timer never sees a paused frame.
func (s *Stepper) SetPaused(paused bool) { s.clock.SetPaused(paused) }

// SingleStep pauses, and has the next frame run one step.
func (s *Stepper) SingleStep() { s.clock.SingleStep() }

// restart begins the settings' rule afresh, with some time already owed.
func (s *Stepper) restart(now, owed time.Duration) {
	s.clock.Reset(now)
	if s.settings.OwnRule() != "" {
		s.rule = newTimed(s.clock, s.settings, owed)
		return
	}
	if owed > 0 {
		fill(s.clock, s.settings.Step, now, owed)
	}
	s.rule = s.clock
	s.applySettings()
}

func (s *Stepper) applySettings() {
	if t, ok := s.rule.(*timed); ok {
		t.configure(s.settings)
		return
	}
	configure(s.clock, s.settings.Config)
	if s.rule = s.clock; s.settings.Variable {
		s.rule = variable{s.clock}
	}
}

// fill puts time in a clock's accumulator, by way of an unguarded frame of that
// length whose steps are all carried over.
func fill(clock *loop.Clock, step, now, owed time.Duration) {
	defer clock.SetPaused(clock.Paused())
	clock.SetPaused(false)
	configure(clock, loop.Config{Step: step, Speed: 1})
	clock.Reset(now - owed)
	clock.Advance(now)
	clock.CutShort(0, loop.Carry)
}

// configure is for a config made from settings that have been validated.
func configure(clock *loop.Clock, config loop.Config) { _ = clock.Configure(config) }
