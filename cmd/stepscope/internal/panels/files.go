package panels

import (
	"cmp"
	"os"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/stepscope/stepscope/cmd/internal/report/export"
	"github.com/stepscope/stepscope/overlay"
)

const (
	defaultSettingsFile = "stepscope.toml"
	replaceLabel        = "Replace it"
)

type filesTab struct {
	settingsFile string
	exists       bool // Save has found that file there, and asks
}

func newFilesTab(settingsFile string) filesTab {
	return filesTab{settingsFile: cmp.Or(settingsFile, defaultSettingsFile)}
}

// noteEdit lets only the very next click confirm.
func (t *filesTab) noteEdit(id string) { t.exists = t.exists && id == replaceLabel }

func (p *Panels) filesColumns() [][]overlay.Row {
	return [][]overlay.Row{p.saveRows(), p.copyRows(), p.settingsFileRows()}
}

func (p *Panels) saveRows() []overlay.Row {
	const fresh = " It goes into the current folder, under a new name."
	s := p.sandbox
	record := p.button("Start recording", "Restarts the world and records every input and edit, to be replayed and checked."+fresh, s.ToggleRecording)
	if s.Recording() {
		record = p.button("Stop recording", "Finishes the recording, and says where it went.", s.ToggleRecording)
		record.Chosen = true
	}
	rows := []overlay.Row{
		overlay.Heading("Save a file"),
		p.button("Frames as CSV", "One row for each remembered frame."+fresh, s.SaveCSV),
		p.button("Frames as a Perfetto trace", "A Chrome JSON trace of the remembered frames."+fresh, s.SaveTrace),
		p.button("Screenshot", "The window as a PNG."+fresh, s.SaveScreenshot),
	}
	if s.Source().Simulated() || s.Recording() {
		rows = append(rows, record)
	}
	return rows
}

func (p *Panels) copyRows() []overlay.Row {
	return []overlay.Row{
		overlay.Heading("Copy the settings"),
		p.copier("As a command line", "Copies the flags that start the window like this. The Code tab has the loop as code.", func() (text, what string) {
			line := export.CommandLine(p.sandbox.Exportable())
			return line, line
		}),
	}
}

// copier is a button that puts text on the clipboard, and says what it was.
func (p *Panels) copier(label, tip string, write func() (text, what string)) overlay.Button {
	return overlay.Button{Control: p.bind(label, label, tip, func(string) error {
		text, what := write()
		err := sdl.SetClipboardText(text)
		if err == nil {
			p.sandbox.Say("Copied " + what)
		}
		return err
	})}
}

func (p *Panels) settingsFileRows() []overlay.Row {
	s, t := p.sandbox, &p.files
	name := p.field("Settings file", "The file to save to or load from.", t.settingsFile, func(path string) { *t = newFilesTab(typedPath(path)) })
	name.Label = ""

	save := p.button("Save", "Writes the settings as TOML, for --config.", func() {
		if _, err := os.Lstat(t.settingsFile); err == nil {
			t.exists = true
		} else {
			s.SaveSettings(t.settingsFile)
		}
	})
	if t.exists {
		save = p.button(replaceLabel, "Writes the settings over that file.", func() {
			t.exists = false
			s.SaveSettings(t.settingsFile)
		})
		save.Note = "That file exists."
	}
	return []overlay.Row{
		overlay.Heading("Settings file"), name, save,
		p.button("Load", "Reads the file over the defaults. If any of it is wrong, nothing changes.", func() { s.LoadSettings(t.settingsFile) }),
	}
}
