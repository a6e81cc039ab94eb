package compare

import (
	"strconv"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/loop/history"
)

// Legend explains the table, for a command's help.
const Legend = "Every figure covers the whole run. The p99 frame is the frame time that one frame in a hundred exceeds. " +
	"Most steps is the most in one frame. Recovery is the longest time from the end of a hitch until no steps are owed and " +
	"catching up makes no frame late: not yet if the run ended first, and never if the loop ended up losing ground."

// Column is one column of a table of rows.
type Column struct {
	Name string
	Cell func(Row) string
}

// The columns. A sentence that quotes a table takes its figures from these.
var (
	Rate      = Column{"Hz", rate}
	Speed     = Column{"Speed", func(r Row) string { return phrase.Percent(r.EffectiveSpeed) }}
	Dropped   = Column{"Dropped", func(r Row) string { return phrase.Ms(r.DroppedMs) }}
	Median    = Column{"Median", func(r Row) string { return phrase.Ms(r.MedianFrameMs) }}
	P99       = Column{"p99 frame", func(r Row) string { return phrase.Ms(r.P99FrameMs) }}
	Longest   = Column{"Longest", func(r Row) string { return phrase.Ms(r.LongestFrameMs) }}
	Burst     = Column{"Most steps", func(r Row) string { return strconv.Itoa(r.MostSteps) }}
	Stepping  = Column{"Stepping", func(r Row) string { return phrase.Ms(r.SteppingMs) }}
	Recovery  = Column{"Recovery", recovery}
	Worst     = Column{"Worst verdict", worstVerdict}
	usualView = []Column{{"Preset", Row.Label}, Rate, Speed, Dropped, P99, Longest, Burst, Recovery, Worst}
)

// Header names the cells of a row.
func Header() (names []string) {
	for _, c := range usualView {
		names = append(names, c.Name)
	}
	return names
}

// Cells returns the row as text, in the order of [Header].
func (r Row) Cells() (cells []string) {
	for _, c := range usualView {
		cells = append(cells, c.Cell(r))
	}
	return cells
}

// Label returns the row's name as people see it.
func (r Row) Label() string {
	if r.Yours {
		return r.Preset + " (yours)"
	}
	return r.Preset
}

// rate has a column because a preset brings its own, which may be all that makes it do better.
func rate(r Row) string {
	if r.Step == 0 {
		return "-"
	}
	return strconv.FormatFloat(1/r.Step.Seconds(), 'g', 5, 64)
}

func recovery(r Row) string {
	switch {
	case r.RecoveryMs != nil:
		return phrase.Ms(*r.RecoveryMs)
	case r.Verdict == history.KeepingUp || r.Verdict == history.CatchingUp:
		return "not yet"
	}
	return "never"
}

func worstVerdict(r Row) string {
	if r.EndedEarly {
		return "spiral, given up"
	}
	return string(r.WorstVerdict)
}
