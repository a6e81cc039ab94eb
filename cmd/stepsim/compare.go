package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/report/plot"
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
	"github.com/stepscope/stepscope/cmd/internal/study/model"
	"github.com/stepscope/stepscope/loop/history"
)

// A name longer than longestLabel would push the table past proseWidth, so it goes in a note.
const longestLabel = 24

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare [PRESET...]",
		Short: "Several presets, or settings of your own, in one table",
		Long: "Run presets on the same frames or workload: those named, or else the classic loops. Each keeps its\n" +
			"own step and guards. A log, or those flags, make your own settings, which get a row too; --speed and\n" +
			"--snap apply to all.\n\n" + wrap(compare.Legend, proseWidth),
		Example: `  stepsim compare --step-cost 20ms --duration 30s
  stepsim compare godot unity bevy --frames 17,17,1004,17,17 --step-cost 4ms
  stepsim compare default --workload game.csv --try '--max-steps 3' --try '--hz 30' --plot game.png`,
	}
	options := bindManyRuns(cmd, "plot")
	presets := cmd.Flags().StringSlice("presets", nil, "the presets to compare, as a `LIST` with commas, if they are not given as arguments")
	engines := cmd.Flags().Bool("engines", false, "also show every engine; --json always has them")
	texts := cmd.Flags().StringArray("try", nil, "one more row, with these `'FLAGS'` on top of the others; may be repeated")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o, err := options()
		if err != nil {
			return err
		}
		names := *presets
		for _, arg := range args {
			names = append(names, strings.Split(arg, ",")...)
		}
		frames, err := loadFrames(cmd, o, source.ToCompare)
		if err != nil {
			return err
		}
		base := o
		o, proof, err := model.Start(cmd.Context(), frames)
		if err != nil {
			return err
		}
		base.Settings = base.WithLoopOf(o.Settings)
		tries, err := parseTries(*texts, base)
		if err != nil {
			return err
		}
		candidates, err := compare.Candidates(o.Settings, names)
		if err != nil {
			return err
		}
		all := len(candidates)
		if len(names) == 0 && !*engines && !o.JSON {
			candidates = slices.DeleteFunc(candidates, func(c compare.Candidate) bool { return !c.Yours && c.Settings.Engine() != nil })
		}
		leftOut := all - len(candidates)
		var inputs []string
		for _, t := range tries {
			candidate, err := t.candidate(cmd, o)
			if err != nil {
				return err
			}
			candidates, inputs = append(candidates, candidate), append(inputs, t.inputs()...)
		}
		picture, err := openPicture(cmd, o, inputs...)
		if err != nil {
			return err
		}
		noteMissedRefreshes(cmd, o)
		if err := runComparison(cmd, o, candidates, proof, picture); err != nil || leftOut == 0 {
			return err
		}
		return printProse(cmd.OutOrStdout(), fmt.Sprintf("\nThis leaves out %d presets of engines: name any, or add --engines. --help explains the columns.", leftOut))
	}
	return cmd
}

func runComparison(cmd *cobra.Command, o settings.Options, candidates []compare.Candidate, proof *model.Proof, picture *plot.Picture) error {
	series := make([]*plot.Series, len(candidates))
	for i, c := range candidates {
		series[i] = picture.Series(compare.Row{Preset: quoteUnprintable(c.Name), Yours: c.Yours}.Label())
	}
	rows, err := compare.Run(cmd.Context(), candidates, o.Plan, func(i int, r history.Record) { series[i].Add(r) })
	if err != nil {
		return err
	}

	results := make([]rig.Sums, len(rows))
	for i, row := range rows {
		results[i] = row.Sums
	}
	saved := picture.Save(results...)
	for i, row := range rows {
		if row.Yours {
			rows[i].Result = proof.Yours(row.Result)
		}
	}
	if warning := proof.Warning("yours"); warning != "" {
		cli.Warnf(cmd, "warning: %s", warning)
	}
	if o.JSON {
		return cli.Failures(saved, cli.PrintJSON(cmd.OutOrStdout(), rows))
	}
	if proof != nil {
		if err := printProse(cmd.OutOrStdout(), wrap(proof.Model.String(), proseWidth)+"\n"); err != nil {
			return cli.Failures(saved, err)
		}
	}
	return cli.Failures(saved, printComparison(cmd.OutOrStdout(), rows))
}

// printComparison puts a blank line between the groups of a long table.
func printComparison(w io.Writer, rows []compare.Row) error {
	const fewRows = 8
	if len(rows) > fewRows {
		rows = slices.SortedStableFunc(slices.Values(rows), func(a, b compare.Row) int { return groupOf(a) - groupOf(b) })
	}
	var cells [][]string
	var notes, ids []string
	faulty := map[string][]string{} // the rows that have each finding
	for i, row := range rows {
		if i > 0 && len(rows) > fewRows && groupOf(row) != groupOf(rows[i-1]) {
			cells = append(cells, make([]string, len(compare.Header())))
		}
		if row.Preset = quoteUnprintable(row.Preset); text.StringWidth(row.Preset) > longestLabel {
			short := fmt.Sprintf("try %d", len(notes)+1)
			notes, row.Preset = append(notes, short+": "+row.Preset), short
		}
		cells = append(cells, row.Cells())
		for _, f := range row.Findings {
			if faulty[f.ID] = append(faulty[f.ID], row.Label()); len(faulty[f.ID]) == 1 {
				ids = append(ids, f.ID)
			}
		}
	}
	if err := cli.PrintTable(w, compare.Header(), cells); err != nil {
		return err
	}
	for _, id := range ids {
		notes = append(notes, wrap("Finding "+id+": "+strings.Join(faulty[id], ", "), proseWidth))
	}
	if len(notes) == 0 {
		return nil
	}
	return printProse(w, "\n"+strings.Join(notes, "\n"))
}

// groupOf orders the rows: the user's own, the classic loops, and the engines.
func groupOf(row compare.Row) int {
	switch preset, found := engine.Find(row.Preset); {
	case !found || row.Yours:
		return 0
	case preset.Engine == nil:
		return 1
	}
	return 2
}
