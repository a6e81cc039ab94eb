package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/sim/bench"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/world"
)

func benchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Real timings of the step, and how many bodies fit in real time",
		Long: fmt.Sprintf("Time a scene's steps on the real clock, after %d to warm up. For the swarm, also find how\n"+
			"many bodies this machine can step in real time at the chosen rate.", bench.WarmUp),
		Example: `  stepsim bench
  stepsim bench --bodies 1000000 --hz 120
  stepsim bench --scene swarm --bodies 100000 --workers 1 --json`,
		Args: cli.NoArgs,
	}
	defaults := settings.Headless()
	defaults.Scene, defaults.World.Bodies = bench.Swarm, 100_000
	flags := settings.Bind(cmd.Flags(), defaults, "hz", "step", "scene", "bodies", "seed", "workers", "steps", "json")
	cmd.Flags().Lookup("steps").Usage = "time this many steps, instead of about a second's work"

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		o, err := flags.Options()
		if err != nil {
			return err
		}
		load := bench.Workload{Scene: o.Scene, Options: o.World, Step: o.Clock.Step, Steps: o.Plan.Steps}
		result, err := runBench(cmd, load)
		if err != nil {
			return err
		}
		if o.JSON {
			return cli.PrintJSON(cmd.OutOrStdout(), result)
		}
		return printBench(cmd.OutOrStdout(), load, result)
	}
	return cmd
}

func runBench(cmd *cobra.Command, load bench.Workload) (bench.Result, error) {
	progress, finish := cli.Progress(cmd.ErrOrStderr(), "Timing steps")
	result, err := bench.Measure(cmd.Context(), load, progress)
	finish()
	if err != nil || load.Scene != bench.Swarm {
		return result, err
	}

	progress, finish = cli.Progress(cmd.ErrOrStderr(), "Finding the real-time limit")
	defer finish()
	result.RealTimeBodies, err = bench.Capacity(cmd.Context(), load, result, progress)
	return result, err
}

func printBench(w io.Writer, load bench.Workload, result bench.Result) error {
	english := message.NewPrinter(language.English)
	rate := english.Sprintf("%.5g Hz", 1/load.Step.Seconds())
	rows := [][]string{
		{"Scene", load.Scene},
		{"Step", english.Sprintf("%.4f ms, over %d steps", result.MsPerStep, result.Steps)},
		{"Budget", english.Sprintf("%.1f%% used at %s", 100*result.BudgetShare, rate)},
	}
	if load.Scene == bench.Swarm {
		capacity := english.Sprintf("%d bodies at %s, with no time left to draw", result.RealTimeBodies, rate)
		if result.RealTimeBodies == world.MaxBodies {
			capacity = english.Sprintf("%d bodies at %s, which is the most that a swarm holds", world.MaxBodies, rate)
		}
		rows = append(rows,
			[]string{"Bodies", english.Sprintf("%d, of %.0f bytes each", load.Options.Bodies, result.BytesPerBody)},
			[]string{"Collisions", english.Sprintf("%.1f a step", result.CollisionsPerStep)},
			[]string{"Real time", capacity})
	}
	return cli.PrintTable(w, nil, append(rows, []string{"Hash", result.Hash}))
}
