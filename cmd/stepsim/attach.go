package main

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/game/launch"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

func attachCommand(patience time.Duration) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "attach [flags] {GAME | -- COMMAND... | --listen[=PORT]}",
		Short: "Measure your own game's loop as it runs, under load if you like",
		Long: wrap("Start a game, or wait for one, and measure its own loop in real time. GAME needs no edits, and is "+launch.Takes()+". "+
			"Any other game needs a probe (see stepsim probe). It keeps every setting that no flag names. "+
			"The run ends after --duration, or when the game does.", proseWidth),
		Example: `  stepsim attach mygame --watch player.x --plot x.png
  stepsim attach --duration 10s -- love .
  stepsim attach --step-cost 20ms --duration 10s --expect 'longest_frame_ms<200' -- ./game
  stepsim attach --listen --csv game.csv`,
	}
	flags := settings.Bind(cmd.Flags(), settings.Headless(), slices.Concat(
		attach.Settings(), settings.In(settings.Check, settings.Game), []string{"duration", "csv", "json", "trace", "interp"})...)
	start := launch.BindTarget(cmd.Flags())
	for _, key := range append(attach.Settings(), "interp") {
		cmd.Flags().Lookup(key).DefValue = "" // the game's own
	}
	cmd.Flags().Lookup("interp").Usage = "how the game draws between steps, which a probe cannot see: blend, none, extrapolate"

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o, err := flags.Options()
		dash := cmd.ArgsLenAtDash()
		switch {
		case err != nil:
			return err
		case len(args) > 1 && dash != 0, len(args) == 1 && dash != 0 && o.Listen != 0 && !launch.IsGame(args[0]):
			return fmt.Errorf("unexpected argument %s; attach takes one GAME, a command goes after --, and a port is given as --listen=PORT", phrase.Echo(args[0]))
		case len(args) == 0 && o.Listen == 0:
			return errors.New("no game to attach to; name a GAME, start one with -- COMMAND, as in stepsim attach -- love ., or wait for one with --listen")
		}
		var path string
		if len(args) > 0 && dash != 0 {
			path = args[0]
		}
		target, err := start.Target(path, args)
		if err != nil {
			return err
		}
		return attachTo(cmd, o, target, patience)
	}
	return cmd
}

func attachTo(cmd *cobra.Command, o settings.Options, target attach.Target, patience time.Duration) error {
	requests, err := attach.Requests(o)
	if err != nil {
		return err
	}
	rep, err := openReport(cmd, o, nil)
	if err != nil {
		return err
	}
	session, err := attach.Open(o.Listen, &target, cmd.ErrOrStderr())
	if err != nil {
		rep.discard()
		return cli.Failed(err)
	}
	session.Request(requests)
	session.SetLoad(o.Load)
	if session.SetInterp(o); !target.Starts() {
		cli.Warnf(cmd, "waiting for a game; start it with %s=%s", attach.Variable, session.Address())
	}

	run := newGameRun(rep, session, target, patience)
	err = run.watch(cmd.Context())
	session.Close()
	session.Join()
	return run.finish(err)
}
