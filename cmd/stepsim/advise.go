package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/source"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/advise"
	"github.com/stepscope/stepscope/cmd/internal/study/code"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/cmd/internal/study/model"
)

// adviceJSON's keys are a promise.
type adviceJSON struct {
	Findings        []findings.Finding      `json:"findings"`
	Model           *model.Model            `json:"model,omitempty"`
	Flags           []string                `json:"flags"`
	Result          study.Result            `json:"result"`
	Current         study.Result            `json:"current"`
	OverBudget      bool                    `json:"over_budget"`
	Warnings        []string                `json:"warnings"`
	Recommendations []advise.Recommendation `json:"recommendations"`
	TradeOff        string                  `json:"trade_off,omitempty"`
	Lacks           string                  `json:"lacks,omitempty"`
	Runs            []compare.Row           `json:"runs"`
	Note            string                  `json:"note,omitempty"`
	Code            string                  `json:"code,omitempty"`
}

func adviseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "advise",
		Short: "Recommend settings for a game's frames and costs",
		Long: "Recommend a step rate, MAX_FRAME, MAX_ACCUM, a step cap and whether to snap, by simulating\n" +
			"candidates on your frames or workload. The clock flags, or else a log, say what you use now; what\n" +
			"already works is kept. With an engine's preset, it searches only that engine's own settings.\n\n" +
			wrap(advise.Legend, proseWidth),
		Example: `  stepsim advise --workload log.csv
  stepsim advise --workload log.csv --code lua > loop.lua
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
	named := cmd.Flags().String("code", "", "print the advised loop in this language, `"+code.Names()+"`, and the advice on standard error")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		o, err := options()
		if err != nil {
			return err
		}
		asked := cmd.Flags().Changed("code")
		language, err := code.Find(*named)
		if asked && err != nil {
			return fmt.Errorf("--code %w", err)
		}
		frames, err := loadFrames(cmd, o, source.ToCompare)
		if err != nil {
			return err
		}
		// Taken now, so that a long log can be freed during the search.
		warnings := []string{} // never null
		if frames.Capture != nil {
			warnings = append(warnings, frames.Capture.Warnings...)
		}
		if !asked {
			language = code.Offered(languageOf(frames))
		}
		advice, err := advise.ForFile(cmd.Context(), frames)
		if err != nil {
			return err
		}
		var listing string
		if asked || advice.Rewrite {
			listing = code.Write(language, advice.Settings.Stepping()).String()
		}
		switch {
		case o.JSON:
		case asked:
			return cmp.Or(printChanges(cmd.ErrOrStderr(), advice), printProse(cmd.OutOrStdout(), strings.TrimSuffix(listing, "\n")))
		default:
			return printAdvice(cmd.OutOrStdout(), advice, language, listing)
		}
		return cli.PrintJSON(cmd.OutOrStdout(), adviceJSON{
			Findings:        advice.Findings,
			Model:           advice.Model,
			Flags:           advice.Flags,
			Result:          advice.Advised.Result,
			Current:         advice.Current.Result,
			OverBudget:      advice.OverBudget,
			Warnings:        append(warnings, advice.Warnings...),
			Recommendations: advice.Recommendations,
			TradeOff:        advice.TradeOff,
			Lacks:           advice.Lacks,
			Runs:            advice.Table.Runs,
			Note:            advice.Note,
			Code:            listing,
		})
	}
	return cmd
}

// languageOf returns the language of the game that wrote a log, or "".
func languageOf(frames source.Frames) string {
	if log := frames.Log(); log != nil {
		return log.Language()
	}
	return ""
}
