package sandbox

import (
	"image/png"
	"io"
	"path/filepath"
	"slices"

	"github.com/stepscope/stepscope/cmd/internal/report/export"
	"github.com/stepscope/stepscope/cmd/internal/report/output"
	"github.com/stepscope/stepscope/loop/history"
)

// Exports go here, each under a new name.
const exportFolder = "."

// SaveCSV saves the remembered frames as CSV, with their marks.
func (s *Sandbox) SaveCSV() { s.saveFrames("stepscope-frames", ".csv", export.NewCSV) }

// SaveTrace saves the remembered frames as a trace, with their marks and a game's values.
func (s *Sandbox) SaveTrace() { s.saveFrames("stepscope-trace", ".json", export.NewTrace) }

// SaveScreenshot reads the window's pixels now, and leaves compressing them for later.
func (s *Sandbox) SaveScreenshot() {
	shot := s.window.Screenshot()
	s.save("stepscope", ".png", func(w io.Writer) error { return png.Encode(w, shot) })
}

// saveFrames pages in the memory for its copy in the background, since that takes
// several times as long as the copying.
func (s *Sandbox) saveFrames(stem, extension string, format func(io.Writer) export.FrameWriter) {
	const spare = 1000 // frames, for those that come meanwhile
	frames := s.History()
	game, _ := s.source.(*Game)
	marks := slices.Clone(s.Marks())
	size := frames.Len() + spare
	makeRoom := func() ([]history.Record, error) {
		room := make([]history.Record, size)
		for i := range room { // unlike one long clear, this cannot hold up the collector
			room[i].Number = -1
		}
		return room, nil
	}
	mustFinish(&s.jobs, makeRoom, func(room []history.Record, _ error) {
		records := frames.AppendFrom(room[:0], 0)
		var notes export.Notes
		if game != nil {
			notes = game.notes()
		}
		notes.Marks = marks
		s.save(stem, extension, func(w io.Writer) error { return export.WriteAll(format(w), records, notes) })
	})
}

func (s *Sandbox) save(stem, extension string, encode func(io.Writer) error) {
	mustFinish(&s.jobs, func() (string, error) {
		return output.Save(exportFolder, stem, extension, func(w io.Writer) error { return encode(s.jobs.throttle(w)) })
	}, s.saved)
}

func (s *Sandbox) saved(path string, err error) {
	if err != nil {
		s.warn(err.Error())
		return
	}
	if full, err := filepath.Abs(path); err == nil {
		path = full
	}
	s.Say("Saved " + path)
}
