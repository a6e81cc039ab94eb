package main

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

func attachCommand(patience time.Duration) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "attach [flags] {-- COMMAND... | --listen[=PORT]}",
		Short: "Measure your own game's loop as it runs, under load if you like",
		Long: "Start a game that has a probe (see stepsim probe), or wait for one, and measure its own loop in real time.\n" +
			"It keeps every setting that no flag names. The run ends after --duration, or when the game does.",
		Example: `  stepsim attach --duration 10s -- love .
  stepsim attach --step-cost 20ms --duration 10s --expect 'longest_frame_ms<200' -- ./game
  stepsim attach --listen --csv game.csv`,
	}
	flags := settings.Bind(cmd.Flags(), settings.Headless(), slices.Concat(
		attach.Settings(), settings.In(settings.Check, settings.Game), []string{"duration", "csv", "json", "trace"})...)
	for _, key := range attach.Settings() {
		cmd.Flags().Lookup(key).DefValue = "" // the game's own
	}

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o, err := flags.Options()
		switch {
		case err != nil:
			return err
		case len(args) > 0 && cmd.ArgsLenAtDash() != 0:
			return fmt.Errorf("unexpected argument %s; the game's command goes after --, and a port is given as --listen=PORT", phrase.Echo(args[0]))
		case len(args) == 0 && o.Listen == 0:
			return errors.New("no game to attach to; start one with -- COMMAND, as in stepsim attach -- love ., or wait for one with --listen")
		}
		return attachTo(cmd, o, args, patience)
	}
	return cmd
}

func attachTo(cmd *cobra.Command, o settings.Options, command []string, patience time.Duration) error {
	requests, err := attach.Requests(o)
	if err != nil {
		return err
	}
	rep, err := openReport(cmd, o, nil)
	if err != nil {
		return err
	}
	session, err := attach.Open(o.Listen, command, cmd.ErrOrStderr())
	if err != nil {
		rep.discard()
		return cli.Failed(err)
	}
	session.Request(requests)
	session.SetLoad(o.Load)
	if len(command) == 0 {
		cli.Warnf(cmd, "waiting for a game; start it with %s=%s", attach.Variable, session.Address())
	}

	run := newGameRun(rep, session, len(command) > 0, patience)
	err = run.watch(cmd.Context())
	session.Close()
	session.Join()
	return run.finish(err)
}
