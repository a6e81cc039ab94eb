package panels

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/study/advise"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/overlay"
)

const adviceName = "Advice"

// describeFinding names the gravest finding beside the status.
func (p *Panels) describeFinding(v *overlay.View) {
	found := p.sandbox.Findings()
	if len(found) == 0 {
		return
	}
	label := found[0].Title
	if len(found) > 1 {
		label += fmt.Sprintf(", and %d more", len(found)-1)
	}
	v.Finding = p.bind("Finding", label, found[0].Text+" Click for the fix.", func(string) error {
		p.tab = adviceName
		return nil
	})
}

func (p *Panels) adviceColumns() [][]overlay.Row {
	var rows []overlay.Row
	switch p.sandbox.Source().(type) {
	case *sandbox.Live, *sandbox.Capture: // neither knows what a game's steps cost
		rows = p.column("What your game costs", "step-cost")
	}
	for _, f := range p.sandbox.Findings() {
		rows = append(rows, overlay.Heading(f.Title), plainText(f.Text), overlay.Text{Text: "Fix: " + f.Fix, Tone: overlay.Good})
	}
	rows = append(rows, overlay.Heading("What to change"))
	advice, whyNot := p.sandbox.Advice()
	if advice == nil {
		return [][]overlay.Row{append(rows, overlay.Text{Text: whyNot})}
	}
	return [][]overlay.Row{append(rows, p.adviceRows(advice)...)}
}

func (p *Panels) adviceRows(advice *advise.Advice) []overlay.Row {
	rows := []overlay.Row{p.adviceButtons(advice)}
	if len(advice.Changes()) == 0 {
		rows = append(rows, plainText("No loop setting needs to change."))
	}
	for _, r := range advice.Changes() {
		rows = append(rows, plainText(withoutFlag(r)), overlay.Text{Text: r.Reason})
	}
	for _, caution := range advice.Cautions() {
		rows = append(rows, plainText(withLabels(caution)))
	}
	if len(advice.Changes()) > 0 {
		rows = append(rows, outcomeTable(advice))
	}
	if advice.Model != nil {
		rows = append(rows, overlay.Text{Text: advice.Model.String()})
	}
	return rows
}

var flagName = regexp.MustCompile(`--[a-z][a-z-]*`)

// withLabels calls each setting in a text what its control is called.
func withLabels(text string) string {
	return flagName.ReplaceAllStringFunc(text, func(flag string) string {
		setting, _ := settings.Find(flag[len("--"):])
		return cmp.Or(setting.Label, flag)
	})
}

// withoutFlag words a change for the window, whose controls go by their labels.
func withoutFlag(r advise.Recommendation) string {
	value := r.Value
	if r.Flag == "--hz" {
		value += " Hz"
	}
	return strings.Replace(r.Change(), r.Flag+" "+r.Value, value, 1)
}

func (p *Panels) adviceButtons(advice *advise.Advice) (buttons overlay.Line) {
	s, changes := p.sandbox, len(advice.Changes())
	if s.Applicable(advice) > 0 {
		const tip = "Takes the advised settings, and Undo takes them back. A log's game is then played under them."
		buttons = append(buttons, p.button("Apply", tip, func() { s.ApplyAdvice(advice) }))
	}
	if changes > 0 {
		buttons = append(buttons, p.button("Show it as code", "Shows the advised loop, to paste into your game.", func() {
			p.tab, p.code.advised = codeName, true
		}))
	}
	if _, game := s.Source().(*sandbox.Game); game {
		buttons = append(buttons, p.button("Advise again", "Takes in the frames that have come since.", s.AdviseAgain))
	}
	if left := changes - s.Applicable(advice); left > 0 {
		buttons = append(buttons, overlay.Text{Text: fmt.Sprintf("Only new code can make %d of these %d changes.", left, changes)})
	}
	return buttons
}

func outcomeTable(advice *advise.Advice) overlay.Table {
	table := overlay.Table{Header: []string{"Settings"}, Rows: [][]string{{"Current"}, {"Advised"}}}
	for _, c := range []compare.Column{compare.Speed, compare.Dropped, compare.P99, compare.Burst, compare.Worst} {
		table.Header = append(table.Header, c.Name)
		table.Rows[0], table.Rows[1] = append(table.Rows[0], c.Cell(advice.Current)), append(table.Rows[1], c.Cell(advice.Advised))
	}
	return table
}

func plainText(text string) overlay.Text { return overlay.Text{Text: text, Tone: overlay.Plain} }
