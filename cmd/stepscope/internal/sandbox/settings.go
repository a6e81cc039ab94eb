package sandbox

import (
	"errors"
	"fmt"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

// Settings returns the settings in force, of the loop that is being edited.
func (s *Sandbox) Settings() rig.Settings {
	if s.editsSecond() {
		return s.pair.share(s.pair.second, s.firstSettings())
	}
	return s.firstSettings()
}

// firstSettings returns the user's settings, and over them the source's.
func (s *Sandbox) firstSettings() rig.Settings { return s.source.settings(s.user) }

func (s *Sandbox) editsSecond() bool { return s.pair != nil && s.pair.editing == 1 }

// Options returns the command line, with the settings to show: those in force,
// or those that a watched loop has confirmed.
func (s *Sandbox) Options() *settings.Options {
	options := s.options
	if options.Settings = s.Settings(); !s.source.Simulated() {
		options.Settings = s.source.applied()
	}
	return &options
}

// Exportable returns the settings to save or copy: the user's, or those of a
// loop that is only watched.
func (s *Sandbox) Exportable() rig.Settings {
	switch {
	case s.editsSecond():
		return s.Settings()
	case s.source.Simulated():
		return s.user
	}
	return s.withOwnLoop(s.source.applied())
}

// Set changes one setting to what the user typed or chose. On an error nothing changes.
func (s *Sandbox) Set(setting settings.Setting, text string) error {
	options := s.Options()
	options.Settings = s.Settings()
	if err := setting.Set(options, text); err != nil {
		return fmt.Errorf("%s: %w", phrase.Echo(text), err)
	}
	if reason := s.source.Locked(setting.Name); reason != "" {
		return errors.New(reason)
	}
	if err := options.Stepping().Validate(); err != nil {
		return err
	}
	if options.Settings != s.Settings() {
		s.undo.remember(s.state(), setting.Name, s.time.Now())
		s.change(options.Settings)
	}
	return nil
}

// replace changes many settings as one step of undo, and returns what changed.
func (s *Sandbox) replace(next rig.Settings) string {
	before, shown := s.state(), s.Settings()
	if s.change(next); s.state() != before {
		s.undo.remember(before, "", s.time.Now())
	}
	return settings.Changed(shown, s.Settings()).String()
}

func (s *Sandbox) change(next rig.Settings) {
	if s.editsSecond() {
		s.pair.second, next = next, s.pair.share(s.firstSettings(), next)
	}
	s.changeFirst(next)
}

func (s *Sandbox) changeFirst(next rig.Settings) {
	if next.Scene != s.Settings().Scene {
		s.lesson = lesson{}
	}
	s.user = s.source.edit(s.user, next)
	s.queue.noteWaiting(s.time.Now())
}
