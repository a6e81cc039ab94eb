package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/game/verify"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/report/plot"
)

// mostShown is how many values get a table and a graph. An engine may judge hundreds.
const mostShown = 8

func reportOutcome(cmd *cobra.Command, r *verify.Result, picture *plot.Picture, asJSON bool) error {
	shown := slices.DeleteFunc(slices.Clone(r.Values), func(v verify.Value) bool { return !v.Judged() })
	order := []verify.Outcome{verify.Differs, verify.Close, verify.Identical}
	slices.SortStableFunc(shown, func(a, b verify.Value) int { return slices.Index(order, a.Outcome) - slices.Index(order, b.Outcome) })
	hidden := max(len(shown)-mostShown, 0)
	shown = shown[:len(shown)-hidden]

	var failure error
	if r.Outcome != verify.Same {
		failure = errors.New("outcome: " + string(r.Outcome))
	}
	saved := picture.SaveRates(r.Answer(), shown)
	if asJSON {
		return cli.Failures(saved, cli.PrintJSON(cmd.OutOrStdout(), r), failure)
	}
	return cli.Failures(saved, printProse(cmd.OutOrStdout(), outcomeText(r, shown, hidden)), failure)
}

// outcomeText gives the answer, then the figures, then what to do about them.
func outcomeText(r *verify.Result, shown []verify.Value, hidden int) string {
	parts := []string{r.Answer()}
	add := func(prose string) { parts = append(parts, wrap(prose, proseWidth)) }
	for _, v := range shown {
		parts = append(parts, valueTable(v))
	}
	if hidden > 0 {
		add(phrase.Count(hidden, "more value") + " can be seen with --json.")
	}
	for _, p := range r.Patterns {
		parts = append(parts, wrap(p.Text+" "+p.Fix, proseWidth)+"\nSee it happen: stepsim experiment "+p.Lesson)
	}
	for _, problem := range r.Problems {
		add(problem)
	}
	if len(r.Output) > 0 {
		parts = append(parts, "The last that it printed:\n  "+strings.Join(r.Output, "\n  "))
	}
	if len(r.Suggestions) > 0 {
		flags := "Likely values to watch:"
		for _, path := range r.Suggestions {
			flags += "\n  --watch " + shellWord(path)
		}
		parts = append(parts, flags)
	}
	if len(r.Notes) > 0 {
		notes := "Notes"
		for _, note := range r.Notes {
			notes += "\n- " + strings.ReplaceAll(wrap(note, proseWidth-2), "\n", "\n  ")
		}
		parts = append(parts, notes)
	}
	return " " + strings.ReplaceAll(strings.ReplaceAll(strings.Join(parts, "\n\n"), "\n", "\n "), "\n \n", "\n\n")
}

// valueTable has a column for each rate.
func valueTable(v verify.Value) string {
	figure := func(value *float64) string {
		if value == nil {
			return "missing"
		}
		return v.Format(*value)
	}
	rows := []string{v.Name, "least", "greatest", "against 60 fps", "first differs at", "by"}
	width := max(len([]rune(v.Name)), len(rows[4]))
	for i := range rows {
		rows[i] = fmt.Sprintf("%-*s", width, rows[i])
	}
	for _, run := range v.Runs {
		cells := []string{run.Label(), figure(run.Least), figure(run.Greatest), string(run.Outcome), "", ""}
		if run.IsBase() {
			cells[3] = ""
		} else if run.FirstDifferenceMs != nil {
			cells[4], cells[5] = phrase.Ms(*run.FirstDifferenceMs), v.OutBy(run)
		}
		widest := slices.MaxFunc(cells, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
		for i, cell := range cells {
			rows[i] += fmt.Sprintf("  %*s", max(len(widest), len(verify.Identical)), cell)
		}
	}
	if v.Outcome != verify.Differs {
		rows = rows[:4]
	}
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], " ")
	}
	return strings.Join(rows, "\n")
}
