package panels

import (
	"github.com/stepscope/stepscope/cmd/internal/sim/experiment"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/overlay"
)

func (p *Panels) experimentMenu() overlay.Menu {
	const name = "Experiments"
	all := experiment.All()
	items := make([]overlay.Item, len(all))
	for i, e := range all {
		items[i] = overlay.Item{Name: e.Name, Detail: e.Title, Tip: e.Steps[e.Fault].Text}
	}
	menu := p.menu(name, "Sets up a scene, a clock and a load that show one way for a loop to go wrong.", name, items, func(i int) {
		p.sandbox.StartLesson(all[i])
		p.tab = tabFor(all[i].Settings())
	})
	menu.Label = ""
	return menu
}

// tabFor returns the tab with the controls that an experiment is about.
func tabFor(s rig.Settings) string {
	switch {
	case s.Variable || s.Interp != rig.Defaults().Interp || !s.Latch:
		return sceneName
	case s.FPS > 0 && s.VSync:
		return framesName
	}
	return loopName
}
