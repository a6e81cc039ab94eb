package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/compare"
	"github.com/stepscope/stepscope/cmd/internal/settings"
)

const proseWidth = 96

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare [PRESET...]",
		Short: "Several presets on the same frames, in one table",
		Long: "Run presets on the same frames and load: all of them, or those named. Each keeps its own step and\n" +
			"guards. Those flags make your own settings, which get a row too; --speed and --snap apply to all.",
		Example: `  stepsim compare --step-cost 20ms --duration 30s
  stepsim compare godot unity bevy --frames 17,17,1004,17,17 --step-cost 4ms
  stepsim compare --capture game.csv --step-cost 2ms --hz 120 --max-steps 4`,
	}
	options := bindStudy(cmd)
	presets := cmd.Flags().StringSlice("presets", nil, "compare only these `NAME,NAME,...`, as naming them does")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o, err := options()
		if err != nil {
			return err
		}
		names := *presets
		for _, arg := range args {
			names = append(names, strings.Split(arg, ",")...)
		}
		candidates, err := compare.Candidates(o.Settings, names)
		if err != nil {
			return err
		}
		if _, _, err := cli.LoadCapture(cmd, &o); err != nil {
			return err
		}
		rows, err := compare.Run(cmd.Context(), candidates, o.Plan, nil)
		if err != nil {
			return err
		}
		if o.JSON {
			return cli.PrintJSON(cmd.OutOrStdout(), rows)
		}
		return printComparison(cmd.OutOrStdout(), rows)
	}
	return cmd
}

// bindStudy gives the shared flags to a command that makes many runs. Those
// that write out a single run are known to it only so that it can say why not.
func bindStudy(cmd *cobra.Command) func() (settings.Options, error) {
	flags := settings.Bind(cmd.Flags(), settings.Headless(), settings.In(
		settings.Clock, settings.World, settings.Drawing, settings.Load, settings.Frames, settings.End, settings.Output)...)
	files := slices.DeleteFunc(settings.In(settings.Output), func(name string) bool { return name == "json" })
	for _, name := range files {
		cmd.Flags().Lookup(name).Hidden = true
	}

	return func() (settings.Options, error) {
		for _, name := range files {
			if cmd.Flags().Changed(name) {
				return settings.Options{}, fmt.Errorf("--%s: it writes out one run, and %s makes many; give it to stepsim run", name, cmd.Name())
			}
		}
		return flags.Options()
	}
}

func printComparison(w io.Writer, rows []compare.Row) error {
	cells := make([][]string, len(rows))
	for i, row := range rows {
		cells[i] = row.Cells()
	}
	if err := cli.PrintTable(w, compare.Header(), cells); err != nil {
		return err
	}
	return printProse(w, "\n"+wrap(compare.Legend, proseWidth))
}

func printProse(w io.Writer, prose string) error {
	_, err := fmt.Fprintln(w, prose)
	return cli.Failed(err)
}

// wrap breaks lines at spaces, without the padding that a table's cell would need.
func wrap(prose string, width int) string {
	lines := strings.Split(text.WrapSoft(prose, width), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}
