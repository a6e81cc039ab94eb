package sandbox

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/source"
	"github.com/stepscope/stepscope/cmd/internal/source/recording"
)

// Replay plays a recording, on its own clock and world. The guards may be
// changed for as long as it plays.
type Replay struct {
	simulated
	Path string

	player    *recording.Player
	own       rig.Settings // only its loop and its world are used
	liveTimes bool
}

func (s *Sandbox) replayFromFlags() error {
	file, err := source.Open(s.options.Replay, nil, source.Recording)
	if err != nil {
		return err
	}
	r, err := s.replay(file.Path, file.Recording)
	if err == nil && s.options.FPS > 0 {
		r.useRecordedTimes(false)
	}
	return err
}

func (s *Sandbox) replay(path string, rec *recording.Recording) (*Replay, error) {
	s.closePair()
	s.goLive() // the rig follows one script at a time
	player, err := recording.NewPlayer(rec, s.rig, s.buildWorld)
	if err != nil {
		return nil, err
	}
	r := &Replay{simulated: simulated{s}, Path: path, player: player, own: s.rig.Settings()}
	s.use(r)
	if len(rec.Warnings) > 0 {
		s.warn(strings.Join(rec.Warnings, "; "))
	}
	return r, nil
}

// Name implements [Source].
func (r *Replay) Name() string { return "Recording " + filepath.Base(r.Path) }

// Locked implements [Source].
func (*Replay) Locked(setting string) string {
	if slices.Contains([]string{"scene", "bodies", "seed", "workers", "hz", "step", "timestep"}, setting) {
		return "the recording decides this; close it first"
	}
	return ""
}

// Position returns the steps played, and those in the recording.
func (r *Replay) Position() (step, total int64) { return r.player.Position() }

// Status says whether the hashes match.
func (r *Replay) Status() Notice {
	if r.player.Mismatch() {
		return Notice{r.player.Status(), Bad}
	}
	return Notice{r.player.Status(), Good}
}

// SeekTo goes to the state after so many steps.
func (r *Replay) SeekTo(step int64) { r.s.laterOn(r, func() { r.player.SeekTo(step) }) }

// RecordedTimes reports whether frames take as long as they did in the recording.
func (r *Replay) RecordedTimes() bool { return !r.liveTimes }

// UseRecordedTimes chooses between the recorded frame times and live ones.
func (r *Replay) UseRecordedTimes(on bool) { r.s.laterOn(r, func() { r.useRecordedTimes(on) }) }

func (r *Replay) useRecordedTimes(on bool) {
	r.liveTimes = !on
	r.player.UseRecordedTimes(on)
}

func (r *Replay) settings(user rig.Settings) rig.Settings {
	return user.WithLoopOf(r.own).WithWorldOf(r.own)
}

func (r *Replay) edit(user, next rig.Settings) rig.Settings {
	step := r.own.Clock.Step // which a preset would change
	r.own = r.own.WithLoopOf(next)
	r.own.Clock.Step = step
	return next.WithLoopOf(user).WithWorldOf(user)
}

func (r *Replay) update() {
	r.apply()
	r.player.Update()
	r.own = r.s.rig.Settings()
	r.frame()
}

func (r *Replay) reset() {
	r.s.clearGraphs()
	r.player.SeekTo(0)
}

func (r *Replay) failure() error {
	if r.player.Mismatch() {
		return errors.New(r.player.Status())
	}
	return nil
}

func (r *Replay) close() { r.player.Close() }
