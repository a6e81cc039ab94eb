package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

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
	// ToAdvise is ToCompare, and starts from a log's own step and guards.
	ToAdvise
)

// LoadFrames reads the capture or workload that the options name into their
// plan, and says how it was taken. Afterwards o.Workload names the file if it
// is played as a workload, and o.Capture if it is played as a capture. A capture
// or a log is also returned.
func LoadFrames(cmd *cobra.Command, o *settings.Options, purpose Purpose) (*capture.Capture, *capture.Stream, error) {
	phases, file, stream, err := readInput(cmd, o)
	if err != nil {
		return nil, nil, err
	}
	if file != nil && len(file.Streams) > 1 && o.Stream != stream.Name() {
		Warnf(cmd, "using %s, one of %d streams; stepsim inspect lists them, and --stream picks one", stream.Name(), len(file.Streams))
	}
	if stream != nil && stream.Log != nil && purpose == ToAdvise {
		adoptClock(o, stream.Log)
	}

	switch wanted := o.Workload != "" || purpose != ToPlay; {
	case phases != nil && o.Stream != "":
		return nil, nil, fmt.Errorf("--stream %s: %s has phases, and no streams to choose from", phrase.Echo(o.Stream), phrase.Path(o.Workload))
	case phases != nil:
		useWorkload(o, phases)
		return nil, nil, nil
	case stream == nil:
	case wanted && stream.Log != nil && stream.Log.HasStepCosts():
		return file, stream, useLog(cmd, o, stream.Log)
	default:
		useCapture(cmd, o, stream, wanted)
	}
	if o.VSync && len(o.Plan.Frames) > 0 && !o.Window {
		useDisplay(cmd, o)
	}
	return file, stream, nil
}

// ReadCapture reads the capture that the options name, and chooses its stream.
// It shows progress and reports warnings.
func ReadCapture(cmd *cobra.Command, o settings.Options) (*capture.Capture, *capture.Stream, error) {
	_, file, stream, err := readInput(cmd, &o)
	return file, stream, err
}

func readInput(cmd *cobra.Command, o *settings.Options) (phases *workload.Workload, file *capture.Capture, stream *capture.Stream, err error) {
	update, finish := Progress(cmd.ErrOrStderr(), "reading")
	switch {
	case o.Workload != "":
		if phases, file, err = workload.ReadFile(o.Workload, update); err != nil {
			err = fmt.Errorf("--workload %w", err)
		}
	case o.Capture != "":
		if file, err = capture.ReadFile(o.Capture, update); err != nil && workload.HasPhases(o.Capture) {
			err = fmt.Errorf("%s has phases, not frame times; give it as --workload", phrase.Path(o.Capture))
		}
	}
	finish()
	if err != nil || file == nil {
		return phases, nil, nil, err
	}

	for _, warning := range file.Warnings {
		Warnf(cmd, "warning: %s", warning)
	}
	if stream, err = file.Select(o.Stream); err != nil {
		return nil, nil, nil, fmt.Errorf("--stream %s: %w", phrase.Echo(o.Stream), err)
	}
	switch {
	case stream.LogErr == nil:
	case o.Workload != "":
		return nil, nil, nil, fmt.Errorf("--workload %w", phrase.FileError(o.Workload, stream.LogErr))
	default:
		file.Warnings = append(file.Warnings, stream.LogWarning())
		Warnf(cmd, "warning: %s", stream.LogWarning())
	}
	return nil, file, stream, nil
}

func adoptClock(o *settings.Options, log *capture.Log) {
	clock := log.Config()
	if !log.HasGuards() {
		step := clock.Step
		clock = loop.Default()
		clock.Step = step
	}
	o.Adopt(clock, log.Variable())
}

func useWorkload(o *settings.Options, w *workload.Workload) {
	o.Plan.Workload = w
	if o.FreeSteps() {
		o.Plan.Workload = rig.FreeSteps(w)
	}
}

func useLog(cmd *cobra.Command, o *settings.Options, log *capture.Log) error {
	if o.Capture != "" {
		o.Workload, o.Capture, o.Stream = o.Capture, "", ""
		Warnf(cmd, "%s is a log with step costs, so it is taken as a workload: each loop makes its own frames of that game", phrase.Path(o.Workload))
	}
	w, err := workload.FromLog(log.Records())
	if err != nil {
		return phrase.FileError(o.Workload, err)
	}
	useWorkload(o, w)
	if !o.Has("fps") {
		o.FPS = w.Pacing().FPS
		if !o.Has("vsync") {
			o.VSync = w.Pacing().VSync
		}
	}
	return nil
}

func useCapture(cmd *cobra.Command, o *settings.Options, stream *capture.Stream, workloadWanted bool) {
	if o.Workload != "" {
		o.Capture, o.Workload = o.Workload, ""
		o.VSync = o.VSync && o.Has("vsync")
	}
	o.Plan.Frames = stream.Frames
	switch path := phrase.Path(o.Capture); {
	case stream.LogErr != nil: // which has had its own warning
	case workloadWanted:
		Warnf(cmd, "%s %s", path, workload.OnlyACapture)
	case o.Load.StepCost > 0 && stream.Log != nil && stream.Log.HasStepCosts():
		Warnf(cmd, "the frames of %s already hold its own loop's steps; --workload takes them out", path)
	}
}

// useDisplay settles the period that vsync rounds listed frames up to.
func useDisplay(cmd *cobra.Command, o *settings.Options) {
	from := "from --fps"
	if !o.Has("fps") {
		var shown bool
		from = "a common display near the frames' own rate; --fps sets another"
		if o.FPS, shown = workload.DisplayRate(o.Plan.Frames); shown {
			from = "the display that the frames show; --fps sets another"
		}
	}
	o.Plan.Frames = workload.SnapToDisplay(o.Plan.Frames, o.FPS)
	Warnf(cmd, "--vsync rounds each frame up to whole periods of %s (%s Hz, %s)",
		phrase.Time(loop.Hz(o.FPS)), strconv.FormatFloat(o.FPS, 'g', 5, 64), from)
}
