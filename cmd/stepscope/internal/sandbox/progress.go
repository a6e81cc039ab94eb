package sandbox

import (
	"fmt"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
)

// longFrame is the shortest that gets a status line. A shorter one is over before it could be read.
const longFrame = 300 * time.Millisecond

// Progress is the frame in progress.
type Progress struct {
	Status Notice // in words, if it is long

	Elapsed time.Duration   // since it began
	Stalled time.Duration   // the last part of Elapsed
	Record  *history.Record // as its clock began it; nil once it is in the history
	Ran     int             // of its steps
}

// Progress returns how far the frame in progress has got.
func (s *Sandbox) Progress() Progress { return s.source.progress() }

func describeProgress(p rig.Progress) Progress {
	progress := Progress{Elapsed: p.Elapsed, Ran: p.Ran}
	switch p.Phase {
	case 0:
		return Progress{}
	case rig.Stalled:
		progress.Stalled = p.Waited
		fallthrough
	case rig.Stepping, rig.Drawing:
		progress.Record = &p.Record
	}
	if p.Elapsed+p.Left < longFrame {
		return progress
	}

	waiting := fmt.Sprintf("%.1f s of %s", p.Waited.Seconds(), phrase.Time(p.Wait))
	switch {
	case p.Phase == rig.Stepping && p.Record.Steps > 0:
		progress.Status = Notice{fmt.Sprintf("Step %d of %d", max(p.Ran, 1), p.Record.Steps), Bad}
	case p.Wait < longFrame/2:
	case p.Phase == rig.Stalled:
		progress.Status = Notice{"Stalled: " + waiting, Bad}
	case p.Phase == rig.Drawing:
		progress.Status = Notice{"Drawing: " + waiting, Bad}
	default:
		progress.Status = Notice{"Waiting for the next frame: " + waiting, Plain}
	}
	return progress
}
