package compare

import (
	"fmt"
	"strconv"

	"github.com/stepscope/stepscope/cmd/internal/phrase"
	"github.com/stepscope/stepscope/loop/history"
)

// Legend explains the table, and belongs under it.
const Legend = "Burst is the most steps in one frame. Recovery is the longest time from the end of a hitch until " +
	"no steps are owed and no burst makes a frame late: not yet if the run ended first, and never if the loop " +
	"ended up losing ground. The verdict is the state at the end."

// Header names the cells of a row.
func Header() []string {
	return []string{"Preset", "Steps", "Dropped", "Speed", "Burst", "Longest frame", "Recovery", "Verdict"}
}

// Label returns the row's name as people see it.
func (r Row) Label() string {
	if r.Yours {
		return r.Preset + " (yours)"
	}
	return r.Preset
}

// Cells returns the row as text, in the order of [Header].
func (r Row) Cells() []string {
	recovery := "never"
	if r.RecoveryMs != nil {
		recovery = phrase.Ms(*r.RecoveryMs)
	} else if r.Verdict == history.KeepingUp || r.Verdict == history.CatchingUp {
		recovery = "not yet"
	}
	verdict := string(r.Verdict)
	if r.EndedEarly {
		verdict += fmt.Sprintf(", given up at frame %d", r.Frames)
	}
	return []string{
		r.Label(),
		strconv.FormatInt(r.Steps, 10),
		phrase.Ms(r.DroppedMs),
		fmt.Sprintf("%.1f%%", 100*r.EffectiveSpeed),
		strconv.Itoa(r.MostSteps),
		phrase.Ms(r.LongestFrameMs),
		recovery,
		verdict,
	}
}
