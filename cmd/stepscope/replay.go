package main

import (
	"errors"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/recording"
	"github.com/stepscope/stepscope/overlay"
)

// replayer plays a recording in the window. The zero value plays none.
type replayer struct {
	player    *recording.Player
	path      string
	liveTimes bool
}

func (s *sandbox) replayFromFlag() error {
	if s.options.Replay == "" {
		return nil
	}
	rec, err := recording.ReadFile(s.options.Replay)
	if err != nil {
		return err
	}
	if err := s.playRecording(s.options.Replay, rec); err != nil {
		return err
	}
	if s.options.FPS > 0 {
		return s.chooseReplayTimes("false")
	}
	return nil
}

func (s *sandbox) openRecording(path string) {
	start(&s.jobs, func() (*recording.Recording, error) { return recording.ReadFile(path) }, func(rec *recording.Recording, err error) {
		if err == nil {
			s.say("Playing " + path)
			err = s.playRecording(path, rec)
		}
		if err != nil {
			s.warn(err.Error())
		}
	})
}

func (s *sandbox) playRecording(path string, rec *recording.Recording) error {
	if err := s.goLive(""); err != nil {
		return err
	}
	player, err := recording.NewPlayer(rec, s.rig, buildNow)
	if err != nil {
		return err
	}
	s.replay, s.tab, s.hint.experiment = replayer{player: player, path: path}, framesTab, ""
	if len(rec.Warnings) > 0 {
		s.warn(strings.Join(rec.Warnings, "; "))
	}
	return nil
}

func (r *replayer) playing() bool { return r.player != nil }

func (r *replayer) update() {
	if r.playing() {
		r.player.Update()
	}
}

func (r *replayer) close() {
	if r.playing() {
		r.player.Close()
	}
	*r = replayer{}
}

// verdict is an error if the recording now playing did not check out.
func (r *replayer) verdict() error {
	if r.playing() && r.player.Mismatch() {
		return errors.New(r.player.Status())
	}
	return nil
}

func (s *sandbox) seekReplay(text string) error {
	step, err := strconv.ParseInt(text, 10, 64)
	if err == nil && s.replay.playing() {
		s.replay.player.SeekTo(step)
	}
	return err
}

func (s *sandbox) chooseReplayTimes(recorded string) error {
	if s.replay.playing() {
		s.replay.liveTimes = recorded != "true"
		s.replay.player.UseRecordedTimes(!s.replay.liveTimes)
	}
	return nil
}

func (r *replayer) rows() []overlay.Row {
	step, total := r.player.Position()
	status := overlay.Text{Text: r.player.Status(), Tone: overlay.Good}
	if r.player.Mismatch() {
		status.Tone = overlay.Bad
	}
	return []overlay.Row{
		overlay.Heading("Recording"),
		overlay.Reading{Label: "File", Value: filepath.Base(r.path), Tip: r.path},
		overlay.Position{
			Control: overlay.Control{ID: replayPlaceID, Label: "Step", Tip: "Where the recording has got to. Drag to move; pause and single step work too."},
			At:      step, End: total,
		},
		overlay.Switch{
			Control: overlay.Control{ID: replayTimesID, Label: "Recorded frame times", Tip: "Off, the same steps run on this display's frames."},
			On:      !r.liveTimes,
		},
		status,
	}
}
