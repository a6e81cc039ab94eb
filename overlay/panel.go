package overlay

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/overlay/internal/timeline"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

const (
	// In font sizes. Columns are stacked sooner than made narrower than they like, unless that would not fit.
	likedColumn, narrowestColumn = 18.5, 15
	airyPanel                    = 19
	lowPanel                     = 12

	refusalLasts = 8 * time.Second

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

	acting timeline.Flags // the guards that are lit
	kept   []string       // the windows drawn so far whose pixels may be kept

	pointedRow int     // of the table, if there is one
	curves     []Curve // whose colours its rows take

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

func (p *panel) begin(v *View, elapsed time.Duration) {
	p.curves, p.acting = v.Curves, acting(v)
	p.edits, p.fields, p.menuOpen = p.edits[:0], p.fields[:0], false
	p.places, p.kept, p.pointedRow = p.places[:0], p.kept[:0], -1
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

// drawToolbar keeps to the right, and returns the width that it needs.
func (p *panel) drawToolbar(rows []Row, area ui.Rect) float32 {
	if len(rows) == 0 {
		return 0
	}
	width, margin := naturalWidth(Line(rows)), imgui.CurrentStyle().WindowPadding().X
	imgui.SetCursorScreenPos(imgui.NewVec2(max(area.Right-margin-width, area.Left), float32(int((area.Top+area.Bottom-imgui.FrameHeight())/2))))
	Line(rows).draw(p, width+1)
	return width + margin + 1
}

// drawHint returns the height that it needs.
func (p *panel) drawHint(rows []Row) float32 {
	top := imgui.CursorPosY()
	p.drawRows(rows, imgui.ContentRegionAvail().X)
	return imgui.CursorPosY() + top
}

// drawColumns lays as many across as there is room for, and the rest under those.
func (p *panel) drawColumns(v *View) {
	// A scrollbar lies in the padding, so that nothing moves when one appears.
	width, gap, least := imgui.WindowWidth()-2*imgui.CurrentStyle().WindowPadding().X, ui.Em(1.2), ui.Em(likedColumn)
	if imgui.WindowHeight() < ui.Em(lowPanel) {
		least = ui.Em(narrowestColumn)
	}
	n := len(v.Columns)
	across := min(max(int((width+gap)/(least+gap)), 1), n)
	for i := range across {
		each := float32(int((width+gap)/float32(across) - gap))
		if i > 0 {
			imgui.SameLineV(0, gap)
		}
		imgui.BeginGroup()
		for column := (i*n + across - 1) / across; column < ((i+1)*n+across-1)/across; column++ {
			imgui.PushIDInt(int32(column))
			p.drawRows(v.Columns[column], each)
			imgui.PopID()
		}
		p.drawNotes(each)
		imgui.SetCursorPosY(imgui.CursorPosY() - imgui.CurrentStyle().ItemSpacing().Y)
		imgui.Dummy(imgui.NewVec2(each, 0))
		imgui.EndGroup()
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
		ui.Small(func() { ui.Wrapped(ui.Caution, c.Label+": "+c.Note, width) })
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
