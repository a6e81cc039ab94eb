package overlay

import "github.com/stepscope/stepscope/overlay/internal/ui"

func (c Code) draw(*panel, float32) {
	for _, line := range c {
		ui.Text(ui.Ink, line.Text)
	}
}
