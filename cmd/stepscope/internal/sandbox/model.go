package sandbox

import (
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study/model"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// Model returns the loop of an attached game or of a log, if the source is one.
func (s *Sandbox) Model() (model.Model, bool) {
	switch source := s.source.(type) {
	case *Game:
		return source.model, source.model.Frames > 0
	case *Log:
		return source.model, source.AsItRan()
	}
	return model.Model{}, false
}

// withOwnLoop gives an attached game's settings the rule that its frames show,
// which its probe cannot tell. Any other source's stay as they are.
func (s *Sandbox) withOwnLoop(settings rig.Settings) rig.Settings {
	if g, ok := s.source.(*Game); ok && g.model.Fits() {
		return settings.WithLoopOf(g.model.At(settings.Clock).Loop())
	}
	return settings
}

// judge adds a frame to the history, with the guards that the game's model has.
func (g *Game) judge(r history.Record) {
	before := latest(g.frames)
	g.tracker.SetEngine(g.Latest().About.Engine)
	r = g.frames.Add(g.tracker.Add(r))
	if g.sent > 0 && r.Config != before.Config && !r.Edited { // a game that connects again may have other settings
		g.s.timeline.add(history.Mark{Time: r.Time, Text: "loop identified"}) // or the graphs would call it an edit
	}
}

// nameLoop searches in the background, if the frames have contradicted the game's model.
func (g *Game) nameLoop() {
	g.model = g.tracker.Model()
	if game := g.Latest(); game != nil && game.About.StepsUnseen {
		return
	}
	search := g.tracker.Due()
	if search == nil {
		return
	}
	background(&g.s.jobs, func() (model.Found, error) { return search(), nil }, func(found model.Found, _ error) {
		g.tracker.Adopt(found)
		g.model = g.tracker.Model()
		if g.s.source == g {
			g.s.timeline.settings.Clock.Overflow = g.applied().Clock.Overflow // nobody edited it, so it gets no mark
		}
	})
}

// declared returns what a game says of its clock, as its controls show it.
func (g *Game) declared(clock loop.Config) loop.Config {
	own := g.model.At(clock).Stepping()
	clock.Step, clock.Overflow = own.Step, own.Overflow
	return clock
}
