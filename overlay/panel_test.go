package overlay

import (
	"image"
	"slices"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/overlay/internal/ui"
)

func TestOneButtonMayStandInSeveralPlaces(t *testing.T) {
	context := imgui.CreateContext()
	defer imgui.DestroyContext()
	io := imgui.CurrentIO()
	io.SetIniFilename("")
	io.SetBackendFlags(imgui.BackendFlagsRendererHasTextures)
	io.SetDisplaySize(imgui.NewVec2(1280, 720))
	ui.LoadFonts()
	ui.ApplyTheme(1)

	rows := []Row{Button{Control: Control{ID: "rescue", Label: "Rescue"}}}
	view := &View{Toolbar: rows, Hint: rows, Columns: [][]Row{rows, rows}}
	place, p := arrange(image.Pt(1280, 720), 1, withWorld, 0).panel, panel{}
	var edits []Edit
	for frame := range 8 {
		io.AddMousePosEvent(float32(place.Min.X+20), float32(place.Min.Y+12))
		io.AddMouseButtonEvent(0, frame == 4)
		imgui.NewFrame()
		p.begin(0)
		window("panel", place, 0, func() { p.draw(view) })
		imgui.EndFrame()
		if context.DebugDrawIdConflictsId() != 0 {
			t.Fatal("ImGui reports two items with one ID")
		}
		edits = append(edits, p.edits...)
	}
	if !slices.Equal(edits, []Edit{{ID: "rescue"}}) {
		t.Errorf("one click sent %v", edits)
	}
}
