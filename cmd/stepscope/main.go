// Command stepscope is an oscilloscope for fixed-timestep game loops.
package main

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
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
		Use: "stepscope [flags] [FILE | -- COMMAND...]",
		Long: "stepscope shows a fixed-timestep game loop live: inject stalls and slow steps, edit the clock,\n" +
			"and watch the guards react. The loop may be your own game's: see stepsim probe --help.\n" +
			"stepsim runs the same loop with no window.\n\n" + panels.KeyHelp(),
		Example: `  stepscope --step-cost 20ms
  stepscope --try '--preset unguarded' --step-cost 20ms
  stepscope --preset unguarded --stall-every 3s
  stepscope --scene platformer --hz 10 --ghosts
  stepscope game.csv
  stepscope -- love .`,
		Args: cobra.ArbitraryArgs,
	}
	flags := settings.Bind(cmd.Flags(), settings.Windowed(), settings.In(settings.Clock, settings.World, settings.Drawing,
		settings.Load, settings.Frames, settings.End, settings.Output, settings.Game, settings.Window)...)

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
		if err := checkArguments(options, files, command, *tries); err != nil {
			return err
		}
		return run(cmd, options, files, command, *tries)
	}
	cli.MainWindow(cmd)
}

func wantsGame(options settings.Options, command []string) bool {
	return len(command) > 0 || options.Listen != 0
}

func checkArguments(options settings.Options, files, command, tries []string) error {
	switch game := wantsGame(options, command); {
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

func run(cmd *cobra.Command, options settings.Options, files, command, tries []string) error {
	var clock screen.Clock
	clock.Start()
	s, err := sandbox.New(cmd, options, &clock)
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
	if wantsGame(options, command) {
		if err := s.Attach(command); err != nil {
			return cli.Failed(err)
		}
	}
	w.run()
	return cli.Failures(s.Finish(), w.screen.Err())
}
