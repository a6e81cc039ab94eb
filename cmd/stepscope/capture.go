package main

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/capture"
	"github.com/stepscope/stepscope/cmd/internal/phrase"
	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/overlay"
)

type chosen struct {
	*capture.Capture
	Stream *capture.Stream
}

// capturePlayer paces the window to another game's frames.
type capturePlayer struct {
	chosen
	path  string
	loops bool // only a capture named by flag ends the run

	streams []overlay.Item // made once, since a capture may have thousands
}

func (s *sandbox) openCapture(path string) {
	read := func() (loaded chosen, err error) {
		if loaded.Capture, err = capture.ReadFile(path, nil); err == nil {
			loaded.Stream, err = loaded.Select("")
		}
		return loaded, err
	}
	start(&s.jobs, read, func(loaded chosen, err error) {
		if err == nil {
			err = s.playCapture(path, loaded)
		}
		switch {
		case err != nil:
			s.warn(err.Error())
		case len(loaded.Warnings) > 0:
			s.warn(phrase.Path(path) + ": " + strings.Join(loaded.Warnings, "; "))
		default:
			s.say("Playing " + phrase.Count(len(loaded.Stream.Frames), "frame") + " from " + path)
		}
	})
}

func (s *sandbox) playCapture(path string, loaded chosen) error {
	if err := s.goLive(""); err != nil {
		return err
	}
	settings := s.rig.Settings()
	s.capture = capturePlayer{chosen: loaded, path: path, loops: true}
	s.owesVSync = settings.VSync
	s.tab = framesTab
	s.playStream(loaded.Stream)
	settings.VSync = false // the captured times already hold whatever vsync did to them
	return s.rig.Apply(settings)
}

// playStream clears the graphs, so that they and Compare hold only its frames.
func (s *sandbox) playStream(stream *capture.Stream) {
	s.capture.Stream = stream
	s.rig.Play(stream.Frames, 0)
	s.clearGraphs()
}

func (c *capturePlayer) loop(r *rig.Rig) {
	if c.loops && r.Position() >= len(c.Stream.Frames) {
		r.Play(c.Stream.Frames, 0)
	}
}

func (s *sandbox) chooseStream(name string) error {
	if s.capture.Capture == nil {
		return nil
	}
	stream, err := s.capture.Select(name)
	if err == nil {
		s.playStream(stream)
	}
	return err
}

func (s *sandbox) seekCapture(text string) error {
	frame, err := strconv.Atoi(text)
	if stream := s.capture.Stream; err == nil && stream != nil {
		s.rig.Play(stream.Frames, min(frame, len(stream.Frames)-1))
	}
	return err
}

func (c *capturePlayer) rows(r *rig.Rig) []overlay.Row {
	for i := len(c.streams); i < len(c.Streams); i++ {
		stream := &c.Streams[i]
		c.streams = append(c.streams, overlay.Item{Name: stream.Name(), Detail: phrase.Count(len(stream.Frames), "frame")})
	}
	return []overlay.Row{
		overlay.Heading("Capture"),
		overlay.Reading{Label: "File", Value: filepath.Base(c.path) + " (" + c.Format + ")", Tip: c.path},
		overlay.Menu{
			Control: overlay.Control{ID: streamID, Label: "Stream", Tip: "A capture holds every process that drew. Pick your game's."},
			Shown:   c.Stream.Name(), Items: c.streams,
		},
		overlay.Position{
			Control: overlay.Control{ID: capturePlaceID, Label: "Frame", Tip: "Where the capture has got to. Drag to move."},
			At:      int64(r.Position()), End: int64(len(c.Stream.Frames)),
		},
	}
}
