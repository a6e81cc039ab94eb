// Package output opens, feeds and finishes the files that a run's flags ask for.
package output

import (
	"errors"
	"io"

	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/cmd/internal/settings"
	"github.com/stepscope/stepscope/loop/history"
)

// Files is a run's open outputs.
type Files struct{ finish []func() error }

// Open starts every output that the options name, and has the rig feed them.
// A failed write stops the rig, and comes back from Close.
func Open(o settings.Options, r *rig.Rig, stdout io.Writer) (*Files, error) {
	files := &Files{}
	if o.CSV == "" {
		return files, nil
	}
	out, commit := stdout, func() error { return nil }
	if o.CSV != "-" {
		file, err := Create(o.CSV)
		if err != nil {
			return nil, err
		}
		out, commit = file, file.Commit
	}
	csv := history.NewCSV(out)
	r.OnFrame = append(r.OnFrame, func(record history.Record) {
		if csv.Write(record) != nil || o.Window && csv.Flush() != nil {
			r.Stop()
		}
	})
	files.finish = append(files.finish, csv.Flush, commit)
	return files, nil
}

// Close finishes every output.
func (f *Files) Close() (err error) {
	for _, finish := range f.finish {
		err = errors.Join(err, finish())
	}
	return err
}
