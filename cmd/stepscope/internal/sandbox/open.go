package sandbox

import (
	"github.com/stepscope/stepscope/cmd/internal/source"
)

// opening puts a file that has been read to use, between two frames.
type opening func(*Sandbox) error

// opens numbers the files that were asked for, so that one which is slow to read
// does not replace a later choice.
type opens struct {
	asked, settled int
}

// abandon gives up the files that are still being read.
func (o *opens) abandon() { o.settled = o.asked }

// Open opens a file of any kind that the window knows, reading it in the background.
func (s *Sandbox) Open(path string) {
	s.tell(Plain, "Reading "+path)
	s.openWith(func() (opening, error) { return read(path) })
}

// OpenNow is Open before the first frame, when a bad file should end the program.
func (s *Sandbox) OpenNow(path string) error {
	open, err := read(path)
	if err != nil {
		return err
	}
	return open(s)
}

func (s *Sandbox) openWith(read func() (opening, error)) {
	s.opens.asked++
	number := s.opens.asked
	background(&s.jobs, read, func(open opening, err error) {
		if err != nil {
			s.warn(err.Error())
			return
		}
		s.later(func() {
			if number <= s.opens.settled {
				return
			}
			s.opens.settled = number
			if err := open(s); err != nil {
				s.warn(err.Error())
			}
		})
	})
}

// read runs on any goroutine.
func read(path string) (opening, error) {
	file, err := source.Open(path, nil)
	switch {
	case err != nil:
		return nil, err
	case file.Kind == source.Phases:
		return openingOf(path, file.Phases), nil
	case file.Kind == source.Settings:
		return readSettings(path)
	case file.Kind == source.Recording:
		return func(s *Sandbox) error {
			s.Say("Playing " + path)
			_, err := s.replay(path, file.Recording)
			return err
		}, nil
	}
	return readCapture(file)
}
