// Package model names a game's loop. It tries rules on the game's own frame
// times, and counts the frames in which a rule takes the same steps. A model is
// good for a prediction only once it has also replayed the game: see [Prove].
//
// A log goes to [OfLog], and a live game to a [Tracker]. Both get one answer.
package model

import (
	"encoding/json"
	"iter"
	"slices"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// leastShare of the frames must be reproduced. The rest allows for a game that
// empties its accumulator at a load, and for frames that were lost.
const leastShare = 0.98

// Model is the rule that comes nearest to a game's steps.
type Model struct {
	// Frames leaves out those in which the game was paused. Reproduced counts
	// those in which the rule takes the game's steps.
	Frames, Reproduced int

	rule     rule
	declared loop.Config // the game's settings, or if they changed those that lasted longest
	edited   bool        // they did change
	told     bool        // the game said which engine it runs on
	score    score
}

// OfLog finds the model of a log, in time proportional to its length. Its
// probe's language may tell its engine.
func OfLog(log *capture.Log) Model {
	g := game{room: make([]frame, 0, log.Len())}
	if log.Language() == "gdscript" {
		g.engine = engine.GodotDefault
	}
	return name(g, log.Records())
}

func name(g game, records iter.Seq[history.Record]) Model {
	for r := range records {
		g.add(&r)
	}
	return g.model(search(g))
}

// Share returns the part of the frames that the rule reproduces.
func (m Model) Share() float64 {
	if !m.score.stepped {
		return 0
	}
	return float64(m.Reproduced) / float64(m.Frames)
}

// Fits reports whether the rule reproduces enough frames to be called the game's.
func (m Model) Fits() bool { return m.Share() >= leastShare }

// At returns the model for a time when the game declares other settings.
func (m Model) At(declared loop.Config) Model {
	m.declared = declared
	return m
}

// Stepping is the part of Loop that turns frames into steps. It does not allocate.
func (m Model) Stepping() engine.Settings { return m.rule.over(m.declared) }

// Loop returns the default settings with the game's rule, step and guards.
func (m Model) Loop() rig.Settings {
	stepping, s := m.Stepping(), rig.Defaults()
	s.Preset, s.Clock, s.Godot, s.Variable = stepping.Preset, stepping.Config, stepping.Godot, stepping.Variable
	s.AutoAccum = s.Clock.MaxFrame > 0 && s.Clock.MaxAccum == s.Clock.MaxFrame
	if s.Preset != engine.Default {
		return s
	}
	for _, p := range engine.Presets() { // an accumulator may be one of the classic loops
		classic := s
		if classic.Preset = p.Name; p.Engine == nil && p.Settings().Accumulates() && classic.AsPreset() {
			return classic
		}
	}
	return s
}

// Flags returns what gives a command the game's loop. An accumulator's guards are
// spelt out, so that the flags can be read without the table of presets.
func (m Model) Flags() []string {
	s, usual := m.Loop(), settings.Headless()
	if s.Engine() != nil || !s.Stepping().Accumulates() {
		return settings.Args(s, usual)
	}
	spelt := append(settings.Guards(), settings.StepFlag(s.Clock.Step))
	var flags []string
	for _, e := range settings.Describe(s)[1:] { // after the preset
		if slices.Contains(spelt, e.Name) || !slices.Contains(settings.Describe(usual.Settings), e) {
			flags = append(flags, "--"+e.Name, e.Text)
		}
	}
	return flags
}

// MarshalJSON gives the keys that are promised.
func (m Model) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Flags      []string `json:"flags"`
		Reproduces float64  `json:"reproduces"`
	}{m.Flags(), m.Share()})
}

// Explain returns the frames with the guards that the loop really has in each
// Config, which is what a verdict goes by.
func (m Model) Explain(records iter.Seq[history.Record]) iter.Seq[history.Record] {
	return func(yield func(history.Record) bool) {
		var limits limits
		fits := m.Fits()
		for r := range records {
			if r.Config = limits.of(&m.rule, fits, &r.Config); !yield(r) {
				return
			}
		}
	}
}

// limits remembers the guards for the latest declared settings, which seldom change.
type limits struct {
	rule             rule
	declared, actual loop.Config
}

func (l *limits) of(r *rule, fits bool, declared *loop.Config) loop.Config {
	if !fits {
		c := *declared
		c.Overflow = r.overflow // which no game declares, so the nearest rule's is the best there is
		return c
	}
	if l.declared != *declared || l.rule != *r {
		*l = limits{*r, *declared, r.over(*declared).Limits()}
		l.actual.Step = declared.Step // unrounded, or its frames would pass for variable ones
	}
	return l.actual
}
