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
	if p := s.pair; p != nil && p.sides != nil {
		return s.sideFindings(p.sides[p.editing])
	}
	f, frames, now := &s.found, s.History(), s.time.Now()
	log, whole := s.source.(*Log)
	switch fresh := frames != f.frames || s.source != f.source; {
	case whole && fresh:
		*f = found{log.detector.Findings(s.knownOfLoop()), frames, s.source, now}
	case !whole && (fresh || now-f.at >= findEvery):
		*f = found{findings.Recent(frames, s.knownOfLoop()), frames, s.source, now}
	}
	return f.all
}

func (s *Sandbox) sideFindings(d *side) []findings.Finding {
	if now := s.time.Now(); now-d.found.at >= findEvery {
		known := findings.Simulated(d.settings)
		known.CostsUnseen = s.knownOfLoop().CostsUnseen
		d.found = found{all: findings.Recent(d.rig.History, known), at: now}
	}
	return d.found.all
}
