package overlay

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// In a strip any narrower, the buttons go beside the title and not the text.
const roomyLesson = 70 // in font sizes

func (l Lesson) draw(p *panel, area ui.Rect) {
	canvas := ui.WindowCanvas()
	area.Bottom -= ui.Em(0.3)
	canvas.Fill(area, ui.Strip)
	canvas.Fill(ui.Rect{Left: area.Left, Top: area.Top, Right: area.Left + ui.Em(0.25), Bottom: area.Bottom}, ui.Accent)

	text := ui.Rect{Left: area.Left + ui.Em(0.9), Top: area.Top + ui.Em(0.45), Right: area.Right - ui.Em(0.7), Bottom: area.Bottom}
	roomy, height := area.Width() > ui.Em(roomyLesson), imgui.FrameHeight()
	top := area.Top + ui.Em(0.2)
	if roomy {
		height = ui.Em(2.2)
		top = float32(int((area.Top + area.Bottom - height) / 2))
	}
	titleRight := l.drawButtons(p, ui.Rect{Right: text.Right, Top: top, Bottom: top + height}) - ui.Em(0.8)
	if roomy {
		text.Right = titleRight
		text.Top = max(text.Top, float32(int(area.Top+area.Bottom-ui.Em(1.3)-ui.Height(l.Text, text.Width()))/2))
	}

	var count string
	if l.Steps > 0 {
		count = fmt.Sprintf("%d of %d", l.Step, l.Steps)
	}
	x, room := text.Left, titleRight-text.Left-ui.Width(count)-ui.Em(0.7)
	ui.Bold(1, func() { x = canvas.Text(x, text.Top, 0, ui.Accent, ui.Fit(l.Title, room)) })
	canvas.Text(x+ui.Em(0.7), text.Top, 0, ui.Muted, count)

	text.Top += ui.Em(1.3)
	imgui.SetCursorScreenPos(imgui.NewVec2(text.Left, text.Top))
	write := func() { ui.Wrapped(ui.Ink, l.Text, text.Width()) }
	if ui.Height(l.Text, text.Width()) <= text.Height() {
		write()
		return
	}
	ui.Small(write)
	ui.Tip(l.Text)
}

// drawButtons works leftwards from the end of a line, and returns where it got to.
// The bright one keeps its right end, so a lesson can be clicked through in one place.
func (l Lesson) drawButtons(p *panel, line ui.Rect) float32 {
	for _, b := range [...]Button{l.Close, l.Next, l.Back} {
		if b.ID == "" {
			continue
		}
		face, ink, width := ui.Raised, ui.Ink, ui.Width(b.Label)+ui.Em(1.4)
		switch b.ID {
		case l.Next.ID:
			face, ink, width = ui.Accent, ui.Background, max(width, ui.Em(6))
		case l.Close.ID:
			face = ui.Well
		}
		line.Right -= width
		imgui.SetCursorScreenPos(imgui.NewVec2(line.Right, line.Top))
		b.drawAs(p, face, ink, imgui.NewVec2(width, line.Height()))
		line.Right -= ui.Em(0.4)
	}
	return line.Right
}
