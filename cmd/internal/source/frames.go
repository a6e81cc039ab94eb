package source

import (
	"fmt"
	"strconv"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
	"github.com/stepscope/stepscope/cmd/internal/source/workload"
	"github.com/stepscope/stepscope/loop"
)

// Purpose is what a command wants a capture or a workload for.
type Purpose uint8

const (
	// ToPlay plays a --capture's frame times as they are.
	ToPlay Purpose = iota
	// ToCompare makes a workload of a --capture that is a log, so that no loop
	// is charged for the slow frames of another.
	ToCompare
)

// Frames is what the --capture, --workload or --frames of some options come to.
type Frames struct {
	// Options is those options with the frames in their Plan, at the frame rate of
	// a log. Workload names the file if it is played as one, and otherwise Capture.
	Options settings.Options

	Capture *capture.Capture // nil unless the file is a capture or a log
	Stream  *capture.Stream
	// Workload is the game as the file has it, whatever the options make of its costs, or nil.
	Workload *workload.Workload

	Notes []string // how the file was taken, and its warnings, for the user to see
}

// Log returns the game's log, or nil if the frames are not from one.
func (f Frames) Log() *capture.Log {
	if f.Stream == nil {
		return nil
	}
	return f.Stream.Log
}

// Load reads the file that the options name, if any, and plans a run on it.
func Load(o settings.Options, purpose Purpose, progress Progress) (Frames, error) {
	f, err := Read(o, progress)
	if err != nil || f.Workload != nil {
		return f, err
	}
	return f.Plan(purpose)
}

// Plan is the second half of [Load], for a stream that has been read.
func (f Frames) Plan(purpose Purpose) (Frames, error) {
	o := f.Options
	if f.Capture != nil && len(f.Capture.Streams) > 1 && o.Stream != f.Stream.Name() {
		f.notef("using %s, one of %d streams; stepsim inspect lists them, and --stream picks one", f.Stream.Name(), len(f.Capture.Streams))
	}

	wanted := o.Workload != "" || purpose == ToCompare
	if log := f.Log(); wanted && log != nil && log.HasStepCosts() {
		err := f.useLog(log)
		return f, err
	}
	if f.Stream != nil {
		f.useCapture(wanted)
	}
	if o := f.Options; o.VSync && len(o.Plan.Frames) > 0 && !o.Window {
		f.useDisplay()
	}
	return f, nil
}

// Read is the first half of [Load]: it reads the file, and chooses a capture's stream.
func Read(o settings.Options, progress Progress) (Frames, error) {
	f := Frames{Options: o}
	var file File
	var err error
	switch {
	case o.Workload != "":
		if file, err = Open(o.Workload, progress, Phases, Capture); err != nil {
			return f, fmt.Errorf("--workload %w", err)
		}
	case o.Capture != "":
		if file, err = Open(o.Capture, progress, Capture); err != nil {
			return f, err
		}
	default:
		return f, nil
	}

	if file.Kind == Phases {
		if o.Stream != "" {
			return f, fmt.Errorf("--stream %s: %s has phases, and no streams to choose from", phrase.Echo(o.Stream), phrase.Path(o.Workload))
		}
		f.useWorkload(file.Phases)
		return f, nil
	}
	f.Capture = file.Capture
	if f.Stream, err = file.Stream(o.Stream); err != nil {
		return f, fmt.Errorf("--stream %s: %w", phrase.Echo(o.Stream), err)
	}
	if o.Workload != "" && f.Stream.LogErr != nil {
		return f, fmt.Errorf("--workload %w", phrase.FileError(o.Workload, f.Stream.LogErr))
	}
	for _, warning := range f.Capture.Warnings {
		f.notef("warning: %s", warning)
	}
	return f, nil
}

func (f *Frames) notef(format string, args ...any) {
	f.Notes = append(f.Notes, fmt.Sprintf(format, args...))
}

func (f *Frames) useWorkload(w *workload.Workload) {
	o := &f.Options
	if f.Workload, o.Plan.Workload = w, w; o.FreeSteps() {
		o.Plan.Workload = rig.FreeSteps(w)
	}
}

func (f *Frames) useLog(log *capture.Log) error {
	o := &f.Options
	if o.Capture != "" {
		o.Workload, o.Capture, o.Stream = o.Capture, "", ""
		f.notef("%s is a log with step costs, so it is taken as a workload: each loop makes its own frames of that game", phrase.Path(o.Workload))
	}
	w, err := workload.FromLog(log.Records())
	if err != nil {
		return phrase.FileError(o.Workload, err)
	}
	f.useWorkload(w)
	if !o.Has("fps") {
		o.FPS = w.Pacing().FPS
		if !o.Has("vsync") {
			o.VSync = w.Pacing().VSync
		}
	}
	return nil
}

func (f *Frames) useCapture(workloadWanted bool) {
	o := &f.Options
	if o.Workload != "" {
		o.Capture, o.Workload = o.Workload, ""
		o.VSync = o.VSync && o.Has("vsync")
	}
	o.Plan.Frames = f.Stream.Frames
	switch path, log := phrase.Path(o.Capture), f.Log(); {
	case f.Stream.LogErr != nil: // which has had its own warning
	case workloadWanted:
		f.notef("%s %s", path, workload.OnlyACapture)
	case o.Load.StepCost > 0 && log != nil && log.HasStepCosts():
		f.notef("the frames of %s already hold its own loop's steps; --workload takes them out", path)
	}
}

// useDisplay settles the period that vsync rounds listed frames up to.
func (f *Frames) useDisplay() {
	o, from := &f.Options, "from --fps"
	if !o.Has("fps") {
		var shown bool
		from = "a common display near the frames' own rate; --fps sets another"
		if o.FPS, shown = workload.DisplayRate(o.Plan.Frames); shown {
			from = "the display that the frames show; --fps sets another"
		}
	}
	o.Plan.Frames = workload.SnapToDisplay(o.Plan.Frames, o.FPS)
	f.notef("--vsync rounds each frame up to whole periods of %s (%s Hz, %s)",
		phrase.Time(loop.Hz(o.FPS)), strconv.FormatFloat(o.FPS, 'g', 5, 64), from)
}
