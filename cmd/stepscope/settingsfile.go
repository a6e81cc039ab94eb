package main

import (
	"cmp"
	"io"
	"os"

	"github.com/stepscope/stepscope/cmd/internal/output"
	"github.com/stepscope/stepscope/cmd/internal/settings"
	"github.com/stepscope/stepscope/overlay"
)

const defaultSettingsFile = "stepscope.toml"

func (s *sandbox) settingsFile() string { return cmp.Or(s.exports.settingsFile, defaultSettingsFile) }

func (s *sandbox) nameSettingsFile(path string) error {
	s.exports.settingsFile = path
	return nil
}

func (s *sandbox) saveSettings(string) error {
	path := s.settingsFile()
	if _, err := os.Lstat(path); err == nil && s.exports.replacing != path {
		s.exports.replacing = path
		return nil
	}
	s.exports.replacing = ""
	text := settings.Encode(s.rig.Settings())
	write(&s.jobs, func() (string, error) {
		return path, output.Replace(path, func(w io.Writer) error {
			_, err := w.Write(text)
			return err
		})
	}, s.saved)
	return nil
}

func (s *sandbox) loadSettings(string) error {
	path := s.settingsFile()
	read := func() (settings.Options, error) {
		return settings.Resolve(settings.Windowed(), []settings.Entry{{Name: "config", Text: path}})
	}
	start(&s.jobs, read, func(options settings.Options, err error) {
		if err != nil {
			s.warn(err.Error())
			return
		}
		s.exports.loaded = options.Settings
		s.edits = append(s.edits, overlay.Edit{ID: loadedID, Value: path})
	})
	return nil
}

// useLoadedSettings is an edit of its own, since it may have to wait for a world.
func (s *sandbox) useLoadedSettings(path string) error {
	next := s.exports.loaded
	if err := cmp.Or(s.goLive(""), s.apply(next)); err != nil {
		return err
	}
	s.hint.experiment = ""
	s.say("Loaded " + path)
	return nil
}
