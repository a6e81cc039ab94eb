package panels

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/overlay"
)

// command is what a row does with the text of an edit. An error is shown at the row.
type command func(text string) error

// bind returns the part that every row has. A row is known by its label, and
// one that shows none needs an ID.
func (p *Panels) bind(id, label, tip string, do command) overlay.Control {
	p.commands[id] = do
	return overlay.Control{ID: id, Label: label, Tip: tip}
}

func (p *Panels) button(label, tip string, do func()) overlay.Button {
	return overlay.Button{Control: p.bind(label, label, tip, func(string) error {
		do()
		return nil
	})}
}

func (p *Panels) checkbox(label, tip string, on bool, set func(bool)) overlay.Switch {
	return overlay.Switch{On: on, Control: p.bind(label, label, tip, func(text string) error {
		set(text == "true")
		return nil
	})}
}

func (p *Panels) field(label, tip, shown string, set func(string)) overlay.Field {
	return overlay.Field{Text: shown, Control: p.bind(label, label, tip, func(text string) error {
		set(text)
		return nil
	})}
}

func (p *Panels) menu(label, tip, shown string, items []overlay.Item, choose func(index int)) overlay.Menu {
	return overlay.Menu{Shown: shown, Items: items, Control: p.bind(label, label, tip, func(name string) error {
		if i := slices.IndexFunc(items, func(item overlay.Item) bool { return item.Name == name }); i >= 0 {
			choose(i)
		}
		return nil
	})}
}

func (p *Panels) position(label, tip string, at, end int64, seek func(int64)) overlay.Position {
	return overlay.Position{At: at, End: end, Control: p.bind(label, label, tip, func(text string) error {
		to, err := strconv.ParseInt(text, 10, 64)
		if err == nil {
			seek(to)
		}
		return err
	})}
}

var tones = [...]overlay.Tone{sandbox.Plain: overlay.Plain, sandbox.Good: overlay.Good, sandbox.Bad: overlay.Bad}

func text(n sandbox.Notice) overlay.Text { return overlay.Text{Text: n.Text, Tone: tones[n.Tone]} }

func codeRow(text string) (lines overlay.Code) {
	for line := range strings.SplitSeq(text, "\n") {
		lines = append(lines, overlay.CodeLine{Text: line})
	}
	return lines
}
