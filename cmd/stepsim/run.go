package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/output"
	"github.com/stepscope/stepscope/cmd/internal/phrase"
	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/cmd/internal/settings"
	"github.com/stepscope/stepscope/loop/history"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run",
		Short: "One run, with a readable summary",
		Long:  "Run the loop once on virtual time: at 60 fps, for 10 s and with no world, unless flags say otherwise.",
		Example: `  stepsim run --preset frame-clamp --step-cost 20ms --duration 30s
  stepsim run --frames 17,17,1004,17,17 --csv -
  stepsim run --scene swarm --steps 600 --json`,
		Args: cli.NoArgs,
	}
	flags := settings.Bind(cmd.Flags(), settings.Headless(), settings.In(
		settings.Clock, settings.World, settings.Drawing, settings.Load, settings.Frames, settings.End, settings.Output)...)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		o, err := flags.Options()
		if err != nil {
			return err
		}
		if _, _, err := cli.LoadCapture(cmd, &o); err != nil {
			return err
		}
		if o.Scene == "" && cmd.Flags().Changed("bodies") {
			cli.Warnf(cmd, "warning: --bodies has no effect without a world; add --scene swarm")
		}
		return run(cmd, o)
	}
	return cmd
}

func run(cmd *cobra.Command, o settings.Options) error {
	r, err := rig.NewVirtual(o.Settings, o.Plan)
	if err != nil {
		return err
	}
	defer r.Close()
	files, err := output.Open(o, r, cmd.OutOrStdout())
	if err != nil {
		return err
	}

	result := r.Run(cmd.Context(), func(record history.Record) {
		if files.Add(record) != nil {
			r.Stop()
		}
	})
	if err := files.Close(); err != nil {
		return cli.Failed(err)
	}
	if result.EndedEarly {
		cli.Warnf(cmd, "the run ended early: one frame's steps cost over 60 s")
	}

	switch {
	case o.JSON:
		err = cli.PrintJSON(cmd.OutOrStdout(), result)
	case o.CSV != "-":
		err = printSummary(cmd.OutOrStdout(), r, result)
	}
	if err != nil {
		return err
	}
	return cmd.Context().Err()
}

func printSummary(w io.Writer, r *rig.Rig, result rig.Result) error {
	rows := [][]string{
		{"Status", result.Status},
		{"Frames", fmt.Sprintf("%d, the longest %s", result.Frames, phrase.Ms(result.LongestFrameMs))},
		{"Steps", fmt.Sprintf("%d, at most %d in a frame", result.Steps, result.MostSteps)},
		{"Real time", phrase.Ms(result.RealMs)},
		{"Simulated", fmt.Sprintf("%s, %.1f%% of real time", phrase.Ms(result.SimulatedMs), 100*result.EffectiveSpeed)},
		{"Dropped", phrase.Ms(result.DroppedMs)},
	}
	if result.AdjustedMs != 0 {
		rows = append(rows, []string{"Adjusted", phrase.Ms(result.AdjustedMs) + ", by snap and speed"})
	}
	rows = append(rows, []string{"Accumulator", phrase.Ms(result.AccumulatorMs)})
	if n := r.History.Len(); n > 0 {
		last := r.History.At(n - 1)
		rows = append(rows, []string{"Last frame", fmt.Sprintf("%s, steps: %d", phrase.Time(last.Real), last.Steps)})
	}
	if world := r.World(); world != nil {
		rows = append(rows, []string{"Hash", result.Hash})
		for _, reading := range world.Readings() {
			rows = append(rows, []string{"  " + reading.Name, fmt.Sprintf("%.6g", reading.Value)})
		}
	}
	return cli.PrintTable(w, nil, rows)
}
