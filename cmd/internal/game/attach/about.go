package attach

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/world"
)

// About is what a game's probe has said of it, beside its settings.
type About struct {
	Language     string // "go", "lua", "rust", "c", "js" or "gdscript"; or ""
	Engine       string // the name of a preset, or ""
	Interpolates Answer
	StepsUnseen  bool // its frames have no steps, and StepCost is the whole update's

	borrows         time.Duration // how far behind or ahead its engine may run
	wholeHz         bool
	speedScalesStep bool
}

// Answer is a yes or a no that may not have been given.
type Answer uint8

// The answers.
const (
	Unknown Answer = iota
	Yes
	No
)

// SetInterp takes the user's word on whether games interpolate, if --interp was given.
func (s *Session) SetInterp(o settings.Options) {
	if !o.Has("interp") {
		return
	}
	if s.interpolates = Yes; o.Interp == world.None {
		s.interpolates = No
	}
}

var languages = []string{"go", "lua", "rust", "c", "js", "gdscript"}

// aboutFields has the topics whose value is a number.
var aboutFields = map[string]field{
	"interpolates": flagField, "steps-unseen": flagField, "whole-hz": flagField, "speed-scales-step": flagField,
	"borrows": timeField,
}

// learn ignores a topic, a language or an engine that a later probe may know of.
func (a *About) learn(topic, word string, number float64) {
	switch topic {
	case "language":
		if slices.Contains(languages, word) {
			a.Language = word
		}
	case "engine":
		if _, known := engine.Find(word); known {
			a.Engine = word
		}
	case "interpolates":
		if a.Interpolates = No; number == 1 {
			a.Interpolates = Yes
		}
	case "steps-unseen":
		a.StepsUnseen = number == 1
	case "whole-hz":
		a.wholeHz = number == 1
	case "speed-scales-step":
		a.speedScalesStep = number == 1
	case "borrows":
		a.borrows = time.Duration(number)
	}
}
