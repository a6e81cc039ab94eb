package overlay

import (
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/overlay/internal/timeline"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// zoomFactor is what a notch of the wheel, or a key, multiplies the span by.
const zoomFactor = 0.7

// hotspot makes a box an item that the pointer can act on.
func (p *panel) hotspot(name string, r ui.Rect) (clicked bool) {
	imgui.SetCursorScreenPos(imgui.NewVec2(r.Left, r.Top))
	clicked = imgui.InvisibleButton(name, imgui.NewVec2(max(r.Width(), 1), max(r.Height(), 1)))
	p.place(name)
	return clicked
}

// followPointer zooms, pans and selects. It returns the frame under the pointer, or None.
func (s *scope) followPointer(p *panel, f field) int {
	box := f.Rect
	box.Top -= ui.Em(marksHeight)
	clicked, io := p.hotspot("graphs", box), imgui.CurrentIO()
	across := func(pixels float32) time.Duration {
		return time.Duration(float64(pixels/f.Width()) * float64(s.Span()))
	}

	if imgui.IsItemActivated() {
		s.dragged = 0
	}
	if imgui.IsItemActive() || imgui.IsItemDeactivated() {
		// The whole way from the press, since a slow frame can hold most of a drag.
		if way := io.MousePos().X - io.MouseClickedPos()[0].X; imgui.IsMousePosValid() && (s.dragged != 0 || max(way, -way) > ui.Em(0.3)) {
			s.Pan(across(s.dragged - way))
			s.dragged = way
			return timeline.None
		}
	}
	if !imgui.IsItemHovered() {
		return timeline.None
	}

	x := io.MousePos().X - f.Left
	index, found := s.live.Pick(s.Trace(), float64(x/f.columnWidth))
	if !found {
		index = timeline.None
	}
	switch wheel := io.MouseWheel(); {
	case wheel != 0:
		share := float64(x / f.Width())
		moment := s.Moment(share)
		if found && wheel > 0 { // aim at the hitch itself, which is narrower than the pointer
			if frame := s.Trace().At(index); frame.Flags&timeline.Hitch != 0 && !s.live.IsWide(frame) {
				moment = frame.Time - frame.Real/2
			}
		}
		s.Zoom(math.Pow(zoomFactor, float64(wheel)), moment, share)
	case io.MouseWheelH() != 0:
		s.Pan(across(-io.MouseWheelH() * f.Width() / 10))
	case imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft):
		s.ToggleCloseUp()
	case clicked && found && index < s.Trace().Limit() && io.MouseClickedLastCount()[0] == 1:
		s.Select(index)
	}
	return index
}
