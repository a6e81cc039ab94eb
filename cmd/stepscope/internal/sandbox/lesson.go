package sandbox

import (
	"github.com/stepscope/stepscope/cmd/internal/sim/experiment"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

// lesson is the one under way. The zero value is none.
type lesson struct {
	name string
	step int
	base rig.Settings // that it began on
}

// offerFirstLesson opens it only on settings of which its first step is true.
func (s *Sandbox) offerFirstLesson() {
	usual := settings.Windowed().Settings
	usual.World, usual.FPS, usual.VSync = s.user.World, s.user.FPS, s.user.VSync
	if _, live := s.source.(*Live); live && s.user == usual {
		s.lesson = lesson{name: experiment.All()[0].Name, base: s.user}
	}
}

// Lesson returns the lesson under way, if one is, and its step from 0.
func (s *Sandbox) Lesson() (e experiment.Experiment, step int, ok bool) {
	e, ok = experiment.Find(s.lesson.name)
	return e, s.lesson.step, ok
}

// StartLesson goes live on a lesson's first step, with a new world.
func (s *Sandbox) StartLesson(e experiment.Experiment) {
	s.opens.abandon()
	s.later(func() {
		s.closePair()
		s.goLive()
		if game := e.Workload(); game != nil {
			s.playWorkload(e.Name, game)
		}
		s.showStep(e, lesson{name: e.Name, base: settings.Windowed().Settings})
		s.loop().setPaused(false)
		s.loop().reset()
	})
}

// GoToStep moves to a step of the lesson under way. One loop runs on through the
// change, so that its graphs show it.
func (s *Sandbox) GoToStep(step int) {
	s.later(func() {
		if e, _, ok := s.Lesson(); ok && step >= 0 && step < len(e.Steps) {
			s.showStep(e, lesson{e.Name, step, s.lesson.base})
		}
	})
}

// CloseLesson leaves the loop as it is.
func (s *Sandbox) CloseLesson() { s.lesson = lesson{} }

func (s *Sandbox) showStep(e experiment.Experiment, l lesson) {
	s.EditSide(0)
	next := e.At(l.step, l.base)
	s.replace(next)
	if beside := e.Steps[l.step].Beside; beside != nil {
		beside(&next)
		s.openPair(next)
	} else {
		s.closePair()
	}
	s.lesson, s.notice = l, notice{}
}
