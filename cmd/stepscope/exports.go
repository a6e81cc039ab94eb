package main

import (
	"image/png"
	"io"
	"path/filepath"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/stepscope/stepscope/cmd/internal/export"
	"github.com/stepscope/stepscope/cmd/internal/output"
	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/render"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay"
)

const exportFolder = "."

// exports is what the Files tab is in the middle of.
type exports struct {
	screenshotDue bool
	recording     *output.Recording
	settingsFile  string
	loaded        rig.Settings // from that file, on their way to the rig
	replacing     string       // the file that one more click on Save would replace
}

func (s *sandbox) filesColumns() [][]overlay.Row {
	const fresh = " It goes into the current folder, under a new name."
	record := button(recordID, "", "Start recording", "Restarts the world and records every input and edit, to be replayed and checked."+fresh)
	if s.exports.recording != nil {
		record.Label, record.Tip, record.Chosen = "Stop recording", "Finishes the recording, and says where it went.", true
	}
	save := button(saveID, "", "Save", "Writes the settings as TOML, for --config.")
	if s.exports.replacing == s.settingsFile() {
		save.Label, save.Note = "Replace it", "That file exists."
	}
	return [][]overlay.Row{{
		overlay.Heading("Save a file"),
		record,
		button(exportID, "csv", "Frames as CSV", "One row for each remembered frame."+fresh),
		button(exportID, "trace", "Frames as a Perfetto trace", "A Chrome JSON trace of the remembered frames."+fresh),
		button(exportID, "png", "Screenshot", "The window as a PNG."+fresh),
	}, {
		overlay.Heading("Copy the settings"),
		button(exportID, "command", "As a command line", "Copies the flags that start the window like this."),
		button(exportID, "go", "As Go, for package loop", "Copies the clock's settings as code for your game."),
	}, {
		overlay.Heading("Settings file"),
		overlay.Field{Control: overlay.Control{ID: settingsFileID, Tip: "The file to save to or load from."}, Text: s.settingsFile()},
		save,
		button(loadID, "", "Load", "Reads the file over the defaults. If any of it is wrong, nothing changes."),
	}}
}

func (s *sandbox) export(what string) error {
	switch what {
	case "csv":
		s.saveFrames("stepscope-frames", ".csv", export.CSV)
	case "trace":
		s.saveFrames("stepscope-trace", ".json", export.Trace)
	case "png":
		s.exports.screenshotDue = true
	case "command":
		line := export.CommandLine(s.rig.Settings())
		return s.copy(line, line)
	case "go":
		return s.copy(export.GoSnippet(s.rig.Settings()), "the clock as Go code")
	}
	return nil
}

func (s *sandbox) copy(text, what string) error {
	if err := sdl.SetClipboardText(text); err != nil {
		return err
	}
	s.say("Copied " + what)
	return nil
}

// takeScreenshot reads the pixels now, and leaves compressing them for later.
func (s *sandbox) takeScreenshot() {
	if s.exports.screenshotDue {
		s.exports.screenshotDue = false
		shot := render.Screenshot(s.screen.Framebuffer())
		s.save("stepscope", ".png", func(w io.Writer) error { return png.Encode(w, shot) })
	}
}

// saveFrames has the room for its copy paged in first, away from the frames,
// since that takes several times as long as the copying.
func (s *sandbox) saveFrames(stem, extension string, encode func(io.Writer, []history.Record) error) {
	const meanwhile = 1000
	size := s.rig.History.Len() + meanwhile
	makeRoom := func() ([]history.Record, error) {
		room := make([]history.Record, size)
		for i := range room { // unlike one long clear, this cannot hold up the collector
			room[i].Number = -1
		}
		return room, nil
	}
	write(&s.jobs, makeRoom, func(room []history.Record, _ error) {
		records := s.rig.History.AppendFrom(room[:0], 0)
		s.save(stem, extension, func(w io.Writer) error { return encode(w, records) })
	})
}

func (s *sandbox) save(stem, extension string, encode func(io.Writer) error) {
	write(&s.jobs, func() (string, error) {
		return output.Save(exportFolder, stem, extension, func(w io.Writer) error { return encode(s.jobs.gently(w)) })
	}, s.saved)
}

func (s *sandbox) saved(path string, err error) {
	if err != nil {
		s.warn(err.Error())
		return
	}
	if full, err := filepath.Abs(path); err == nil {
		path = full
	}
	s.say("Saved " + path)
}
