package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/experiment"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

// aboutExperiment is an experiment as it is listed. Its JSON keys are a promise.
type aboutExperiment struct {
	Name  string   `json:"name"`
	Title string   `json:"title"`
	Flags []string `json:"flags"` // for stepscope, to watch it live

	Workload string `json:"workload,omitempty"` // the content of the file that the flags name
}

func experimentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "experiment [NAME]",
		Short: "List the experiments, or run one and print its measured table",
		Long:  "Run one lesson on virtual time, with its fault and its cure side by side. With no name, list them.",
		Example: `  stepsim experiment
  stepsim experiment spiral
  stepsim experiment jump --json`,
	}
	for _, e := range experiment.All() {
		cmd.ValidArgs = append(cmd.ValidArgs, e.Name)
	}
	flags := settings.Bind(cmd.Flags(), settings.Headless(), "json")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o, err := flags.Options()
		switch {
		case err != nil:
			return err
		case len(args) == 0:
			return listExperiments(cmd.OutOrStdout(), o.JSON)
		case len(args) > 1:
			return fmt.Errorf("%d names were given; want one experiment, or none to list them", len(args))
		}
		e, ok := experiment.Find(args[0])
		if !ok {
			return fmt.Errorf("no experiment is called %s (the nearest is %s); want one of %s",
				phrase.Echo(args[0]), phrase.Nearest(args[0], cmd.ValidArgs), strings.Join(cmd.ValidArgs, ", "))
		}
		return printExperiment(cmd.OutOrStdout(), e, o.JSON)
	}
	return cmd
}

func describeExperiment(e experiment.Experiment) aboutExperiment {
	about := aboutExperiment{e.Name, e.Title, settings.Args(e.Settings(), settings.Windowed()), e.Phases}
	if e.Phases != "" {
		about.Flags = append(about.Flags, "--workload", e.Name+".toml")
	}
	return about
}

func listExperiments(w io.Writer, asJSON bool) error {
	var list []aboutExperiment
	var rows [][]string
	for _, e := range experiment.All() {
		list, rows = append(list, describeExperiment(e)), append(rows, []string{e.Name, e.Title})
	}
	if asJSON {
		return cli.PrintJSON(w, list)
	}
	return cli.PrintTable(w, []string{"Name", "Shows"}, rows)
}

func printExperiment(w io.Writer, e experiment.Experiment, asJSON bool) error {
	about, report := describeExperiment(e), e.Run()
	if asJSON {
		return cli.PrintJSON(w, struct {
			aboutExperiment
			experiment.Report
		}{about, report})
	}

	var text strings.Builder
	text.WriteString(e.Title + "\n\n")
	header, rows := report.Table()
	if err := cli.PrintTable(&text, header, rows); err != nil {
		return err
	}
	fmt.Fprintf(&text, "\n%s\nWatch it live: stepscope %s\n", report.Lesson, strings.Join(about.Flags, " "))
	if e.Phases != "" {
		fmt.Fprintf(&text, "\nwhere %s.toml holds:\n\n%s", e.Name, e.Phases)
	}
	_, err := io.WriteString(w, text.String())
	return cli.Failed(err)
}
