package main

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/advise"
	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/compare"
	"github.com/stepscope/stepscope/cmd/internal/phrase"
	"github.com/stepscope/stepscope/cmd/internal/rig"
)

// adviceJSON's keys are a promise.
type adviceJSON struct {
	Flags           []string                `json:"flags"`
	Result          rig.Result              `json:"result"`
	Current         rig.Result              `json:"current"`
	OverBudget      bool                    `json:"over_budget"`
	Warnings        []string                `json:"warnings"`
	Recommendations []advise.Recommendation `json:"recommendations"`
}

func adviseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "advise",
		Short: "Recommend settings for given frames and a step cost",
		Long: "Recommend a step rate, MAX_FRAME, MAX_ACCUM, a step cap and whether to snap, by simulating\n" +
			"candidates on your frames. The clock flags say what you use now; what already works is kept.",
		Example: `  stepsim advise --capture game.csv --step-cost 2ms
  stepsim advise --preset unity --fps 144 --stall 2s --step-cost 4ms
  stepsim advise --fps 59.94 --vsync --step-cost 1ms --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("unexpected argument %s; a capture is given as --capture FILE", phrase.Echo(args[0]))
			}
			return nil
		},
	}
	options := bindStudy(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		o, err := options()
		if err != nil {
			return err
		}
		if _, _, err := cli.LoadCapture(cmd, &o); err != nil {
			return err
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
			Warnings:        append([]string{}, advice.Warnings...), // never null
			Recommendations: advice.Recommendations,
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
		change := "change from " + r.Current
		if r.Value == r.Current {
			change = "keep"
		}
		reason := strings.ReplaceAll(wrap(r.Reason, proseWidth-len(indent)), "\n", "\n"+indent)
		fmt.Fprintf(&text, "%s: %s %s (%s)\n%s%s\n", r.Label, r.Flag, r.Value, change, indent, reason)
	}
	if err := printProse(w, text.String()); err != nil {
		return err
	}

	header := compare.Header()
	header[0] = "Settings"
	if err := cli.PrintTable(w, header, [][]string{advice.Current.Cells(), advice.Advised.Cells()}); err != nil {
		return err
	}

	command := "stepsim run"
	for _, arg := range advice.Flags {
		command += " " + shellWord(arg)
	}
	return printProse(w, "\n"+wrap(compare.Legend, proseWidth)+"\n\nTo get the advised row again:\n"+command)
}

var plainWord = regexp.MustCompile(`^[\pL\pN_@%+=:,./-]+$`)

// shellWord quotes an argument so that it can be pasted, and cannot move the cursor.
func shellWord(arg string) string {
	switch {
	case plainWord.MatchString(arg):
		return arg
	case utf8.ValidString(arg) && !strings.ContainsFunc(arg, func(r rune) bool { return !unicode.IsPrint(r) }):
		return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	escaped := strconv.Quote(arg)
	return "$'" + strings.ReplaceAll(escaped[1:len(escaped)-1], "'", `\'`) + "'"
}
