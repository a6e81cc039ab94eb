package overlay

import (
	"cmp"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/overlay/internal/ui"
)

func (c Code) draw(p *panel, width float32) {
	imgui.BeginGroup()
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.NewVec2(0, ui.Em(0.1)))
	ui.Mono(func() {
		for _, line := range c {
			color, text := ui.Ink, strings.ReplaceAll(line.Text, "\t", "    ")
			if line.Guard != "" {
				color = cmp.Or(guardColor(line.Guard), color)
			}
			if at := imgui.CursorScreenPos(); p.lit(line.Guard) {
				glow(ui.Rect{Left: at.X, Top: at.Y, Right: at.X + width, Bottom: at.Y + ui.Height(text, width) + 1}, color)
			}
			ui.Wrapped(color, text, width)
		}
	})
	imgui.PopStyleVar()
	imgui.EndGroup()
}
