package panels

import (
	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/overlay"
)

// stepsUnseen reports whether the source is a game that tells only its frame times.
func (p *Panels) stepsUnseen() bool {
	g, isGame := p.sandbox.Source().(*sandbox.Game)
	return isGame && g.Latest() != nil && g.Latest().About.StepsUnseen
}

// describeGame gives the graphs an attached game's values, and says what its probe cannot see.
func (p *Panels) describeGame(v *overlay.View) {
	v.Watches, v.StepsUnknown, v.AnimationUnknown = v.Watches[:0], false, false
	if log, isLog := p.sandbox.Source().(*sandbox.Log); isLog {
		v.AnimationUnknown = log.AnimationUnknown()
	}
	g, isGame := p.sandbox.Source().(*sandbox.Game)
	if !isGame || g.Latest() == nil {
		return
	}
	v.StepsUnknown, v.AnimationUnknown = g.Latest().About.StepsUnseen, !g.Latest().KnowsAnimation()
	for _, w := range g.Watches() {
		v.Watches = append(v.Watches, overlay.Watch{Name: w.Name, At: w.At})
	}
}
