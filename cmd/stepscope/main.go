// Command stepscope is an oscilloscope for fixed-timestep game loops.
package main

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/game/launch"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/panels"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/screen"
)

// SDL and OpenGL must stay on the thread that the program started on.
func init() { runtime.LockOSThread() }

func main() {
	cmd := &cobra.Command{
		Use: "stepscope [flags] [FILE | GAME | -- COMMAND...]",
		Long: "stepscope shows a fixed-timestep game loop live: inject stalls and slow steps, edit the clock,\n" +
			"and watch the guards react. The loop may be your own game's: a LÖVE or Godot folder or a page\n" +
			"as it is, or any game with a probe (see stepsim probe --help).\n" +
			"stepsim runs the same loop with no window.\n\n" + panels.KeyHelp(),
		Example: `  stepscope --step-cost 20ms
  stepscope --try '--preset unguarded' --step-cost 20ms
  stepscope --preset unguarded --stall-every 3s
  stepscope --scene platformer --hz 10 --ghosts
  stepscope game.csv
  stepscope mygame --watch player.x
  stepscope -- love .`,
		Args: cobra.ArbitraryArgs,
	}
	flags := settings.Bind(cmd.Flags(), settings.Windowed(), settings.In(settings.Clock, settings.World, settings.Drawing,
		settings.Load, settings.Frames, settings.End, settings.Output, settings.Game, settings.Window)...)

	start := launch.BindTarget(cmd.Flags())
	tries := cmd.Flags().StringArray("try", nil, "run a second loop beside yours, with these `'FLAGS'` on top")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, err := flags.Options()
		if err != nil {
			return err
		}
		files, command := args, []string(nil)
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			files, command = args[:dash], args[dash:]
		}
		var game string
		if len(files) == 1 && len(command) == 0 && launch.IsGame(files[0]) {
			game, files = files[0], nil
		}
		target, err := start.Target(game, command)
		if err != nil {
			return err
		}
		if err := checkArguments(options, files, target, *tries); err != nil {
			return err
		}
		return run(cmd, options, files, target, *tries)
	}
	cli.MainWindow(cli.WithCommon(cmd, "try", "preset", "hz", "step-cost", "stall", "scene", "bodies", "watch"))
}

func wantsGame(options settings.Options, target attach.Target) bool {
	return target.Starts() || options.Listen != 0
}

func checkArguments(options settings.Options, files []string, target attach.Target, tries []string) error {
	switch game := wantsGame(options, target); {
	case len(tries) > 1:
		return fmt.Errorf("--try was given %d times; the window shows two loops, so want one (stepsim compare takes more)", len(tries))
	case game && len(tries) > 0:
		return errors.New("--try: a game cannot run twice; save its log with --csv, and give that as --workload")
	case game && len(files) > 0:
		return fmt.Errorf("unexpected argument %s; a game's command goes after --, and a port is given as --listen=PORT", phrase.Echo(files[0]))
	case game:
		return sandbox.CheckGame(options)
	case len(files) > 1:
		return fmt.Errorf("unexpected argument %s; stepscope opens one file, or starts a game whose command follows -- (a switch is turned off as --vsync=false)",
			phrase.Echo(files[1]))
	}
	return nil
}

func run(cmd *cobra.Command, options settings.Options, files []string, target attach.Target, tries []string) error {
	var clock screen.Clock
	clock.Start()
	progress, finish := cli.Progress(cmd.ErrOrStderr(), "reading")
	s, err := sandbox.New(cmd.Context(), options, &clock, sandbox.Terminal{
		Out: cmd.OutOrStdout(), Err: cmd.ErrOrStderr(), Progress: progress,
		Warn: func(text string) { cli.Warnf(cmd, "%s", text) },
	})
	finish()
	if err != nil {
		return err
	}
	defer s.Close()
	for _, path := range files {
		if err := s.OpenNow(path); err != nil {
			return err
		}
	}
	for _, flags := range tries {
		if err := s.Try(flags); err != nil {
			return fmt.Errorf("--try %s: %w", phrase.Echo(flags), err)
		}
	}

	w := &window{sandbox: s, clock: &clock}
	defer w.close()
	if err := w.open(options); err != nil {
		return cli.Failed(err)
	}
	if err := s.Begin(w); err != nil {
		return err
	}
	clock.Start() // the run's time starts with its first frame
	if wantsGame(options, target) {
		if err := s.Attach(target); err != nil {
			return cli.Failed(err)
		}
	}
	w.run()
	var printed error
	finished := s.Finish()
	if options.JSON {
		printed = cli.PrintResultJSON(cmd.OutOrStdout(), s.Result())
	}
	return cli.Failures(finished, printed, w.screen.Err())
}
