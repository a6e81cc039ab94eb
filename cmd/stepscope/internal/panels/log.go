package panels

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay"
)

// logColumns keeps what the file holds apart from the user's own settings.
func (p *Panels) logColumns(l *sandbox.Log) [][]overlay.Row {
	switch e := p.sandbox.Settings().Engine(); {
	case l.AsItRan():
		return p.stack(p.sourceRows(), ownLoopRows(l))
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

// ownLoopRows gives the settings that a log was written under, and how they did.
func ownLoopRows(l *sandbox.Log) []overlay.Row {
	log := l.Stream.Log
	c, step := log.Config(), "variable"
	if !log.Variable() {
		step = fmt.Sprintf("%s (%s)", phrase.Time(c.Step), phrase.Rate(c.Step))
	}
	rows := []overlay.Row{
		overlay.Heading("Its own settings"),
		overlay.Reading{Label: "Step length", Value: step, Tip: "If the settings changed, these are the ones that were in force for longest."},
	}
	for _, g := range history.Guards() {
		setting, _ := settings.Find(g.Key)
		value := strings.TrimPrefix(g.Describe(c), g.Name+" ")
		if !log.HasGuards() {
			value = "not in the log"
		}
		rows = append(rows, overlay.Reading{Label: setting.Label, Value: value})
	}
	return rows
}

// showWholeRows offers a playing capture's whole view.
func (p *Panels) showWholeRows(c *sandbox.Capture) []overlay.Row {
	if c.File == nil {
		return nil
	}
	return []overlay.Row{p.button("Show it whole", "Shows every frame at once, to zoom into. A capture with no steps is stepped by your settings.", c.ShowWhole)}
}
