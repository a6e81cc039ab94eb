package main

import (
	"fmt"

	"github.com/stepscope/stepscope/cmd/internal/phrase"
	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/cmd/internal/settings"
)

// handler carries out an edit, given its value.
type handler func(s *sandbox, value string) error

// The IDs of the edits that are neither a setting nor a hotkey.
const (
	tabID          = "tab"
	experimentID   = "experiment"
	breakpointID   = "breakpoint"
	openID         = "open"
	streamID       = "capture-stream"
	capturePlaceID = "capture-position"
	liveID         = "live"
	replayPlaceID  = "replay-position"
	replayTimesID  = "replay-times"
	compareID      = "compare"
	enginesID      = "compare-engines"
	exportID       = "export"
	recordID       = "record-now"
	settingsFileID = "settings-file"
	saveID         = "save-settings"
	loadID         = "load-settings"
	loadedID       = "use-loaded-settings"
)

func handlerFor(id string) handler {
	for _, h := range hotkeys() {
		if h.id == id {
			return h.do
		}
	}
	if setting, ok := settings.Find(id); ok {
		return func(s *sandbox, text string) error { return s.set(setting, text) }
	}
	return map[string]handler{
		tabID:          (*sandbox).openTab,
		experimentID:   (*sandbox).startExperiment,
		breakpointID:   (*sandbox).breakpoint,
		openID:         (*sandbox).openFile,
		streamID:       (*sandbox).chooseStream,
		capturePlaceID: (*sandbox).seekCapture,
		liveID:         (*sandbox).goLive,
		replayPlaceID:  (*sandbox).seekReplay,
		replayTimesID:  (*sandbox).chooseReplayTimes,
		compareID:      (*sandbox).compare,
		enginesID:      (*sandbox).compareEngines,
		exportID:       (*sandbox).export,
		recordID:       (*sandbox).toggleRecording,
		settingsFileID: (*sandbox).nameSettingsFile,
		saveID:         (*sandbox).saveSettings,
		loadID:         (*sandbox).loadSettings,
		loadedID:       (*sandbox).useLoadedSettings,
	}[id]
}

// applyEdits carries out, between two frames, all that was asked since the last.
func (s *sandbox) applyEdits() {
	s.jobs.collect()
	s.watchRecording()
	for len(s.edits) > 0 {
		edit := s.edits[0]
		if edit.ID != saveID {
			s.exports.replacing = "" // only the very next click confirms
		}
		if err := handlerFor(edit.ID)(s, edit.Value); err != nil {
			s.overlay.Refuse(edit.ID, err.Error())
		}
		s.edits = s.edits[1:]
	}
}

// live returns the options with the settings now in force.
func (s *sandbox) live() *settings.Options {
	options := s.options
	options.Settings = s.rig.Settings()
	return &options
}

func (s *sandbox) set(setting settings.Setting, text string) error {
	options := s.live()
	if err := setting.Set(options, text); err != nil {
		return fmt.Errorf("%s: %w", phrase.Echo(text), err)
	}
	if s.replay.playing() && !sameOutcome(options.Settings, s.rig.Settings()) {
		return fmt.Errorf("the recording decides this; close it in the %s tab first", framesTab)
	}
	if options.Scene != s.rig.Settings().Scene {
		s.hint.experiment = ""
	}
	return s.apply(options.Settings)
}

// sameOutcome reports whether two settings step the same world in the same way.
func sameOutcome(a, b rig.Settings) bool {
	return a.SameWorld(b) && a.Clock.Step == b.Clock.Step && a.Variable == b.Variable
}

func (s *sandbox) breakpoint(string) error {
	s.rig.Skip(rig.MaxDelay)
	return nil
}
