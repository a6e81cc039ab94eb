// Package experiment is the table of lessons. Each can be followed in the window,
// step by step, or run on virtual time to be measured.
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

	// Steps are the lesson that the window gives. The last says what was learned.
	Steps []Step
	// Fault is the first of the steps to show the fault.
	Fault int
	// Phases is a workload file to play throughout, if the lesson needs one.
	Phases string
	// Run measures the fault and the cure. It always gives the same report.
	Run func() Report
}

// Step is one screen of a lesson.
type Step struct {
	Button string // leads here from the step before
	Text   string // a sentence or two

	// Set edits the settings of the step before.
	Set func(*rig.Settings)
	// Beside, if set, makes from those the settings of a second loop, which runs beside the first.
	Beside func(*rig.Settings)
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
	if i := index(name); i >= 0 {
		return table[i], true
	}
	return Experiment{}, false
}

func index(name string) int {
	return slices.IndexFunc(table, func(e Experiment) bool { return e.Name == name })
}

// Settings returns the window's settings that show the fault.
func (e Experiment) Settings() rig.Settings { return e.At(e.Fault, settings.Windowed().Settings) }

// At returns the settings of a step, in a lesson that began on base.
func (e Experiment) At(step int, base rig.Settings) rig.Settings {
	for _, s := range e.Steps[:step+1] {
		if s.Set != nil {
			s.Set(&base)
		}
	}
	return base
}

// Next returns the lesson that follows. After the last comes the first.
func (e Experiment) Next() Experiment { return table[(index(e.Name)+1)%len(table)] }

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
