package panels

import (
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/overlay"
	"github.com/stepscope/stepscope/world"
)

// hintRows returns the two lines under the toolbar: news, or else what to try.
func (p *Panels) hintRows() []overlay.Row {
	s := p.sandbox
	if notice, fresh := s.Notice(); fresh {
		return []overlay.Row{text(notice)}
	}
	e, step, teaching := s.Lesson()
	if teaching && e.Name != "spiral" {
		return []overlay.Row{overlay.Text{Text: e.Steps[step].Text, Tone: overlay.Plain}}
	}
	keys := overlay.Text{Text: p.keyHint()}
	for _, scene := range world.Scenes()[1:] {
		if scene.Name == s.Settings().Scene && s.Source().Simulated() {
			return []overlay.Row{overlay.Text{Text: scene.About, Tone: overlay.Plain}, p.offerToAttach(overlay.Line{keys})}
		}
	}
	if !teaching {
		return []overlay.Row{p.offerToAttach(overlay.Line{keys})}
	}
	return []overlay.Row{p.offerToAttach(p.tour()), keys}
}

// offerToAttach ends a line with the button for a game. The columns have no
// room for it under every preset, and the Frames tab has its own.
func (p *Panels) offerToAttach(line overlay.Line) overlay.Line {
	if _, live := p.sandbox.Source().(*sandbox.Live); !live || p.tab != loopName {
		return line
	}
	return append(line, overlay.Line{p.listenButton()})
}

// tour leads a newcomer from a healthy loop to a held one, to a spiral and back.
func (p *Panels) tour() overlay.Line {
	suggest := func(lead string, action overlay.Button, outcome string) overlay.Line {
		return overlay.Line{overlay.Text{Text: lead, Tone: overlay.Plain}, action, overlay.Text{Text: outcome, Tone: overlay.Plain}}
	}
	setter := func(label, name, value string) overlay.Button {
		setting, _ := settings.Find(name)
		return overlay.Button{Control: p.bind(label, label, "", func(string) error { return p.sandbox.Set(setting, value) })}
	}
	now := p.sandbox.Settings()
	switch c := now.Config(); {
	case now.Load.StepCost == 0:
		return suggest("Try this:", setter("make steps cost 20 ms", "step-cost", "20ms"), "and watch the guards hold the loop.")
	case c.MaxSteps > 0 && c.MaxFrame == 0 && c.MaxAccum == 0 && c.Overflow == loop.Carry:
		return overlay.Line{overlay.Text{Text: "The cap keeps frames short, but the backlog grows behind it. Tick MAX_ACCUM to bound that.", Tone: overlay.Plain}}
	case c.MaxFrame > 0 || c.MaxAccum > 0 || c.MaxSteps > 0:
		return suggest("Now", setter("switch every guard off", "preset", "unguarded"), "and watch what they were holding back.")
	}
	return suggest("Catch it while it runs: tick Step cap. Or", p.button("rescue the loop", "", p.sandbox.Rescue), "with Esc.")
}
