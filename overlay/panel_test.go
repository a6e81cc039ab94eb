package overlay

import (
	"slices"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
)

func TestOneButtonMayStandInSeveralPlaces(t *testing.T) {
	u := newUnseen(t, 1)
	rows := []Row{Button{Control: Control{ID: "rescue", Label: "Rescue"}}}
	u.Toolbar, u.Hint, u.Columns = rows, rows, [][]Row{rows, rows}
	u.click("rescue", 0.5)
	if imgui.CurrentContext().DebugDrawIdConflictsId() != 0 {
		t.Error("ImGui reports two items with one ID")
	}
	if !slices.Equal(u.edits, []Edit{{ID: "rescue"}}) {
		t.Errorf("one click sent %v", u.edits)
	}
}
