// Package export writes frames and settings in forms that other programs read.
package export

import (
	"io"
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

// FrameWriter writes frames as they come, in some format.
type FrameWriter interface {
	Write(history.Record) error
	// Mark labels the end of the latest frame. An error comes from the next call.
	Mark(text string)
	// Flush passes on what is buffered.
	Flush() error
	// Close finishes the format. It leaves the writer below open.
	Close() error
}

type csvWriter struct{ *history.CSV }

// Mark does nothing: every row is a frame.
func (csvWriter) Mark(string) {}

func (c csvWriter) Close() error { return c.Flush() }

// NewCSV returns a writer of one row per frame.
func NewCSV(w io.Writer) FrameWriter { return csvWriter{history.NewCSV(w)} }

// Mark is a label on a history's time axis.
type Mark struct {
	Time time.Duration
	Text string
}

// CSV writes frames as --csv does.
func CSV(w io.Writer, records []history.Record) error { return writeAll(NewCSV(w), records, nil) }

// Trace writes frames as --trace does, with any marks, oldest first, that fall among them.
func Trace(w io.Writer, records []history.Record, marks ...Mark) error {
	return writeAll(NewTrace(w), records, marks)
}

func writeAll(w FrameWriter, records []history.Record, marks []Mark) error {
	for _, record := range records {
		if err := w.Write(record); err != nil {
			return err
		}
		for ; len(marks) > 0 && marks[0].Time <= record.Time; marks = marks[1:] {
			if marks[0].Time >= record.Time-record.Real { // or its frame has been forgotten
				w.Mark(marks[0].Text)
			}
		}
	}
	return w.Close()
}
