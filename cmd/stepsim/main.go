// Command stepsim is Stepscope with no window: it simulates loops, and checks real games.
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
		Use: "stepsim",
		Long: "stepsim simulates fixed-timestep game loops and checks real ones, with no window.\n" +
			"stepscope shows the same loops live.",
		Example: `  stepsim compare default unguarded --step-cost 20ms
  stepsim verify mygame --watch player.y --press space@1s
  stepsim attach --duration 10s --csv game.csv -- ./game
  stepsim advise --workload game.csv`,
	}
	addGroup(root, "See how a loop behaves, on virtual time",
		cli.WithCommon(runCommand(), "preset", "hz", "fps", "step-cost", "stall", "duration", "expect", "plot"),
		cli.WithCommon(compareCommand(), "try", "engines", "workload", "capture", "step-cost", "plot"),
		experimentCommand(),
		cli.WithCommon(replayCommand(), "fps", "json"),
		cli.WithCommon(benchCommand(), "bodies", "workers", "hz"))
	addGroup(root, "Check your own game",
		cli.WithCommon(verifyCommand(), "watch", "press", "hold", "warm-up", "duration", "plot"),
		cli.WithCommon(attachCommand(attach.Patience), "duration", "step-cost", "stall", "expect", "csv", "plot"),
		cli.WithCommon(adviseCommand(), "workload", "capture", "preset", "step-cost", "code"),
		cli.WithCommon(inspectCommand(), "stream", "plot", "json"),
		probeCommand())
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = title
	}
	root.AddCommand(commands...)
}
