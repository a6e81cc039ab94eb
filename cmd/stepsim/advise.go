package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study/advise"
)

// adviceJSON's keys are a promise.
type adviceJSON struct {
	Flags           []string                `json:"flags"`
	Result          rig.Result              `json:"result"`
	Current         rig.Result              `json:"current"`
	OverBudget      bool                    `json:"over_budget"`
	Warnings        []string                `json:"warnings"`
	Recommendations []advise.Recommendation `json:"recommendations"`
	TradeOff        string                  `json:"trade_off,omitempty"`
	Lacks           string                  `json:"lacks,omitempty"`
	Runs            []advise.Run            `json:"runs"`
}

func adviseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "advise",
		Short: "Recommend settings for a game's frames and costs",
		Long: "Recommend a step rate, MAX_FRAME, MAX_ACCUM, a step cap and whether to snap, by simulating\n" +
			"candidates on your frames or workload. The clock flags, or else a log, say what you use now; what\n" +
			"already works is kept. With an engine's preset, it searches only that engine's own settings.",
		Example: `  stepsim advise --workload log.csv
  stepsim advise --capture game.csv --step-cost 2ms
  stepsim advise --preset unity --fps 144 --stall 2s --step-cost 4ms
  stepsim advise --fps 59.94 --vsync --step-cost 1ms --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("unexpected argument %s; a capture is given as --capture FILE", phrase.Echo(args[0]))
			}
			return nil
		},
	}
	options := bindManyRuns(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		o, err := options()
		if err != nil {
			return err
		}
		file, _, err := cli.LoadFrames(cmd, &o, cli.ToAdvise)
		if err != nil {
			return err
		}
		// Taken now, so that a long log can be freed during the search.
		warnings := []string{} // never null
		if file != nil {
			warnings = append(warnings, file.Warnings...)
		}
		advice, err := advise.For(cmd.Context(), o)
		if err != nil {
			return err
		}
		if !o.JSON {
			return printAdvice(cmd.OutOrStdout(), advice)
		}
		return cli.PrintJSON(cmd.OutOrStdout(), adviceJSON{
			Flags:           advice.Flags,
			Result:          advice.Advised.Result,
			Current:         advice.Current.Result,
			OverBudget:      advice.OverBudget,
			Warnings:        append(warnings, advice.Warnings...),
			Recommendations: advice.Recommendations,
			TradeOff:        advice.TradeOff,
			Lacks:           advice.Lacks,
			Runs:            advice.Table.Runs,
		})
	}
	return cmd
}

func printAdvice(w io.Writer, advice advise.Advice) error {
	const indent = "    "
	var text strings.Builder
	for _, warning := range advice.Warnings {
		fmt.Fprintf(&text, "%s\n\n", wrap(warning, proseWidth))
	}
	for _, r := range advice.Recommendations {
		setting, change := fmt.Sprintf("%s: %s %s", r.Label, r.Flag, r.Value), "change from "+r.Current
		if r.Entry != "" {
			setting, change = r.Entry, "change from "+r.CurrentEntry
		}
		if r.Value == r.Current {
			change = "keep"
		}
		reason := strings.ReplaceAll(wrap(r.Reason, proseWidth-len(indent)), "\n", "\n"+indent)
		fmt.Fprintf(&text, "%s (%s)\n%s%s\n", setting, change, indent, reason)
	}
	if advice.TradeOff != "" {
		fmt.Fprintf(&text, "\n%s\n", wrap("Trade-off: "+advice.TradeOff, proseWidth))
	}
	if advice.Lacks != "" {
		fmt.Fprintf(&text, "\n%s\n", wrap(advice.Lacks, proseWidth))
	}
	if err := printProse(w, text.String()); err != nil {
		return err
	}
	if err := cli.PrintTable(w, advice.Table.Header(), advice.Table.Cells()); err != nil {
		return err
	}

	command := "stepsim run"
	for _, arg := range advice.Flags {
		command += " " + shellWord(arg)
	}
	return printProse(w, "\n"+wrap(advice.Table.Legend, proseWidth)+"\n\nTo get the advised row again:\n"+command)
}
