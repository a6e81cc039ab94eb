package sandbox

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source"
	"github.com/stepscope/stepscope/cmd/internal/study/advise"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world"
)

// How long a game must have run on its present settings. Less would be mostly its
// start or its recovery from the edit, and one frame would be enough to fault its model.
const leastAdvised, leastAdvisedFrames = 3 * time.Second, 40

// adviser keeps the advice up to date with the source and the settings.
type adviser struct {
	asked  question
	cancel context.CancelFunc // of the search for an answer to it
	advice *advise.Advice
	whyNot string
}

type question struct {
	source   Source
	settings rig.Settings
	ran      loop.Config // by a game's latest frame, which lags its answer to an edit
}

type adviceSearch = func(context.Context) (advise.Advice, error)

// Advice returns what stepsim advise would say of the source, or else nil and the
// reason. If the source or the settings have changed, it searches in the background.
func (s *Sandbox) Advice() (advice *advise.Advice, whyNot string) {
	a, q := &s.adviser, question{source: s.source, settings: s.advisedSettings()}
	if _, game := s.source.(*Game); game {
		q.ran = s.Latest().Config
	}
	if q == a.asked {
		return a.advice, a.whyNot
	}
	s.AdviseAgain()
	search, whyNot := s.searchFor(q.settings)
	if search == nil {
		return nil, whyNot
	}
	ctx, cancel := context.WithCancel(s.ctx)
	*a = adviser{asked: q, cancel: cancel, whyNot: "Trying other settings on these frames…"}
	background(&s.jobs, func() (advise.Advice, error) { return search(ctx) }, func(advice advise.Advice, err error) {
		switch {
		case ctx.Err() != nil: // the question has changed
		case err != nil:
			a.whyNot = "No advice: " + err.Error()
		default:
			a.advice, a.whyNot = &advice, ""
		}
	})
	return nil, a.whyNot
}

// AdviseAgain forgets the advice, so that the next is on a game's latest frames.
func (s *Sandbox) AdviseAgain() {
	if s.adviser.cancel != nil {
		s.adviser.cancel()
	}
	s.adviser = adviser{}
}

// advisedSettings returns the part of the settings that advice depends on.
func (s *Sandbox) advisedSettings() rig.Settings {
	present := s.withOwnLoop(s.Options().Settings)
	advised := rig.Defaults().WithLoopOf(present)
	if advised.Variable {
		advised.Preset = engine.Variable
	}
	if s.source.Simulated() {
		advised.Interp, advised.Latch, advised.Load = present.Interp, present.Latch, present.Load
		advised.FPS, advised.VSync = cmp.Or(present.FPS, s.displayRate), present.VSync && present.FPS > 0
		return advised
	}
	if log, ok := s.source.(*Log); ok && log.AsItRan() {
		advised = rig.Defaults() // it has a loop of its own
	} else if ok {
		advised.Load = onGivenFrames(present).Load
	}
	if s.knownOfLoop().InterpOff {
		advised.Interp = world.None
	}
	return advised
}

// searchFor returns a search that may run on any goroutine, or why there is none.
func (s *Sandbox) searchFor(advised rig.Settings) (adviceSearch, string) {
	o := settings.Options{Settings: advised}
	switch src := s.source.(type) {
	case *Game:
		return s.searchOnGame(src, advised.Interp)
	case *Log:
		o.Capture = src.Path
		return func(ctx context.Context) (advise.Advice, error) {
			frames, err := source.Frames{Options: o, Capture: src.File, Stream: src.Stream}.Plan(source.ToCompare)
			if err != nil {
				return advise.Advice{}, err
			}
			return advise.ForFile(ctx, frames)
		}, ""
	case *Workload:
		o.Plan = src.plan()
	case *Capture:
		o.Plan = src.plan()
	default:
		if o.Load.StepCost == 0 {
			return nil, "Advice needs to know what a game costs. Open its log or a workload, attach it, or set a step cost."
		}
	}
	return func(ctx context.Context) (advise.Advice, error) { return advise.For(ctx, o) }, ""
}

func (s *Sandbox) searchOnGame(g *Game, interp world.Interp) (adviceSearch, string) {
	if s.knownOfLoop().StepsUnseen {
		return nil, "This game tells only its frame times. Advice needs its steps too, which the probe's calls report."
	}
	h := s.History()
	first := h.Len()
	for first > max(h.Len()-MostComparedFrames, 0) && h.At(first-1).Config == h.At(h.Len()-1).Config {
		first--
	}
	if h.Len()-first < leastAdvisedFrames || h.At(h.Len()-1).Time-h.At(first).Time < leastAdvised {
		return nil, "Advice comes once the game has run for a few seconds on its present settings."
	}
	frames, own := h.AppendFrom(nil, first), g.model.At(g.Latest().Config)
	return func(ctx context.Context) (advise.Advice, error) {
		return advise.ForGame(ctx, frames, own, interp)
	}, ""
}

// Applicable returns how many of the advised changes the source can take. A game
// takes only the settings that its probe declares, and never a new rule.
func (s *Sandbox) Applicable(advice *advise.Advice) int {
	return len(slices.DeleteFunc(advice.Changes(), func(r advise.Recommendation) bool {
		return s.source.Locked(strings.TrimPrefix(r.Flag, "--")) != ""
	}))
}

// ApplyAdvice takes the advised settings, as one step of undo. A log cannot be
// changed, so its game is then played under them.
func (s *Sandbox) ApplyAdvice(advice *advise.Advice) {
	next := s.Settings().WithLoopOf(advice.Settings)
	if s.source.Simulated() {
		next.Interp = advice.Settings.Interp
	}
	s.Say("Applied: " + cmp.Or(s.replace(next), "the advised settings"))
	if log, ok := s.source.(*Log); ok && log.AsItRan() && log.Stream.Log.HasStepCosts() {
		s.PlayLog(log.Path, log.Stream.Log)
	}
}
