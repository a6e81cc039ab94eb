package findings

import (
	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
)

// Attached returns what a game's probe, or its user, has said of its loop.
func Attached(about attach.About) Loop {
	preset, _ := engine.Find(about.Engine)
	l := Loop{Engine: preset.Engine, StepsUnseen: about.StepsUnseen}
	switch about.Interpolates {
	case attach.Yes:
		l.Interp = InterpOn
	case attach.No:
		l.Interp = InterpOff
	}
	return l
}
