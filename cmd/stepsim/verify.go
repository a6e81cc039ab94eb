package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/game/launch"
	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/game/verify"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

func verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify [flags] {GAME | -- COMMAND...}",
		Short: "Check that your game plays the same at 30, 60 and 144 fps",
		Long: wrap("Play a game on made-up frame times at several rates, with the same input, and compare the values that you name. "+
			"It exits 0 only if they are the same. GAME needs no edits, and is "+launch.Takes()+". "+
			"A COMMAND starts a game with a probe (see stepsim probe).", proseWidth),
		Example: `  stepsim verify mygame --watch player.y --press space@1s --hold right@0.5s-3s
  stepsim verify mygame --warm-up 1s --press enter@0.5s --watch ball.x --plot ball.png
  stepsim verify --press space@1s -- ./game`,
	}
	shared := settings.Bind(cmd.Flags(), settings.Headless(), "seed", "json", "plot")
	for name, usage := range map[string]string{"seed": "seed of the game's random numbers, and of the uneven frames", "plot": "draw each value at every rate, as .png or .svg"} {
		cmd.Flags().Lookup(name).Usage = usage
	}
	var game play.Game
	f, set := verify.Defaults(), cmd.Flags()
	set.StringArrayVar(&f.Watch, "watch", nil, "judge the value at this `PATH`: player.y, or in Godot Player:position:y; may be repeated")
	set.StringArrayVar(&f.Press, "press", nil, "press a key for a sixth of a second, as `KEY@TIME`; may be repeated")
	set.StringArrayVar(&f.Hold, "hold", nil, "hold a key down, as `KEY@FROM-TO`; may be repeated")
	set.StringArrayVar(&f.Click, "click", nil, "click the left button, as `X,Y@TIME`; may be repeated")
	set.StringVar(&f.Rates, "rates", "", "compare this `LIST` of frame rates with 60 fps (default "+verify.DefaultRates+")")
	set.StringVar(&f.Duration, "duration", f.Duration, "play for this time `D` in all, from 1s to 5m")
	set.StringVar(&f.WarmUp, "warm-up", f.WarmUp, "play this first part `D` at 60 fps in every run, and do not judge it")
	set.StringVar(&f.Tolerance, "tolerance", f.Tolerance, "allow this share `N%` of a value's range at 60 fps")
	set.StringVar(&f.Wait, "wait", f.Wait, "give up on a run that sends no frame for this real time `D`")
	set.StringVar(&game.Engine, "engine", "", "the `PATH` of the engine's program or the browser, if it is not found by its usual names")
	set.BoolVar(&game.Online, "online", false, "let a page reach hosts other than its own")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o, err := shared.Options()
		if err != nil {
			return err
		}
		if set.Changed("rates") && f.Rates == "" {
			return errors.New("--rates is empty; want a list such as " + verify.DefaultRates)
		}
		f.Seed, game.Watch = o.World.Seed, f.Watch
		request, err := f.Parse()
		if err != nil {
			return err
		}
		picture, err := openPicture(cmd, o)
		if err != nil {
			return err
		}
		player, err := openPlayer(cmd, game, args)
		if err != nil {
			return err
		}
		defer player.Close()

		update, finish := cli.Progress(cmd.ErrOrStderr(), "Playing")
		result, err := request.Verify(cmd.Context(), player, update)
		if finish(); err != nil {
			return err
		}
		picture.SetSource(strings.Join(args, " "))
		return reportOutcome(cmd, result, picture, o.JSON)
	}
	return cmd
}

func openPlayer(cmd *cobra.Command, game play.Game, args []string) (play.Player, error) {
	switch dash := cmd.ArgsLenAtDash(); {
	case len(args) == 0:
		return nil, fmt.Errorf("no game to verify; name %s; or give the command of a game with a probe after --", launch.Takes())
	case dash == 0 && (game.Engine != "" || game.Online):
		return nil, errors.New("--engine and --online are for a GAME with no edits, and not for a command")
	case dash == 0:
		return verify.Probed(args), nil
	case len(args) > 1:
		return nil, fmt.Errorf("unexpected argument %s; verify takes one GAME, or a command after --", phrase.Echo(args[1]))
	}
	game.Path, game.Status = args[0], func(text string) { cli.Warnf(cmd, "%s", text) }
	launcher, game, err := launch.Find(game)
	if err != nil {
		return nil, err
	}
	return launcher.Verify(cmd.Context(), game)
}
