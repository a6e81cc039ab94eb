package sandbox

import (
	"time"

	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/loop/history"
)

// findEvery is as often as a status line can be read.
const findEvery = 250 * time.Millisecond

// found is the latest findings, and the frames and time that they are of.
type found struct {
	all    []findings.Finding
	frames *history.History
	source Source
	at     time.Duration
}

// Findings returns the faults in the last few seconds, or in the whole of a log.
func (s *Sandbox) Findings() []findings.Finding {
	f, frames, now := &s.found, s.History(), s.time.Now()
	if s.pair != nil {
		frames = s.editedRig().History
	}
	log, whole := s.source.(*Log)
	switch fresh := frames != f.frames || s.source != f.source; {
	case whole && fresh:
		*f = found{log.detector.Findings(s.knownOfLoop()), frames, s.source, now}
	case !whole && (fresh || now-f.at >= findEvery):
		*f = found{findings.Recent(frames, s.knownOfLoop()), frames, s.source, now}
	}
	return f.all
}
