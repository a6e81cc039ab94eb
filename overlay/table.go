package overlay

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/overlay/internal/ui"
)

const narrowestName = 9 // in font sizes

// tableColumn is a column of a Table that is shown, and the width of its text.
type tableColumn struct {
	index int
	width float32
}

// fit never cuts a figure, which would then be misread. It narrows the first
// column, and then leaves out those before the last.
func (t Table) fit(width float32) []tableColumn {
	gap := 2*imgui.CurrentStyle().CellPadding().X + 1
	columns, spare := make([]tableColumn, len(t.Header)), width
	for i, title := range t.Header {
		columns[i] = tableColumn{i, ui.Width(title)}
		for _, cells := range t.Rows {
			columns[i].width = max(columns[i].width, ui.Width(cell(cells, i)))
		}
		spare -= columns[i].width + gap
	}
	name := &columns[0]
	for n := len(columns); n > 2 && name.width+spare < min(name.width, ui.Em(narrowestName)); n-- {
		spare += columns[n-2].width + gap
		columns = slices.Delete(columns, n-2, n-1)
	}
	name.width = max(name.width+min(spare, 0), 1)
	return columns
}

func (t Table) draw(p *panel, width float32) {
	if len(t.Header) == 0 {
		return
	}
	columns := t.fit(width)
	if !imgui.BeginTableV("table", int32(len(columns)), imgui.TableFlagsSizingStretchProp|imgui.TableFlagsBordersInnerH, imgui.NewVec2(width, 0), 0) {
		return
	}
	for _, c := range columns {
		imgui.TableSetupColumnV("", imgui.TableColumnFlagsWidthStretch, c.width, 0)
	}
	p.pointedRow = int(imgui.InternalTableGetHoveredRow()) - 1
	drawCells := func(cells []string, first, rest ui.Color) {
		imgui.TableNextColumn()
		name := cell(cells, 0)
		shown := ui.Fit(name, columns[0].width)
		if ui.Text(first, shown); shown != name {
			ui.Tip(name)
		}
		for _, c := range columns[1:] {
			imgui.TableNextColumn()
			ui.Text(rest, cell(cells, c.index))
		}
	}
	drawCells(t.Header, ui.Muted, ui.Muted)
	for i, cells := range t.Rows {
		if imgui.TableNextRow(); i == p.pointedRow {
			imgui.TableSetBgColor(imgui.TableBgTargetRowBg0, ui.Well.Packed())
		}
		drawCells(cells, curveColor(p.curves, i), ui.Ink)
	}
	imgui.EndTable()
}

// cell returns "" past the end of a short row.
func cell(cells []string, i int) string {
	if i < len(cells) {
		return cells[i]
	}
	return ""
}
