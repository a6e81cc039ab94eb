package main

import (
	"path/filepath"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/recording"
	"github.com/stepscope/stepscope/overlay"
)

// openFile opens what was dropped on the window or typed into it.
func (s *sandbox) openFile(path string) error {
	if s.lastOpened = path; path == "" {
		return nil
	}
	s.announce(overlay.Plain, "Reading "+path)
	if strings.EqualFold(filepath.Ext(path), ".toml") {
		s.exports.settingsFile = path
		return s.loadSettings("")
	}
	start(&s.jobs, func() (bool, error) { return recording.Sniff(path), nil }, func(isRecording bool, _ error) {
		if isRecording {
			s.openRecording(path)
		} else {
			s.openCapture(path)
		}
	})
	return nil
}

// goLive closes any capture or recording.
func (s *sandbox) goLive(string) error {
	s.replay.close()
	s.rig.Play(nil, 0)
	s.capture, s.lastOpened = capturePlayer{}, ""
	if !s.owesVSync {
		return nil
	}
	settings := s.rig.Settings()
	settings.VSync, s.owesVSync = true, false
	return s.rig.Apply(settings)
}

func (s *sandbox) sourceRows() []overlay.Row {
	live := button(liveID, "", "Close it and go back to live frames", "")
	switch {
	case s.replay.playing():
		return append(s.replay.rows(), live)
	case s.capture.Capture != nil:
		return append(s.capture.rows(s.rig), live)
	}
	return []overlay.Row{
		overlay.Heading("Your own frames"),
		overlay.Text{Text: "Drop a capture (PresentMon, MangoHud and others) or a recording on the window, or type its path."},
		overlay.Field{Control: overlay.Control{ID: openID, Label: "Open file", Tip: "The path of a capture or a recording. Enter opens it."}, Text: s.lastOpened},
	}
}
