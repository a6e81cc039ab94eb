// Command stepscope is an oscilloscope for fixed-timestep game loops.
package main

import (
	"runtime"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/settings"
)

// SDL and OpenGL must stay on the thread that the program started on.
func init() { runtime.LockOSThread() }

func main() {
	cmd := &cobra.Command{
		Use: "stepscope",
		Long: "stepscope shows a fixed-timestep game loop live: inject stalls and slow steps, edit the clock,\n" +
			"and watch the guards react. stepsim runs the same loop with no window.\n\n" + describeKeys(),
		Example: `  stepscope --step-cost 20ms
  stepscope --preset unguarded --stall-every 3s
  stepscope --scene platformer --hz 10 --ghosts
  stepscope --capture game.csv`,
		Args: cli.NoArgs,
	}
	flags := settings.Bind(cmd.Flags(), settings.Windowed(), settings.In(settings.Clock, settings.World, settings.Drawing,
		settings.Load, settings.Frames, settings.End, settings.Output, settings.Window)...)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		options, err := flags.Options()
		if err != nil {
			return err
		}
		s, err := open(cmd, options)
		if err != nil {
			return err
		}
		defer s.close()

		s.run()
		return s.finish()
	}
	cli.Main(cmd)
}
