package main

import (
	"github.com/stepscope/stepscope/cmd/internal/experiment"
	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/cmd/internal/settings"
	"github.com/stepscope/stepscope/overlay"
)

func (s *sandbox) startExperiment(name string) error {
	e, _ := experiment.Find(name)
	fresh := settings.Windowed().Settings
	e.Setup(&fresh)
	if err := s.goLive(""); err != nil {
		return err
	}
	if err := s.apply(fresh); err != nil {
		return err
	}
	s.rig.SetPaused(false)

	s.hint = hint{experiment: name}
	s.tab = loopTab
	if fresh.FPS > 0 && fresh.VSync {
		s.tab = framesTab
	}
	if fresh.Variable || fresh.Interp != rig.Defaults().Interp || !fresh.Latch {
		s.tab = sceneTab
	}
	return s.reset("")
}

func experimentMenu() overlay.Menu {
	menu := overlay.Menu{
		Control: overlay.Control{ID: experimentID, Tip: "Sets up a scene, a clock and a load that show one way for a loop to go wrong."},
		Shown:   "Experiments",
	}
	for _, e := range experiment.All() {
		menu.Items = append(menu.Items, overlay.Item{Name: e.Name, Detail: e.Title, Tip: e.Watch})
	}
	return menu
}
