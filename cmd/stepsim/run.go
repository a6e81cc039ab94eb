package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/model"
	"github.com/stepscope/stepscope/loop/history"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run",
		Short: "One run, with a readable summary",
		Long:  "Run the loop once on virtual time: at 60 fps, for 10 s and with no world, unless flags say otherwise.",
		Example: `  stepsim run --preset frame-clamp --step-cost 20ms --duration 30s
  stepsim run --frames 17,17,1004,17,17 --csv -
  stepsim run --scene swarm --steps 600 --json
  stepsim run --workload boss.toml --expect 'dropped_ms<100' --plot boss.png`,
		Args: cli.NoArgs,
	}
	flags := settings.Bind(cmd.Flags(), settings.Headless(), slices.Concat(runFlags, settings.In(settings.Output, settings.Check))...)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		o, err := flags.Options()
		if err != nil {
			return err
		}
		frames, err := loadFrames(cmd, o, source.ToPlay)
		if err != nil {
			return err
		}
		if o = frames.Options; frames.Log() != nil && o.Workload != "" {
			if note := model.OfLog(frames.Log()).Differs(o.Settings); note != "" {
				cli.Warnf(cmd, "%s", note)
			}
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
	rep, err := openReport(cmd, o, r)
	if err != nil {
		return err
	}

	var each func(history.Record)
	if rep.takesFrames() {
		each = func(record history.Record) {
			if rep.add(record) != nil {
				r.Stop()
			}
		}
	}
	noteMissedRefreshes(cmd, o)
	result := study.Run(cmd.Context(), r, each)
	if result.EndedEarly {
		cli.Warnf(cmd, "the run ended early: the steps of two frames in a row cost over 60 s each")
	}
	return cmp.Or(rep.finish(result, rigRows(r, result)...), cmd.Context().Err())
}

// noteMissedRefreshes explains a frame rate that is half of the one asked for.
func noteMissedRefreshes(cmd *cobra.Command, o settings.Options) {
	if o.VSync && o.Load.Jitter > 0 && len(o.Plan.Frames) == 0 {
		cli.Warnf(cmd, "note: --jitter is added to a frame that already lasts its whole period, so under --vsync "+
			"every frame misses its refresh and waits for the next; for timer noise, leave out --vsync")
	}
}

// rigRows is the part of the summary that only a simulated run has.
func rigRows(r *rig.Rig, result study.Result) (rows [][]string) {
	for _, note := range settings.EngineNotes(r.Settings()) {
		rows = append(rows, []string{"Engine", note})
	}
	if world := r.World(); world != nil {
		rows = append(rows, []string{"Hash", result.Hash})
		for _, reading := range world.Readings() {
			rows = append(rows, []string{"  " + reading.Name, fmt.Sprintf("%.6g", reading.Value)})
		}
	}
	return rows
}
