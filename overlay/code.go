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
		columns := int(10 * width / ui.Width("0123456789"))
		for _, line := range c {
			color, text := ui.Ink, fold(strings.ReplaceAll(line.Text, "\t", "    "), columns)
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

// fold breaks a long line at its spaces, and indents the rest so that it does not read as a line of its own.
func fold(line string, columns int) string {
	if len(line) <= columns {
		return line
	}
	indent := len(line) - len(strings.TrimLeft(line, " "))
	hang := strings.Repeat(" ", indent+4)
	var folded string
	for len(line) > columns {
		at := strings.LastIndexByte(line[:max(columns, 0)+1], ' ')
		if at <= len(hang) {
			break
		}
		folded, line = folded+line[:at]+"\n", hang+strings.TrimLeft(line[at:], " ")
	}
	return folded + line
}
