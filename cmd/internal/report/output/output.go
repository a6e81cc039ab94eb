// Package output opens, feeds and finishes the files that a run's flags or the
// overlay ask for.
package output

import (
	"cmp"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"

	"github.com/stepscope/stepscope/cmd/internal/report/export"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/loop/history"
)

// Files is a run's open outputs.
type Files struct {
	realTime   bool
	recording  *Recording
	streams    []stream
	screenshot *File // until it is taken
}

// stream is frames on their way to a file.
type stream struct {
	flag   string
	frames export.FrameWriter
	spool  *spool
	file   *File // nil for standard output
}

// Open starts every output that the options name. If one cannot be written, no
// file is touched. Only a recording needs the rig, which may otherwise be nil.
func Open(o settings.Options, r *rig.Rig, stdout io.Writer) (*Files, error) {
	if err := CheckPaths(o, stdout); err != nil {
		return nil, err
	}
	if !o.Window {
		o.Screenshot = ""
	}
	var d drafts
	csv, trace, screenshot := d.create("--csv", o.CSV), d.create("--trace", o.Trace), d.create("--screenshot", o.Screenshot)
	f := &Files{realTime: o.Window, screenshot: screenshot}

	// The recording comes last, because opening it empties any older one.
	if o.Record != "" && d.err == nil {
		file, err := os.OpenFile(o.Record, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
		if d.err = flagError("--record", cannotWrite(o.Record, err)); err == nil {
			f.recording = record(r, file, o.Window)
		}
	}
	if d.err != nil {
		d.discard()
		return nil, d.err
	}

	// Standard output comes last, because closing it may wait on its reader.
	if trace != nil {
		f.addStream("--trace", trace, trace, export.NewTrace)
	}
	if csv != nil {
		f.addStream("--csv", csv, csv, export.NewCSV)
	} else if o.CSV == standardOutput {
		f.addStream("--csv", stdout, nil, export.NewCSV)
	}
	return f, nil
}

// drafts creates files until one fails.
type drafts struct {
	files []*File
	err   error
}

func (d *drafts) create(flag, path string) *File {
	if path == "" || path == standardOutput || d.err != nil {
		return nil
	}
	file, err := Create(path)
	if d.err = flagError(flag, err); err == nil {
		d.files = append(d.files, file)
	}
	return file
}

func (d *drafts) discard() {
	for _, file := range d.files {
		file.Discard()
	}
}

// flagError names the flag. It does not wrap: a broken pipe is a failure anywhere
// but on standard output.
func flagError(flag string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %s", flag, err.Error())
}

func (f *Files) addStream(flag string, out io.Writer, file *File, format func(io.Writer) export.FrameWriter) {
	spool := newSpool(out, f.realTime)
	f.streams = append(f.streams, stream{flag, format(spool), spool, file})
}

// Add writes a frame to every output. After an error the run should end; Close
// then says which output failed.
func (f *Files) Add(record history.Record) (err error) {
	for _, s := range f.streams {
		err = cmp.Or(err, s.frames.Write(record))
		if f.realTime {
			err = cmp.Or(err, s.frames.Flush())
		}
	}
	if f.recording != nil {
		err = cmp.Or(err, f.recording.Err())
	}
	return err
}

// Mark labels the end of the latest frame, in the formats that have labels.
func (f *Files) Mark(text string) {
	for _, s := range f.streams {
		s.frames.Mark(text)
	}
}

// Watch gives a game's value in the latest frame, to the formats that keep values.
func (f *Files) Watch(name string, value float64) {
	for _, s := range f.streams {
		s.frames.Watch(name, value)
	}
}

// Language names the game's language, to the formats that keep it.
func (f *Files) Language(name string) {
	for _, s := range f.streams {
		s.frames.Language(name)
	}
}

// Follow has the recording, if there is one, go on with another rig.
func (f *Files) Follow(r *rig.Rig) {
	if f != nil && f.recording != nil {
		f.recording.Follow(r)
	}
}

// WantsScreenshot reports whether --screenshot still waits for its picture.
func (f *Files) WantsScreenshot() bool { return f.screenshot != nil }

// Screenshot saves the picture that --screenshot waits for, if it does.
func (f *Files) Screenshot(picture image.Image) error {
	file := f.screenshot
	if file == nil {
		return nil
	}
	f.screenshot = nil
	if err := file.fill(func(w io.Writer) error { return png.Encode(w, picture) }); err != nil {
		return flagError("--screenshot", err)
	}
	return flagError("--screenshot", file.Commit())
}

// Close finishes every output that it can, and returns the first failure. If
// there was none but that standard output was closed, the error is a [ClosedPipe].
func (f *Files) Close() error {
	var failure, closedPipe error
	if f.screenshot != nil {
		f.screenshot.Discard()
	}
	if f.recording != nil {
		failure = flagError("--record", f.recording.Stop())
	}
	for _, s := range f.streams {
		if err := s.close(); s.file == nil && ClosedPipe(err) {
			closedPipe = err
		} else {
			failure = cmp.Or(failure, flagError(s.flag, err))
		}
	}
	*f = Files{}
	return cmp.Or(failure, closedPipe)
}

// Discard is Close for a run that never began: older files stay as they were.
// A recording, which is written in place, is finished.
func (f *Files) Discard() {
	for _, s := range f.streams {
		_ = s.spool.Close() // nothing of it is wanted
		if s.file != nil {
			s.file.Discard()
		}
	}
	f.streams = nil
	_ = f.Close()
}

func (s stream) close() error {
	err := cmp.Or(s.frames.Close(), s.spool.Close())
	switch {
	case s.file == nil:
	case err != nil:
		s.file.Discard()
	default:
		err = s.file.Commit()
	}
	return err
}
