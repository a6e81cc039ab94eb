package overlay

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/overlay/internal/ui"
)

const (
	narrowestColumn = 15 // in font sizes
	refusalLasts    = 8 * time.Second

	// ImGui takes a click a frame or two after it happens.
	clickFrames = 3
)

// panel draws rows, and remembers what the user is in the middle of.
type panel struct {
	edits []Edit
	flows bool // the row being drawn is one of a Line, and takes only the width it needs

	draft    Edit // what is being typed
	dragged  Edit
	refusal  Edit
	refusing time.Duration // how much longer to show it

	tableRows, pointedRow int     // of the table, if there is one
	curves                []Curve // whose colours its rows take

	notes        []Control // of the column being drawn
	places       []place
	fields       []ui.Rect
	menuOpen     bool
	placesWanted bool
	clickFresh   int // frames until ImGui is sure to know of a click on a field
}

// place is where a control, or a part of one, was drawn.
type place struct {
	name string
	ui.Rect
}

// place names the last item.
func (p *panel) place(name string) {
	if p.placesWanted {
		p.places = append(p.places, place{name, ui.ItemRect()})
	}
}

func (p *panel) begin(elapsed time.Duration) {
	p.edits, p.fields, p.menuOpen = p.edits[:0], p.fields[:0], false
	p.places, p.tableRows, p.pointedRow = p.places[:0], 0, -1
	p.refusing -= min(elapsed, time.Second)
	p.clickFresh = max(p.clickFresh-1, 0)
}

func (p *panel) send(id, value string) {
	p.edits = append(p.edits, Edit{id, value})
	p.refusing = 0
}

func (p *panel) refuse(id, reason string) { p.refusal, p.refusing = Edit{id, reason}, refusalLasts }

func (p *panel) refused(id string) bool { return p.refusing > 0 && p.refusal.ID == id }

// noteClick claims the keys at once. In slow frames, whatever is typed before
// ImGui has seen the click would otherwise reach the game.
func (p *panel) noteClick(x, y float32) {
	for _, field := range p.fields {
		if field.Contains(x, y) {
			p.clickFresh = clickFrames + 1
		}
	}
}

func (p *panel) typing() bool {
	return p.menuOpen || p.clickFresh > 0 || imgui.CurrentIO().WantTextInput()
}

func (p *panel) draw(view *View) {
	p.curves = view.Curves
	// A scrollbar lies in the padding, so that nothing moves when one appears.
	width := imgui.WindowWidth() - 2*imgui.CurrentStyle().WindowPadding().X
	Line(view.Toolbar).draw(p, width)

	// The hint keeps its two lines even when it needs one, so controls stay put.
	top := imgui.CursorPosY()
	imgui.PushIDStr("hint") // it may repeat a button of the toolbar
	p.drawRows(view.Hint, width)
	imgui.PopID()
	imgui.SetCursorPosY(max(imgui.CursorPosY(), top+ui.Em(2.9)))
	if len(view.Columns) == 0 {
		imgui.Dummy(imgui.Vec2{}) // ImGui asserts on a cursor that is moved for nothing
	}

	gap := ui.Em(1.1)
	across := max(min(len(view.Columns), int((width+gap)/(ui.Em(narrowestColumn)+gap))), 1)
	each := float32(int((width+gap)/float32(across) - gap))
	for i, rows := range view.Columns {
		if i%across > 0 {
			imgui.SameLineV(0, gap)
		}
		imgui.PushIDInt(int32(i))
		imgui.BeginGroup()
		p.drawRows(rows, each)
		p.drawNotes(each)
		imgui.SetCursorPosY(imgui.CursorPosY() - imgui.CurrentStyle().ItemSpacing().Y)
		imgui.Dummy(imgui.NewVec2(each, 0))
		imgui.EndGroup()
		imgui.PopID()
	}
}

func (p *panel) drawRows(rows []Row, width float32) {
	for _, row := range rows {
		row.draw(p, width)
	}
}

// control draws a widget with its tip and any refusal, and marks it if it has a note.
func (p *panel) control(c Control, widget func()) {
	imgui.PushIDStr(c.ID)
	imgui.BeginGroup()
	widget()
	imgui.EndGroup()
	imgui.PopID()
	p.place(c.ID)

	if p.refused(c.ID) {
		p.drawRefusal(ui.ItemRect())
	} else {
		ui.Tip(c.Tip)
	}
	if c.Note != "" {
		row := ui.ItemRect()
		ui.WindowCanvas().Fill(ui.Rect{Left: row.Left - ui.Em(0.4), Top: row.Top, Right: row.Left - ui.Em(0.25), Bottom: row.Bottom}, ui.Caution)
		p.notes = append(p.notes, c)
	}
}

// drawNotes comes after a column's controls, so that none moves as a note comes and goes.
func (p *panel) drawNotes(width float32) {
	for _, c := range p.notes {
		ui.Wrapped(ui.Caution, c.Label+": "+c.Note, width)
	}
	p.notes = p.notes[:0]
}

// drawRefusal floats over the row, so that nothing moves under the pointer.
func (p *panel) drawRefusal(row ui.Rect) {
	const flags = imgui.WindowFlagsNoDecoration | imgui.WindowFlagsNoInputs | imgui.WindowFlagsAlwaysAutoResize |
		imgui.WindowFlagsNoSavedSettings | imgui.WindowFlagsNoFocusOnAppearing | imgui.WindowFlagsTooltip
	imgui.SetNextWindowPosV(imgui.NewVec2(row.Left, row.Top-ui.Em(0.2)), imgui.CondAlways, imgui.NewVec2(0, 1))
	imgui.PushStyleColorU32(imgui.ColBorder, ui.Bad.Packed())
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 1)
	if imgui.BeginV("refusal", nil, flags) {
		ui.Wrapped(ui.Bad, p.refusal.Value, max(row.Width(), ui.Em(16))-ui.Em(1.5))
	}
	imgui.End()
	imgui.PopStyleVar()
	imgui.PopStyleColor()
}
