package advise

import (
	"slices"
	"strconv"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
)

// Run is one row of the table. Its JSON keys are a promise.
type Run struct {
	compare.Row
	UnevenFrames int64 `json:"uneven_frames"` // that ran a step more or fewer than their length called for
}

// Table is the runs that the advice rests on.
type Table struct {
	Runs   []Run
	Legend string

	uneven bool          // a reason quotes that column
	stall  time.Duration // in the stall rows, if there are any
}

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
			rows[i] = append(rows[i], c.Cell(run.Row))
		}
		if t.uneven {
			rows[i] = append(rows[i], strconv.FormatInt(run.UnevenFrames, 10))
		}
	}
	return rows
}

// add names a run and lists it, once.
func (t *Table) add(name string, run Run) Run {
	run.Preset, run.Yours = name, name == "current"
	if !slices.ContainsFunc(t.Runs, func(r Run) bool { return r.Preset == name }) {
		t.Runs = append(t.Runs, run)
	}
	return run
}

// wholeRun returns what a candidate makes of all the user's frames.
func (s *search) wholeRun(candidate rig.Settings) Run {
	run, known := s.wholeRuns[candidate]
	if !known {
		run = s.run(s.whole, candidate)
		s.wholeRuns[candidate] = run
	}
	return run
}

func (s *search) run(t trial, candidate rig.Settings) Run {
	b := s.newBeat(candidate)
	row := s.try(t, candidate, b.add)
	return Run{row, b.uneven}
}
