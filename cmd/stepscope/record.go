package main

import (
	"github.com/stepscope/stepscope/cmd/internal/output"
	"github.com/stepscope/stepscope/cmd/internal/rig"
)

func (s *sandbox) toggleRecording(string) (err error) {
	if r := s.exports.recording; r != nil {
		s.saved(r.Path(), s.stopRecording())
		return nil
	}
	fresh, err := rig.Build(s.rig.Settings().Scene, s.rig.Settings().World)
	if err != nil {
		return err
	}
	s.replay.close()
	if s.exports.recording, err = output.StartRecording(s.rig, fresh, exportFolder); err == nil {
		s.say("Recording to " + s.exports.recording.Path())
	}
	return err
}

// watchRecording ends a recording that can no longer be written, and says so.
func (s *sandbox) watchRecording() {
	if r := s.exports.recording; r != nil && r.Err() != nil {
		s.saved(r.Path(), s.stopRecording())
	}
}

func (s *sandbox) stopRecording() error {
	r := s.exports.recording
	if r == nil {
		return nil
	}
	s.exports.recording = nil
	return r.Stop()
}
