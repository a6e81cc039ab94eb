package sandbox

import (
	"io"

	"github.com/stepscope/stepscope/cmd/internal/report/output"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

// SaveSettings writes the settings as TOML, in place of any file of that name.
func (s *Sandbox) SaveSettings(path string) {
	text := settings.Encode(s.Exportable())
	mustFinish(&s.jobs, func() (string, error) {
		return path, output.Replace(path, func(w io.Writer) error {
			_, err := w.Write(text)
			return err
		})
	}, s.saved)
}

// LoadSettings reads a settings file over the defaults, and goes live on them.
// If any of it is wrong, nothing changes.
func (s *Sandbox) LoadSettings(path string) {
	s.openWith(func() (opening, error) { return readSettings(path) })
}

func readSettings(path string) (opening, error) {
	options, err := settings.Resolve(settings.Windowed(), []settings.Entry{{Name: "config", Text: path}})
	return func(s *Sandbox) error {
		if game, ok := s.source.(*Game); !ok || !game.Attached() { // an attached game takes them instead
			s.goLive()
		}
		s.replace(options.Settings)
		s.lesson = lesson{}
		s.Say("Loaded " + path)
		return nil
	}, err
}
