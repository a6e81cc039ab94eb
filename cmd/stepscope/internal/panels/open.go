package panels

import (
	"github.com/stepscope/stepscope/cmd/stepscope/internal/filedialog"
	"github.com/stepscope/stepscope/overlay"
)

const (
	openLabel = "Open…"
	pathLabel = "Open file"
)

// opener is the ways of choosing a file to open.
type opener struct {
	typed    string                   // stays in its field if it fails to open, to be mended
	dialog   <-chan filedialog.Answer // while it is open
	noDialog bool                     // the desktop has been found to have none
}

// yourGameMenu leads from the sandbox to the user's own frames.
func (p *Panels) yourGameMenu() overlay.Menu {
	const name = "Your game"
	items := []overlay.Item{
		{Name: openLabel, Detail: "a log, a capture, a workload or a recording"},
		{Name: "Attach", Detail: "a game as it runs"},
	}
	commands := []func(){p.askForFile, p.listen}
	menu := p.menu(name, "Shows your own game's frames in these graphs.", name, items, func(i int) { commands[i]() })
	menu.Label = ""
	return menu
}

func (p *Panels) openRows() []overlay.Row {
	return []overlay.Row{
		overlay.Heading("Your own frames"),
		p.button(openLabel, "Chooses a log, a capture (PresentMon, MangoHud and others), a workload or a recording.", p.askForFile),
		overlay.Text{Text: "Or drop a file here, or type its path:"},
		p.pathField(),
	}
}

func (p *Panels) pathField() overlay.Field {
	field := p.field(pathLabel, "The file's path. Enter opens it.", p.opener.typed, func(path string) {
		if p.opener.typed = path; path != "" {
			p.sandbox.Open(typedPath(path))
		}
	})
	field.Label = ""
	return field
}

func (p *Panels) askForFile() {
	if p.opener.dialog == nil {
		p.opener.dialog = filedialog.Ask("Open a log, a capture, a workload or a recording")
	}
}

// takeAnswer opens the file that the dialog has chosen, if it has by now.
func (p *Panels) takeAnswer() {
	select {
	case answer := <-p.opener.dialog:
		p.opener.dialog, p.opener.noDialog = nil, answer.Err != nil
		if answer.Err != nil {
			p.tab = framesName
			p.overlay.Refuse(pathLabel, "This desktop has no file dialog to offer. Type the path here, or drop the file on the window.")
		} else if answer.Path != "" {
			p.sandbox.Open(answer.Path)
		}
	default:
	}
}
