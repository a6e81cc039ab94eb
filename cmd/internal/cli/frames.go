package cli

import (
	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source"
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
	"github.com/stepscope/stepscope/cmd/internal/study/model"
)

// The purposes of LoadFrames.
const (
	ToPlay    = source.ToPlay
	ToCompare = source.ToCompare
	ToAdvise  = source.ToCompare + 1
)

// LoadFrames is [source.Load], for the callers that have yet to use that.
func LoadFrames(cmd *cobra.Command, o *settings.Options, purpose source.Purpose) (*capture.Capture, *capture.Stream, error) {
	f, err := source.Load(*o, min(purpose, ToCompare), nil)
	for _, note := range f.Notes {
		Warnf(cmd, "%s", note)
	}
	if *o = f.Options; err == nil && purpose == ToAdvise {
		*o, _, err = model.Start(cmd.Context(), f)
	}
	return f.Capture, f.Stream, err
}
