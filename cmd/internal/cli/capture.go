package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/capture"
	"github.com/stepscope/stepscope/cmd/internal/phrase"
	"github.com/stepscope/stepscope/cmd/internal/settings"
)

// LoadCapture is [ReadCapture], and says which stream it took if there was a choice.
func LoadCapture(cmd *cobra.Command, o *settings.Options) (*capture.Capture, *capture.Stream, error) {
	file, stream, err := ReadCapture(cmd, o)
	if file != nil && len(file.Streams) > 1 && o.Stream != stream.Name() {
		Warnf(cmd, "using %s, one of %d streams; stepsim inspect lists them, and --stream picks one", stream.Name(), len(file.Streams))
	}
	return file, stream, err
}

// ReadCapture reads the capture that the options name, if any, and makes its
// chosen stream the plan's frames. It shows progress and reports warnings.
func ReadCapture(cmd *cobra.Command, o *settings.Options) (*capture.Capture, *capture.Stream, error) {
	if o.Capture == "" {
		return nil, nil, nil
	}
	update, finish := Progress(cmd.ErrOrStderr(), "reading")
	file, err := capture.ReadFile(o.Capture, update)
	finish()
	if err != nil {
		return nil, nil, err
	}
	for _, warning := range file.Warnings {
		Warnf(cmd, "warning: %s", warning)
	}

	stream, err := file.Select(o.Stream)
	if err != nil {
		return nil, nil, fmt.Errorf("--stream %s: %w", phrase.Echo(o.Stream), err)
	}
	o.Plan.Frames = stream.Frames
	return file, stream, nil
}
