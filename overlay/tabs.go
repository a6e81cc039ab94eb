package overlay

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// drawTabs hangs tabs from a line under the panel, which the open one breaks.
// It returns the width that they need.
func drawTabs(tabs []Button, p *panel, area ui.Rect) float32 {
	canvas, margin := ui.WindowCanvas(), ui.Em(0.5)
	box := ui.Rect{Right: area.Left + margin, Top: area.Top, Bottom: area.Bottom - ui.Em(0.2)}
	canvas.Fill(ui.Rect{Left: area.Left, Top: area.Top, Right: area.Right, Bottom: area.Top + 1}, ui.Lit)
	for _, tab := range tabs {
		box.Left = box.Right
		box.Right += ui.Width(tab.Label) + ui.Em(1.5)
		if p.hotspot(tab.ID, box) {
			p.send(tab.ID, tab.Value)
		}
		ui.Tip(tab.Tip)
		color := ui.Muted
		if tab.Chosen || imgui.IsItemHovered() {
			color = ui.Ink
		}
		if tab.Chosen {
			canvas.Outline(box, ui.Lit)
			canvas.Fill(ui.Rect{Left: box.Left + 1, Top: box.Top, Right: box.Right - 1, Bottom: box.Top + 1}, ui.Background)
			canvas.Fill(ui.Rect{Left: box.Left, Top: box.Bottom - ui.Em(0.2), Right: box.Right, Bottom: box.Bottom}, ui.Accent)
		} else {
			canvas.Fill(ui.Rect{Left: box.Left + 1, Top: box.Top + 1, Right: box.Right - 1, Bottom: box.Bottom - ui.Em(0.2)}, ui.Strip)
		}
		canvas.Text((box.Left+box.Right)/2, (box.Top+box.Bottom-ui.Em(1.1))/2, 0.5, color, tab.Label)
	}
	return box.Right + margin - area.Left
}
