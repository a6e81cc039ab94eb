package panels

import (
	"path/filepath"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/overlay"
)

// logColumns keeps what the file holds apart from the user's own settings.
func (p *Panels) logColumns(l *sandbox.Log) [][]overlay.Row {
	switch e := p.sandbox.Settings().Engine(); {
	case l.AsItRan():
		return p.stack(p.sourceRows(), p.ownLoopRows())
	case e != nil:
		own, lacked := p.engineColumns(e)
		return p.stack(p.sourceRows(), own, lacked, p.column("Load", "step-cost"))
	}
	return p.stack(p.sourceRows(), p.column("Stepped by your settings", "preset", "hz", "step-cost"), p.guardColumn())
}

func (p *Panels) logRows(l *sandbox.Log) []overlay.Row {
	totals, heading := p.sandbox.History().Totals(), "Capture, whole"
	if l.AsItRan() {
		heading = "Log, as its own loop ran"
	}
	rows := []overlay.Row{
		overlay.Heading(heading),
		overlay.Reading{Label: "File", Value: filepath.Base(l.Path), Tip: l.Path},
		overlay.Reading{Label: phrase.Count(int(totals.Frames), "frame"), Value: "in " + phrase.Time(totals.Real)},
	}
	rows = append(rows, p.playLogRows(l.Path, l.Stream.Log)...)
	return append(rows, p.button("Play its frame times", "Paces the sandbox's loop to them, in real time.", l.Play))
}

// ownLoopRows names the loop of a log or of an attached game.
func (p *Panels) ownLoopRows() []overlay.Row {
	m, watched := p.sandbox.Model()
	if !watched || p.stepsUnseen() {
		return nil
	}
	return []overlay.Row{overlay.Heading("Its loop"), plainText(phrase.Capital(m.Account()))}
}

// showWholeRows offers a playing capture's whole view.
func (p *Panels) showWholeRows(c *sandbox.Capture) []overlay.Row {
	if c.File == nil {
		return nil
	}
	return []overlay.Row{p.button("Show it whole", "Shows every frame at once, to zoom into. A capture with no steps is stepped by your settings.", c.ShowWhole)}
}
