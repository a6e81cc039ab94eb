package sandbox

import (
	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/report/output"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/loop/history"
)

// outputs are the files that are written as frames come.
type outputs struct {
	files     *output.Files    // those named by flag
	run       *history.History // numbers and sums their frames, across sources
	meter     study.Meter      // of the same frames, for --json
	recording *output.Recording
}

// follow has any recording go on with another rig.
func (o *outputs) follow(r *rig.Rig) {
	o.files.Follow(r)
	if o.recording != nil {
		o.recording.Follow(r)
	}
}

// write hands a frame of the source to the outputs.
func (s *Sandbox) write(record history.Record) {
	if record = s.outputs.run.Add(record); s.options.JSON {
		s.outputs.meter.Add(&record)
	}
	if s.outputs.files.Add(record) != nil {
		s.Stop() // Finish says why
	}
	if r := s.outputs.recording; r != nil && r.Err() != nil {
		s.saved(r.Path(), s.stopRecording())
	}
}

// Result covers the frames that the outputs got, from however many sources.
// It needs --json.
func (s *Sandbox) Result() study.Result {
	result := s.outputs.meter.Result(s.sums(), s.knownOfLoop())
	if g, ok := s.source.(*Game); ok {
		result.LostFrames = g.session.Lost()
	}
	return result
}

func (s *Sandbox) sums() rig.Sums {
	last := s.source.result()
	if s.outputs.run.Totals() == s.History().Totals() {
		return last
	}
	whole := attach.Measure(s.outputs.run)
	whole.Hash = last.Hash
	return whole
}

// Recording reports whether a recording that the user started is under way.
func (s *Sandbox) Recording() bool { return s.outputs.recording != nil }

// ToggleRecording restarts the world and records it to a new file, or finishes that file.
func (s *Sandbox) ToggleRecording() {
	s.later(func() {
		if s.Recording() {
			s.eachRig(func(r *rig.Rig) { // a recording ends between the frames of its own loop
				if recording := s.outputs.recording; recording != nil && r == s.rig {
					s.saved(recording.Path(), s.stopRecording())
				}
			})
			return
		}
		if _, replaying := s.source.(*Replay); replaying || !s.source.Simulated() {
			s.goLive()
		}
		s.worlds.record = !s.worlds.record // a large world may still be on its way
		if s.pair != nil {
			s.pair.reset()
		}
	})
}

func (s *Sandbox) startRecording(fresh rig.Built) {
	r, err := output.StartRecording(s.rig, fresh, exportFolder)
	if err != nil {
		fresh.World.Close()
		s.warn(err.Error())
		return
	}
	s.outputs.recording = r
	s.Say("Recording to " + r.Path())
}

func (s *Sandbox) stopRecording() error {
	r := s.outputs.recording
	if r == nil {
		return nil
	}
	s.outputs.recording = nil
	return r.Stop()
}
