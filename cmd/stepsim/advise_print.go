package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/study/advise"
	"github.com/stepscope/stepscope/cmd/internal/study/code"
)

// printChanges gives the findings, and what to do.
func printChanges(w io.Writer, advice advise.Advice) error {
	const indent = "    "
	var lines []string
	if advice.Model != nil {
		lines = append(lines, wrap(advice.Model.String(), proseWidth))
	}
	if summary := advice.Summary(); summary != "" {
		lines = append(lines, wrap(summary, proseWidth))
	}
	for _, r := range advice.Changes() {
		lines = append(lines, r.Change(), indent+strings.ReplaceAll(wrap(r.Reason, proseWidth-len(indent)), "\n", "\n"+indent))
	}
	if kept := advice.Kept(); kept != "" {
		lines = append(lines, "Keep: "+kept)
	}
	if len(advice.Changes()) > 0 && len(advice.Cautions()) > 0 {
		lines = append(lines, "")
	}
	for _, text := range advice.Cautions() {
		lines = append(lines, wrap(text, proseWidth))
	}
	return cmp.Or(printFindings(w, advice.Findings), printProse(w, strings.Join(lines, "\n")+"\n"))
}

// printAdvice goes on to the listing, if there is one, and to the runs that the advice quotes.
func printAdvice(w io.Writer, advice advise.Advice, language code.Language, listing string) error {
	var text strings.Builder
	if err := printChanges(&text, advice); err != nil {
		return err
	}
	if listing != "" {
		fmt.Fprintf(&text, "The loop in %s (--code takes %s):\n\n%s\n", language.Title, code.Names(), listing)
	}
	for _, other := range advice.Alternatives() {
		fmt.Fprintf(&text, "%s\n\n", wrap(other, proseWidth))
	}
	if runs := advice.Evidence(); len(runs.Runs) > 0 {
		if err := cli.PrintTable(&text, runs.Header(), runs.Cells()); err != nil {
			return err
		}
		text.WriteString("\n")
		if listing == "" && advice.Settings.Engine() == nil {
			fmt.Fprintf(&text, "For the advised loop in %s, add --code %s; it takes %s.\n", language.Title, language.Name, code.Names())
		}
	}

	text.WriteString("To run it: stepsim run")
	for _, arg := range advice.Flags {
		text.WriteString(" " + shellWord(arg))
	}
	return printProse(w, text.String())
}
