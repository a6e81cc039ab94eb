package panels

import (
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/study/code"
	"github.com/stepscope/stepscope/overlay"
)

const codeName = "Code"

type codeTab struct {
	language string // as the user chose it, or "" for the game's own
	advised  bool   // it shows the advised loop, and not the present one

	// The listing is written again only when one of these two changes.
	listing  code.Listing
	written  string // in this language
	settings engine.Settings
}

func (t *codeTab) write(language code.Language, settings engine.Settings) code.Listing {
	if t.written != language.Name || t.settings != settings {
		t.listing, t.written, t.settings = code.Write(language, settings), language.Name, settings
	}
	return t.listing
}

func (p *Panels) codeColumns() [][]overlay.Row {
	s, t := p.sandbox, &p.code
	shown, about, running := s.Loop().Stepping(), "The line of a guard lights when it acts.", true
	if t.advised {
		advice, whyNot := s.Advice()
		if advice == nil {
			return [][]overlay.Row{{p.codeChoice(), overlay.Text{Text: whyNot}}}
		}
		if len(advice.Changes()) > 0 {
			shown, about, running = advice.Settings.Stepping(), "This is the advised loop, which is not running.", false
		}
	} else if rule, _ := engine.Find(engine.Default); p.stepsUnseen() {
		shown, about, running = rule.Settings(), "The game's own loop cannot be seen. This one has guards, and reports its steps.", false
	} else if !shown.Accumulates() {
		rule.Config.Step = shown.Step
		shown, about, running = rule.Settings(), "The current loop has no accumulator. This one should replace it.", false
	}

	language := code.Offered(s.Language())
	if t.language != "" {
		language = code.Offered(t.language)
	}
	listing := t.write(language, shown)
	lines := make(overlay.Code, len(listing))
	for i, line := range listing {
		if lines[i].Text = line.Text; running {
			lines[i].Guard = line.Guard
		}
	}

	controls := append(p.codeChoice(), p.copier("Copy", "Copies this, to paste into your game.", func() (text, what string) {
		return listing.String(), "the loop as code"
	}))
	if e := shown.Engine(); e != nil {
		about = e.Name + " runs the loop, with these settings. " + about
	} else {
		controls = append(controls, p.languageMenu(language))
	}
	rows := []overlay.Row{controls, overlay.Text{Text: about}, lines}
	if running && s.Source().Locked("step-cost") == "" {
		rows = append(rows, append(p.line("step-cost"), p.hotkeyButtons()...))
	}
	return [][]overlay.Row{rows}
}

func (p *Panels) codeChoice() overlay.Line {
	t := &p.code
	present := p.button("Current", "Shows the loop as it is set now.", func() { t.advised = false })
	advised := p.button("Advised", "Shows the loop that the Advice tab recommends.", func() { t.advised = true })
	present.Chosen, advised.Chosen = !t.advised, t.advised
	return overlay.Line{present, advised}
}

func (p *Panels) languageMenu(shown code.Language) overlay.Menu {
	languages := code.Languages()
	items := make([]overlay.Item, len(languages))
	for i, l := range languages {
		items[i].Name = l.Title
	}
	return p.menu("Language", "The language to write the loop in.", shown.Title, items, func(i int) { p.code.language = languages[i].Name })
}
