package panels

import (
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/overlay"
)

// guide says how to add the probe of one language.
type guide struct{ language, get, calls string }

var guides = []guide{
	{"LÖVE", "stepsim probe love > stepscope.lua", `local scope = require "stepscope"
STEP = scope.tune("step", STEP)
while accumulator >= STEP do
    scope.step()
    ...
end
scope.frame(dt, accumulator)`},
	{"Go", "go get github.com/stepscope/stepscope/loop/probe", `step = probe.Tune("step", step)
for accumulator >= step {
    probe.Step()
    ...
}
probe.Frame(dt, accumulator)`},
	{"Rust", "stepsim probe rust > src/stepscope.rs", `mod stepscope;
step = stepscope::tune("step", step);
while accumulator >= step {
    stepscope::step();
    ...
}
stepscope::frame(dt, accumulator);`},
	{"C, C++", "stepsim probe c > stepscope.h", `#define STEPSCOPE_IMPLEMENTATION
#include "stepscope.h"
step = stepscope_tune("step", step);
while (accumulator >= step) {
    stepscope_step();
    ...
}
stepscope_frame(dt, accumulator);`},
}

type gameTab struct{ guide int }

func (p *Panels) listenButton() overlay.Button {
	return p.button("Attach your own game", "Listens for your game, and says what to add to it. Its loop then fills these graphs.", p.listen)
}

func (p *Panels) listen() {
	p.tab = loopName
	p.sandbox.Listen()
}

// awaitsGame reports whether there is nothing to show yet but how to attach one.
func (p *Panels) awaitsGame() bool {
	g, ok := p.sandbox.Source().(*sandbox.Game)
	return ok && g.Latest() == nil
}

// gameColumns is the Loop tab while the source is a game.
func (p *Panels) gameColumns(g *sandbox.Game) [][]overlay.Row {
	switch {
	case g.Attached():
		return p.attachedColumns(g)
	case g.Latest() != nil, g.Run != nil: // a game that is launched with no edits needs no guide
		return [][]overlay.Row{p.gameRows(g)}
	}
	return p.guideColumns(g)
}

func (p *Panels) attachedColumns(g *sandbox.Game) [][]overlay.Row {
	clock, guards := p.column("Clock", "hz", "step", "speed"), p.guardColumn()
	if e := p.sandbox.Settings().Engine(); e != nil {
		clock, guards = p.attachedEngineColumn(e), p.column("Guards")
	}
	if awaited := g.Awaited(); awaited != "" {
		clock = append(clock, overlay.Text{Text: "Waiting for the game to take " + awaited + "."})
	}
	var missing []string
	for _, key := range []attach.Key{attach.MaxFrame, attach.MaxSteps, attach.MaxAccum} {
		if !g.Latest().Has(key) {
			missing = append(missing, key.String())
		}
	}
	if about := g.Latest().About; about.StepsUnseen {
		guards = []overlay.Row{overlay.Heading("Its loop"), overlay.Text{Text: "Its steps cannot be seen from outside. To see and tune them, add the calls in the Code tab."}}
	} else if len(missing) > 0 && about.Engine == "" {
		guards = append(guards, overlay.Text{Text: "The game passes no " + strings.Join(missing, " or ") + " to its probe's tune call."})
	}
	return p.stack(clock, guards, append(p.column("Load", attach.LoadSettings...), p.hotkeyButtons()), p.ownLoopRows()) // last, since its length changes
}

func (p *Panels) guideColumns(g *sandbox.Game) [][]overlay.Row {
	var languages overlay.Line
	for i, guide := range guides {
		b := p.button(guide.language, "", func() { p.game.guide = i })
		b.Chosen = i == p.game.guide
		languages = append(languages, b)
	}
	guide := guides[p.game.guide]
	start := "Set " + attach.Variable + "=" + g.Address() + " in its environment, or next time let the scope start it: stepscope -- COMMAND"
	if len(g.Command) > 0 {
		start = "The scope runs it for you: " + commandText(g)
	}
	return [][]overlay.Row{{
		overlay.Heading("With no edits"),
		overlay.Text{Text: "A LÖVE or Godot project's folder, or a web page, needs no probe:", Tone: overlay.Plain}, codeRow("stepscope GAME"),
		overlay.Heading("Or: 1. Get the probe"), languages, codeRow(guide.get),
		overlay.Heading("2. Call it from your loop"), codeRow(guide.calls),
		overlay.Text{Text: "Tune each of max-frame, max-accum, max-steps and speed as well, if your loop has it, and it gets a control here."},
		overlay.Heading("3. Start the game"), overlay.Text{Text: start, Tone: overlay.Plain}, p.gameButtons(g),
	}}
}

// gameRows describes the game, here or gone.
func (p *Panels) gameRows(g *sandbox.Game) []overlay.Row {
	rows := []overlay.Row{overlay.Heading("Your game")}
	if len(g.Command) > 0 {
		rows = append(rows, overlay.Reading{Label: "Command", Value: commandText(g)})
	}
	rows = append(rows, overlay.Reading{Label: "Address", Value: g.Address(), Tip: "A game that has this in " + attach.Variable + " connects by itself."})
	game := g.Latest()
	if game == nil {
		if g.Finished() { // the status line may have too little room for why
			rows = append(rows, text(p.sandbox.Progress().Status))
		}
		return append(rows, p.gameButtons(g))
	}
	if !game.About.StepsUnseen {
		rows = append(rows, overlay.Reading{Label: "Settings", Value: game.Settings()})
	}
	rows = append(rows, p.ownLoopRows()...)
	if !g.Attached() {
		rows = append(rows, text(p.sandbox.Progress().Status),
			overlay.Text{Text: "Its frames stay, to be studied in the graphs, compared, or saved from Files. If it runs again, its new frames follow them."})
	}
	return append(rows, p.gameButtons(g))
}

func (p *Panels) gameButtons(g *sandbox.Game) (buttons overlay.Line) {
	leave := "Stop listening"
	if g.Finished() {
		buttons = append(buttons, p.button("Run it again", "Runs "+commandText(g), g.Restart))
	} else if len(g.Command) > 0 {
		leave = "End the game"
	}
	return append(buttons, p.button(leave, "Goes back to the scope's own loop, and clears the graphs.", p.sandbox.GoLive))
}

func commandText(g *sandbox.Game) string {
	words := make([]string, len(g.Command))
	for i, word := range g.Command {
		words[i] = phrase.Echo(word)
	}
	return strings.Join(words, " ")
}
