// Package experiment is the table of lessons. Each can be set up in the window
// to be watched, or run on virtual time to be measured.
package experiment

import (
	"fmt"
	"slices"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

// Experiment is one way for a game loop to go wrong, and its cure.
type Experiment struct {
	Name  string
	Title string
	Watch string // two sentences: what to look at after Setup, and what to change

	// Setup edits default settings so that the fault shows live.
	Setup func(*rig.Settings)
	// Phases is a workload file to play with those settings, if the lesson needs one.
	Phases string
	// Run measures the fault and the cure. It always gives the same report.
	Run func() Report
}

// Report is what an experiment measured. Its JSON keys, and its rows', are a promise.
type Report struct {
	Rows   []Row  `json:"rows"`
	Lesson string `json:"lesson"`
}

// Row is one line of measurements. Each experiment has its own type of row.
type Row interface{ cells() []cell }

type cell struct{ heading, text string }

// All returns every experiment, in the order in which they teach best.
func All() []Experiment { return slices.Clone(table) }

// Find returns the experiment with a name.
func Find(name string) (Experiment, bool) {
	i := slices.IndexFunc(table, func(e Experiment) bool { return e.Name == name })
	if i < 0 {
		return Experiment{}, false
	}
	return table[i], true
}

// Settings returns what the experiment starts the window on.
func (e Experiment) Settings() rig.Settings {
	s := settings.Windowed().Settings
	e.Setup(&s)
	return s
}

// Table returns the rows as people read them.
func (r Report) Table() (header []string, rows [][]string) {
	rows = make([][]string, len(r.Rows))
	for i, row := range r.Rows {
		for _, c := range row.cells() {
			if i == 0 {
				header = append(header, c.heading)
			}
			rows[i] = append(rows[i], c.text)
		}
	}
	return header, rows
}

func report[R Row](measure func() []R, lesson string) func() Report {
	return func() Report {
		r := Report{Lesson: lesson}
		for _, row := range measure() {
			r.Rows = append(r.Rows, row)
		}
		return r
	}
}

func count[N int | int64](heading string, n N) cell { return cell{heading, fmt.Sprint(n)} }

func figure(heading, format string, value float64) cell {
	return cell{heading, fmt.Sprintf(format, value)}
}

func percent(heading string, share float64) cell { return figure(heading, "%.0f%%", 100*share) }

func either(heading string, first bool, ifSo, ifNot string) cell {
	if first {
		return cell{heading, ifSo}
	}
	return cell{heading, ifNot}
}
