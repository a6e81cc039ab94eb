// Package export writes frames and settings in forms that other programs read.
package export

import (
	"cmp"
	"io"

	"github.com/stepscope/stepscope/loop/history"
)

// FrameWriter writes frames as they come, in some format.
type FrameWriter interface {
	Write(history.Record) error
	// Mark labels the end of the latest frame. An error comes from the next call.
	Mark(text string)
	// Watch gives a game's value in the latest frame. Language says that a game is
	// attached, and gives its language if that is known.
	Watch(name string, value float64)
	Language(name string)
	// Flush passes on what is buffered.
	Flush() error
	// Close finishes the format. It leaves the writer below open.
	Close() error
}

// csvWriter keeps each row until the next frame, since its marks come after it.
type csvWriter struct {
	out            io.Writer
	rows           *history.CSV // made with the first, by when the language is known
	latest         history.Record
	pending, game  bool
	language, mark string
}

// longestCell is how many bytes of one frame's marks a row keeps.
const longestCell = 1000

// NewCSV returns a writer of one row per frame.
func NewCSV(w io.Writer) FrameWriter { return &csvWriter{out: w} }

func (c *csvWriter) Write(r history.Record) error {
	var err error
	if c.pending {
		err = c.writePending()
	}
	c.latest, c.pending = r, true
	return err
}

func (c *csvWriter) writePending() error {
	if c.rows == nil {
		c.rows = history.NewGameCSV(c.out, c.language)
	}
	if !c.pending {
		return nil
	}
	err := c.rows.WriteMarked(c.latest, c.mark)
	c.pending, c.mark = false, ""
	return err
}

func (c *csvWriter) Mark(text string) {
	if c.mark == "" {
		c.mark = text
	} else if len(c.mark) < longestCell {
		c.mark += " | " + text
	}
}

func (c *csvWriter) Language(name string) { c.language, c.game = name, true }

// Watch does nothing: the columns are fixed before any value is known.
func (*csvWriter) Watch(string, float64) {}

// Flush passes on the latest row too, unless it is a game's, which may yet be marked.
func (c *csvWriter) Flush() error {
	switch {
	case !c.game:
		return c.Close()
	case c.rows == nil:
		return nil
	}
	return c.rows.Flush()
}

func (c *csvWriter) Close() error {
	err := c.writePending()
	return cmp.Or(err, c.rows.Flush())
}

// Notes are what a game has said beside its frames.
type Notes struct {
	Marks    []history.Mark // oldest first
	Language string
	Values   func(frame int64, each func(name string, value float64)) // may be nil
}

// WriteAll writes frames with their notes, and closes the writer.
func WriteAll(w FrameWriter, records []history.Record, notes Notes) error {
	w.Language(notes.Language)
	marks := notes.Marks
	for _, record := range records {
		if err := w.Write(record); err != nil {
			return err
		}
		if notes.Values != nil {
			notes.Values(record.Number, w.Watch)
		}
		for ; len(marks) > 0 && marks[0].Time <= record.Time; marks = marks[1:] {
			if marks[0].Time >= record.Time-record.Real { // or its frame has been forgotten
				w.Mark(marks[0].Text)
			}
		}
	}
	return w.Close()
}
