package panels

import (
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/overlay"
)

// logColumns keeps what the file holds apart from the user's own settings.
func (p *Panels) logColumns(l *sandbox.Log) [][]overlay.Row {
	if e := p.sandbox.Settings().Engine(); e != nil && !l.AsItRan() {
		source := append(p.sourceRows(), p.line("step-cost", "draw-cost")...) // a heading would not fit
		return append([][]overlay.Row{source}, p.engineColumns(e)...)
	}
	if !l.AsItRan() {
		return [][]overlay.Row{
			p.sourceRows(),
			p.column("Stepped by your settings", "preset", "hz", "snap", "step-cost", "draw-cost"),
			p.column("Guards", "max-frame", "max-steps", "max-accum", "overflow"),
		}
	}
	return [][]overlay.Row{
		p.sourceRows(),
		ownLoopRows(l),
		p.column("Your settings, for a rerun", "preset", "hz", "max-frame", "max-steps", "max-accum"),
	}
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
	guard := func(label, value string, on bool) overlay.Row {
		switch {
		case !log.HasGuards():
			value = "not in the log"
		case !on:
			value = "off"
		}
		return overlay.Reading{Label: label, Value: value}
	}
	return []overlay.Row{
		overlay.Heading("Its own settings"),
		overlay.Reading{Label: "Step", Value: step, Tip: "If the settings changed, these are the ones that were in force for longest."},
		guard("MAX_FRAME", phrase.Time(c.MaxFrame), c.MaxFrame > 0),
		guard("Step cap", strconv.Itoa(c.MaxSteps), c.MaxSteps > 0),
		guard("MAX_ACCUM", phrase.Time(c.MaxAccum), c.MaxAccum > 0),
	}
}

// showWholeRows offers a playing capture's whole view.
func (p *Panels) showWholeRows(c *sandbox.Capture) []overlay.Row {
	if c.File == nil {
		return nil
	}
	return []overlay.Row{p.button("Show it whole", "Shows every frame at once, to zoom into. A capture with no steps is stepped by your settings.", c.ShowWhole)}
}
