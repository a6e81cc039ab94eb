package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

// runFlags are the settings that decide what happens in a run.
var runFlags = settings.In(settings.Clock, settings.World, settings.Drawing, settings.Load, settings.Frames, settings.End)

// bindManyRuns gives the shared flags to a command that makes many runs. Those
// that write out a single run are known to it only so that it can say why not.
func bindManyRuns(cmd *cobra.Command, more ...string) func() (settings.Options, error) {
	flags := settings.Bind(cmd.Flags(), settings.Headless(), slices.Concat(runFlags, settings.In(settings.Output), more)...)
	files := slices.DeleteFunc(settings.In(settings.Output), func(name string) bool { return name == "json" })
	for _, name := range files {
		cmd.Flags().Lookup(name).Hidden = true
	}

	return func() (settings.Options, error) {
		for _, name := range files {
			if cmd.Flags().Changed(name) {
				return settings.Options{}, fmt.Errorf("--%s: it writes out one run, and %s makes many; give it to stepsim run", name, cmd.Name())
			}
		}
		return flags.Options()
	}
}
