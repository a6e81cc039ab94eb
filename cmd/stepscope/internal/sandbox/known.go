package sandbox

import (
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/world"
)

// Loop returns the settings of the loop whose frames are shown.
func (s *Sandbox) Loop() rig.Settings {
	if log, ok := s.source.(*Log); ok && log.AsItRan() {
		return s.user.WithLoopOf(log.model.Loop())
	}
	return s.withOwnLoop(s.Options().Settings)
}

// Language returns that of the attached game, or of the game that wrote the log, or "".
func (s *Sandbox) Language() string {
	switch src := s.source.(type) {
	case *Game:
		if game := src.Latest(); game != nil {
			return game.About.Language
		}
	case *Log:
		if src.AsItRan() {
			return src.Stream.Log.Language()
		}
	}
	return ""
}

// knownOfLoop returns what findings may assume of the source, beyond its frames.
func (s *Sandbox) knownOfLoop() findings.Loop {
	known := findings.Simulated(s.Settings())
	switch src := s.source.(type) {
	case *Capture:
		known.CostsUnseen = s.Settings().Load.StepCost == 0
	case *Log:
		if !src.AsItRan() {
			known.CostsUnseen = s.Settings().Load.StepCost == 0
			break
		}
		known = src.model.Inform(findings.Loop{CostsUnseen: !src.Stream.Log.HasStepCosts()})
		known.InterpOff = s.options.Interp == world.None
	case *Game:
		known = findings.Loop{}
		if game := src.Latest(); game != nil {
			known = src.model.Inform(findings.Attached(game.About))
		}
	}
	return known
}
