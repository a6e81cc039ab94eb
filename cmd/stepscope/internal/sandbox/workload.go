package sandbox

import (
	"path/filepath"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
	"github.com/stepscope/stepscope/cmd/internal/source/workload"
)

// Workload has the sandbox's loop pay what a game costs as it goes on.
type Workload struct {
	simulated
	Path string // or the name of an experiment
	game rig.Workload

	loops bool // only a workload given by flag ends the run

	paced bool // fps and vsync are a log's own, and are laid over the user's
	fps   float64
	vsync bool
}

// workloadFromFlags takes the user's settings from before the file was read.
func (s *Sandbox) workloadFromFlags(user rig.Settings) {
	o := &s.options
	s.user = user
	s.source = &Workload{
		simulated: simulated{s}, Path: o.Workload, game: o.Plan.Workload,
		fps: o.FPS, vsync: o.VSync, paced: o.FPS != user.FPS || o.VSync != user.VSync,
	}
}

// PlayLog plays the game that wrote a log, under the user's own step and guards.
func (s *Sandbox) PlayLog(path string, log *capture.Log) { s.playLogThen(path, log, func() {}) }

func (s *Sandbox) playLogThen(path string, log *capture.Log, then func()) {
	s.openWith(func() (opening, error) {
		game, err := workload.FromLog(log.Records())
		if err != nil {
			return nil, phrase.FileError(path, err)
		}
		return func(s *Sandbox) error {
			defer then()
			return openingOf(path, game)(s)
		}, nil
	})
}

func openingOf(path string, game *workload.Workload) opening {
	return func(s *Sandbox) error {
		s.playWorkload(path, game)
		s.Say("Playing " + phrase.Time(game.Length()) + " of game time from " + path + ", over and over")
		return nil
	}
}

func (s *Sandbox) playWorkload(path string, game *workload.Workload) {
	pacing := game.Pacing()
	s.use(&Workload{simulated: simulated{s}, Path: path, game: game, loops: true, fps: pacing.FPS, vsync: pacing.VSync, paced: pacing.FPS > 0})
	s.rig.PlayWorkload(game, 0)
}

// Name implements [Source].
func (w *Workload) Name() string { return "Workload " + filepath.Base(w.Path) }

// Position returns how much of the game has been simulated, and its length.
func (w *Workload) Position() (at, length time.Duration) {
	return min(w.s.rig.WorkloadPosition(), w.game.Length()), w.game.Length()
}

// Costs returns what the game's next step costs, and a frame's drawing.
func (w *Workload) Costs() (step, draw time.Duration) {
	at, _ := w.Position()
	step, _ = w.game.Steps(at, w.applied().Clock.Step, 1)
	return step, w.game.Draw(at)
}

// SeekTo goes on from a simulated time.
func (w *Workload) SeekTo(at time.Duration) {
	at = min(max(at, 0), w.game.Length())
	w.s.laterOn(w, func() { w.s.eachRig(func(r *rig.Rig) { r.PlayWorkload(w.game, at) }) })
}

func (w *Workload) settings(user rig.Settings) rig.Settings {
	if w.paced {
		user.FPS, user.VSync = w.fps, w.vsync
	}
	return user
}

func (w *Workload) edit(user, next rig.Settings) rig.Settings {
	if w.paced {
		w.fps, w.vsync = next.FPS, next.VSync
		next.FPS, next.VSync = user.FPS, user.VSync
	}
	return next
}

func (w *Workload) update() {
	w.simulated.update()
	w.repeat(w.s.rig)
}

func (w *Workload) plan() rig.Plan { return rig.Plan{Workload: w.game} }

func (w *Workload) repeat(r *rig.Rig) {
	if w.loops && r.WorkloadOver() {
		r.PlayWorkload(w.game, 0)
	}
}

func (w *Workload) reset() {
	w.simulated.reset()
	w.s.rig.PlayWorkload(w.game, 0)
}

func (w *Workload) close() { w.s.rig.PlayWorkload(nil, 0) }
