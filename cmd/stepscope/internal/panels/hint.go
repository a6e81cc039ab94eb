package panels

import (
	"fmt"

	"github.com/stepscope/stepscope/overlay"
	"github.com/stepscope/stepscope/world"
)

// hintRows returns news, or else what the scene is about.
func (p *Panels) hintRows(v *overlay.View) []overlay.Row {
	s := p.sandbox
	if rows := p.tooHeavy(); rows != nil {
		return rows
	}
	if notice, fresh := s.Notice(); fresh {
		return []overlay.Row{text(notice)}
	}
	for _, side := range v.Sides {
		if side.Edited && v.LargePanel { // it hides the sides, and so which is edited
			return []overlay.Row{plainText("This tab is about: " + side.Label)}
		}
	}
	if len(v.Sides) > 0 {
		return []overlay.Row{overlay.Text{Text: "Neither loop slows the other."}}
	}
	if fps := p.missedRate(); fps > 0 {
		return []overlay.Row{overlay.Text{Text: fmt.Sprintf("This machine cannot draw the %.0f fps that the lesson speaks of.", fps), Tone: overlay.Bad}}
	}
	if _, _, teaching := s.Lesson(); teaching || v.NoWorld || v.LargePanel {
		return nil
	}
	for _, scene := range world.Scenes()[1:] {
		if scene.Name == s.Settings().Scene {
			return []overlay.Row{overlay.Text{Text: scene.About, Tone: overlay.Plain}}
		}
	}
	return nil
}
