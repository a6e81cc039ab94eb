package output

import (
	"cmp"
	"os"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/source/recording"
)

// Recording is a recording under way. It is written in place, not as a draft,
// so that whatever a crash leaves of it can be replayed.
type Recording struct {
	file     *File
	spool    *spool
	recorder *recording.Recorder // nil once stopped
	err      error
}

// StartRecording restarts the rig on a new world and records it to a new file in
// dir, with no waiting for the disk. Call it between frames. On an error the
// rig goes on as it was, and the world is still the caller's.
func StartRecording(r *rig.Rig, fresh rig.Built, dir string) (*Recording, error) {
	file, err := createFree(dir, "stepscope-recording", "rec")
	if err != nil {
		return nil, err
	}
	r.Restart(fresh)
	return record(r, file, true), nil
}

func record(r *rig.Rig, file *os.File, realTime bool) *Recording {
	rec := &Recording{file: &File{path: file.Name(), file: file}}
	rec.spool = newSpool(rec.file, realTime)
	rec.recorder = recording.NewRecorder(rec.spool, r)
	return rec
}

// Follow records another rig from here on, as a new world. Call it between frames.
func (rec *Recording) Follow(r *rig.Rig) {
	if rec.recorder != nil {
		rec.recorder.Follow(r)
	}
}

// Path returns where the recording goes.
func (rec *Recording) Path() string { return rec.file.path }

// Err returns the failure that has cut the recording short, if there is one.
func (rec *Recording) Err() error {
	if rec.recorder == nil {
		return rec.err
	}
	return rec.recorder.Err()
}

// Stop finishes the file. Call it between frames; a second call changes nothing.
func (rec *Recording) Stop() error {
	if rec.recorder != nil {
		rec.err = cmp.Or(rec.recorder.Close(), rec.spool.Close(), rec.file.Commit())
		rec.recorder = nil
	}
	return rec.err
}
