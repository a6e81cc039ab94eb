package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/phrase"
	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/cmd/internal/settings"
)

// Settings returns the settings in force: the user's, and over them the source's.
func (s *Sandbox) Settings() rig.Settings { return s.source.settings(s.user) }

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
	if s.source.Simulated() {
		return s.user
	}
	return s.source.applied()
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
	before := s.state()
	if s.change(next); s.state() != before {
		s.undo.remember(before, "", s.time.Now())
	}
	return describeChanges(before.inForce, s.Settings())
}

func (s *Sandbox) change(next rig.Settings) {
	if next.Scene != s.Settings().Scene {
		s.experiment = ""
	}
	s.user = s.source.edit(s.user, next)
	s.hurry()
}

// changed returns the settings that differ, as the user would count them.
func changed(from, to rig.Settings) []settings.Setting {
	before, after := &settings.Options{Settings: from}, &settings.Options{Settings: to}
	redundant := "step"
	if _, exact := settings.FormatRate(to.Clock.Step); !exact {
		redundant = "hz"
	}
	return slices.DeleteFunc(slices.Clone(settings.All()), func(setting settings.Setting) bool {
		switch {
		case setting.Label == "", setting.Name == redundant:
			return true
		case setting.Name == "preset": // which any edit turns to "custom"
			return from.Preset == to.Preset
		}
		return setting.Get(before) == setting.Get(after)
	})
}

// describeChanges returns "MAX_FRAME off → 250ms, Step cap off → 8".
func describeChanges(from, to rig.Settings) string {
	var changes []string
	for _, setting := range changed(from, to) {
		was, is := setting.Get(&settings.Options{Settings: from}), setting.Get(&settings.Options{Settings: to})
		if setting.Name == "preset" {
			was, is = from.Preset, to.Preset
		}
		changes = append(changes, setting.Label+" "+was+" → "+is)
	}
	return strings.Join(changes, ", ")
}
