package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source"
	"github.com/stepscope/stepscope/cmd/internal/source/recording"
)

func replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Re-run a recording and check its hashes",
		Long: "Re-run a recording, on its own frame times unless --fps gives others, and check its hashes.\n" +
			"At the first that differs it names the step and exits 1.",
		Example: `  stepsim run --scene swarm --steps 600 --record swarm.rec
  stepsim replay swarm.rec
  stepsim replay swarm.rec --fps 144 --workers 1 --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("replay takes one recording, and was given %d; see stepsim replay --help", len(args))
			}
			return nil
		},
	}
	defaults := settings.Headless()
	defaults.FPS = 0
	flags := settings.Bind(cmd.Flags(), defaults, "fps", "workers", "json")
	cmd.Flags().Lookup("fps").Usage = "frames a second, in place of the recorded frame times"

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o, err := flags.Options()
		if err != nil {
			return err
		}
		file, err := source.Open(args[0], nil, source.Recording)
		if err != nil {
			return err
		}
		for _, warning := range file.Recording.Warnings {
			cli.Warnf(cmd, "warning: %s", warning)
		}
		return replay(cmd, file.Recording, o)
	}
	return cmd
}

// replayResult's JSON keys are a promise.
type replayResult struct {
	rig.Sums
	Matches       bool   `json:"matches"`
	HashesMatched int    `json:"hashes_matched"`
	CheckedStep   int64  `json:"checked_step"`
	RecordedHash  string `json:"recorded_hash,omitempty"`
	Drifted       bool   `json:"drifted"`
	CutShort      bool   `json:"cut_short"`
}

func replay(cmd *cobra.Command, rec *recording.Recording, o settings.Options) error {
	update, finish := cli.Progress(cmd.ErrOrStderr(), "replaying")
	outcome, err := recording.Replay(cmd.Context(), rec, o.FPS, o.World.Workers, update)
	finish()
	if err != nil {
		return err
	}

	result := replayResult{
		Sums:          outcome.Sums,
		Matches:       !outcome.Differs,
		HashesMatched: outcome.Matched,
		CheckedStep:   outcome.Step,
		Drifted:       outcome.Differs && outcome.Drifted,
		CutShort:      rec.CutShort,
	}
	if rec.Hashes > 0 {
		result.RecordedHash = rig.FormatHash(outcome.Recorded)
	}
	if o.JSON {
		err = cli.PrintJSON(cmd.OutOrStdout(), result)
	} else {
		err = printReplay(cmd.OutOrStdout(), rec, result, o.FPS)
	}
	if !outcome.Differs {
		return err
	}
	cause := ""
	if result.Drifted {
		cause = "; a variable timestep drifts on any frame times but its own, so leave --fps out"
	}
	return cli.Failed(fmt.Errorf("step %d is the first checked step that differs: its hash is %s, and %s was recorded%s",
		outcome.Step, rig.FormatHash(outcome.Got), result.RecordedHash, cause))
}

func printReplay(w io.Writer, rec *recording.Recording, result replayResult, fps float64) error {
	status := fmt.Sprintf("Matches: %d of %d hashes, the last at step %d", result.HashesMatched, rec.Hashes, result.CheckedStep)
	switch {
	case rec.Hashes == 0:
		status = "Nothing to check: the recording has no hashes, which need a --scene"
	case result.Drifted:
		status = fmt.Sprintf("Drifted by step %d", result.CheckedStep)
	case !result.Matches:
		status = fmt.Sprintf("Differs at step %d", result.CheckedStep)
	}
	pace := "on the recorded frame times"
	if fps > 0 {
		pace = fmt.Sprintf("at %v fps", fps)
	}
	rows := [][]string{
		{"Status", status},
		{"Frames", fmt.Sprintf("%d, %s", result.Frames, pace)},
		{"Steps", fmt.Sprintf("%d of %d", result.Steps, rec.Steps)},
	}
	if rec.Variable {
		rows = append(rows, []string{"Timestep", "variable: exact on its own frame times, and it drifts on others"})
	}
	if result.Hash != "" {
		rows = append(rows, []string{"Hash", result.Hash})
	}
	return cli.PrintTable(w, nil, rows)
}
