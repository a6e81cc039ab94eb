package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/capture"
	"github.com/stepscope/stepscope/cmd/internal/phrase"
	"github.com/stepscope/stepscope/cmd/internal/settings"
)

// Loaded is a capture and the stream chosen from it.
type Loaded struct {
	*capture.Capture
	Stream *capture.Stream
}

// LoadCapture is [ReadCapture], and says which stream it took if there was a choice.
func LoadCapture(cmd *cobra.Command, o *settings.Options) (Loaded, error) {
	loaded, err := ReadCapture(cmd, o)
	if loaded.Capture != nil && len(loaded.Streams) > 1 && o.Stream != loaded.Stream.Name() {
		Warnf(cmd, "using %s, one of %d streams; stepsim inspect lists them, and --stream picks one", loaded.Stream.Name(), len(loaded.Streams))
	}
	return loaded, err
}

// ReadCapture reads the capture that the options name, if any, and makes its
// chosen stream the plan's frames. It shows progress and reports warnings.
func ReadCapture(cmd *cobra.Command, o *settings.Options) (Loaded, error) {
	if o.Capture == "" {
		return Loaded{}, nil
	}
	update, finish := Progress(cmd.ErrOrStderr(), "reading")
	file, err := capture.ReadFile(o.Capture, update)
	finish()
	if err != nil {
		return Loaded{}, err
	}
	for _, warning := range file.Warnings {
		Warnf(cmd, "warning: %s", warning)
	}

	stream, err := file.Select(o.Stream)
	if err != nil {
		return Loaded{}, fmt.Errorf("--stream %s: %w", phrase.Echo(o.Stream), err)
	}
	o.Plan.Frames = stream.Frames
	return Loaded{file, stream}, nil
}
