package panels

import (
	"github.com/stepscope/stepscope/overlay"
	"github.com/stepscope/stepscope/world"
)

// hintRows returns news, or else what the scene is about.
func (p *Panels) hintRows() []overlay.Row {
	s := p.sandbox
	if rows := p.tooHeavy(); rows != nil {
		return rows
	}
	if notice, fresh := s.Notice(); fresh {
		return []overlay.Row{text(notice)}
	}
	if s.Sides() != nil {
		return []overlay.Row{overlay.Text{Text: "The load is simulated, so neither loop slows the other."}}
	}
	if _, _, teaching := s.Lesson(); teaching || !s.Source().Simulated() {
		return nil
	}
	for _, scene := range world.Scenes()[1:] {
		if scene.Name == s.Settings().Scene {
			return []overlay.Row{overlay.Text{Text: scene.About, Tone: overlay.Plain}}
		}
	}
	return nil
}
