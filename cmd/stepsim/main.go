// Command stepsim runs Stepscope's rig on virtual time, with no window.
package main

import (
	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/game/attach"
)

func main() { cli.Main(rootCommand()) }

func rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:  "stepsim",
		Long: "stepsim runs a fixed-timestep game loop on virtual time, with no window.\nThe same arguments always give the same result, except in attach and verify, which run a real game.\nstepscope shows the same loops live.",
		Example: `  stepsim run --step-cost 20ms --duration 30s
  stepsim experiment spiral
  stepsim compare --capture game.csv
  stepsim advise --capture game.csv --step-cost 2ms
  stepsim attach --step-cost 20ms --duration 10s -- ./game
  stepsim verify mygame --watch player.y --press space@1s`,
	}
	root.AddCommand(runCommand(), replayCommand(), experimentCommand(), inspectCommand(), compareCommand(), adviseCommand(),
		attachCommand(attach.Patience), verifyCommand(), probeCommand(), benchCommand())
	return root
}
