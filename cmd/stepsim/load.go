package main

import (
	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source"
)

// loadFrames is [source.Load] at the terminal.
func loadFrames(cmd *cobra.Command, o settings.Options, purpose source.Purpose) (source.Frames, error) {
	return reading(cmd, func(progress source.Progress) (source.Frames, error) { return source.Load(o, purpose, progress) })
}

// reading shows the progress of a read, and then its notes.
func reading(cmd *cobra.Command, read func(source.Progress) (source.Frames, error)) (source.Frames, error) {
	progress, finish := cli.Progress(cmd.ErrOrStderr(), "reading")
	frames, err := read(progress)
	finish()
	for _, note := range frames.Notes {
		cli.Warnf(cmd, "%s", note)
	}
	return frames, err
}
