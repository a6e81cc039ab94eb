package overlay

import (
	"fmt"
	"math"
	"time"

	"github.com/stepscope/stepscope/overlay/internal/graphing"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

const markerHeight = 2.4 // in font sizes

// A loop that keeps up still shows a world that is a step or two old.
const (
	inTime        = 50 * time.Millisecond
	shortestTrack = time.Second
)

// drawMarker draws a track that ends at real time, with the game as far back along
// it as it has fallen behind. Both sides' tracks hold the most that either has.
func drawMarker(canvas ui.Canvas, area ui.Rect, behind, most, ordinary time.Duration) {
	length := graphing.RoundUp(1.1 * max(most, shortestTrack*9/10).Seconds())
	track := ui.Rect{Left: area.Left, Top: area.Bottom - ui.Em(0.75), Right: area.Right - 2, Bottom: area.Bottom - ui.Em(0.25)}
	game := track.Right - float32(math.Round(min(max(behind.Seconds()/length, 0), 1)*float64(track.Width())))

	color, text := ui.Good, "on time"
	if behind > ordinary {
		color, text = ui.Bad, fmt.Sprintf("%.1f s behind", behind.Seconds())
	} else if behind < -inTime {
		color, text = ui.Caution, fmt.Sprintf("%.1f s ahead", -behind.Seconds())
	}
	canvas.Fill(ui.Rect{Left: track.Left, Top: track.Top, Right: game, Bottom: track.Bottom}, ui.Lit)
	canvas.Fill(ui.Rect{Left: game, Top: track.Top, Right: track.Right, Bottom: track.Bottom}, color.Faded(0.6))
	canvas.Fill(ui.Rect{Left: track.Right, Top: area.Top + ui.Em(0.2), Right: area.Right, Bottom: area.Bottom}, ui.Ink)
	canvas.Dot(ui.Point{X: min(game, track.Right-ui.Em(0.45)), Y: (track.Top + track.Bottom) / 2}, ui.Em(0.45), color)

	top := area.Top + ui.Em(0.2)
	canvas.Text(track.Right-ui.Em(0.3), top, 1, ui.Ink, "real time")
	ui.Bold(1, func() { canvas.Text(area.Left, top, 0, color, text) })
}
