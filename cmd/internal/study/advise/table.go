package advise

import (
	"slices"
	"strconv"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
)

// Table is the runs that the advice rests on.
type Table struct {
	Runs []compare.Row

	uneven bool // a reason quotes that column
}

// Legend explains the table, for a command's help.
const Legend = compare.Legend + " Stepping is the most time that one frame spends on its steps. " +
	"Uneven counts the frames that run a step more or fewer than their length calls for. " +
	"A stall row is your ordinary frames with one stall added: of 1 s, or more if those frames are long."

var columns = []compare.Column{
	{Name: "Settings", Cell: func(r compare.Row) string { return r.Preset }},
	compare.Speed, compare.Dropped, compare.Median, compare.P99, compare.Longest, compare.Burst, compare.Stepping, compare.Recovery, compare.Worst,
}

// Header names the cells of a row.
func (t Table) Header() (names []string) {
	for _, c := range columns {
		names = append(names, c.Name)
	}
	if t.uneven {
		names = append(names, "Uneven")
	}
	return names
}

// Cells returns the rows as text, in the order of Header.
func (t Table) Cells() [][]string {
	rows := make([][]string, len(t.Runs))
	for i, run := range t.Runs {
		for _, c := range columns {
			rows[i] = append(rows[i], c.Cell(run))
		}
		if t.uneven {
			rows[i] = append(rows[i], strconv.FormatInt(run.UnevenFrames, 10))
		}
	}
	return rows
}

// add names a run and lists it, once.
func (t *Table) add(name string, run compare.Row) compare.Row {
	run.Preset, run.Yours = name, name == "current"
	if !slices.ContainsFunc(t.Runs, func(r compare.Row) bool { return r.Preset == name }) {
		t.Runs = append(t.Runs, run)
	}
	return run
}

// wholeRun returns what a candidate makes of all the user's frames.
func (s *search) wholeRun(candidate rig.Settings) compare.Row { return s.try(s.whole, candidate, nil) }
