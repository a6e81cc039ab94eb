package overlay

import (
	"fmt"
	"time"

	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/graphing"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

const splitHeight = 3.5 // in font sizes

// drawSplit shows where a frame's time goes, and what paces frames.
func drawSplit(canvas ui.Canvas, v *View, area ui.Rect) {
	parts := [...]struct {
		name  string
		color ui.Color
		time  time.Duration
	}{
		{"step", ui.Steps, v.Split.Step},
		{"draw", ui.Good, v.Split.Draw},
		{"overlay", ui.Muted, v.Split.Overlay},
		{"injected", ui.Stall, v.Split.Injected},
		{"idle", ui.Raised, v.Split.Idle},
	}
	total := time.Duration(1)
	for _, part := range parts {
		total += part.time
	}

	lineHeight := ui.Em(1.25)
	bar := ui.Rect{Left: area.Left, Top: area.Top + ui.Em(0.5), Right: area.Left, Bottom: area.Top + ui.Em(1)}
	x, top := area.Left, bar.Bottom+ui.Em(0.3)
	roomy := area.Width() > ui.Em(36)
	for _, part := range parts {
		bar.Left, bar.Right = bar.Right, bar.Right+area.Width()*float32(part.time)/float32(total)
		canvas.Fill(bar, part.color)
		if roomy {
			ms, decimals := graphing.Ms(part.time), 1
			if ms >= 99.95 {
				decimals = 0
			}
			canvas.Key(x, top, part.color, fmt.Sprintf("%s %.*f", part.name, decimals, ms))
			x += ui.Width(part.name) + ui.Em(3.5)
		} else {
			x = canvas.Key(x, top, part.color, part.name) - ui.Em(0.4)
		}
	}
	if roomy {
		canvas.Text(area.Right, top, 1, ui.Muted, "ms a frame")
	}

	canvas.Text(area.Left, top+lineHeight, 0, ui.Muted, ui.Fit(v.Pacing, area.Width()))
}

// drawBudget says whether any loop could keep up with these steps.
func drawBudget(canvas ui.Canvas, h *history.History, line ui.Rect) {
	color, text := describeBudget(h, line.Width() > ui.Em(28))
	canvas.Text(line.Left, line.Top, 0, color, text)
}

// describeBudget compares the cost of the last half second's steps with the
// real time that they stand for.
func describeBudget(h *history.History, roomy bool) (ui.Color, string) {
	var cost, budget time.Duration
	var steps int
	for i, since := h.Len()-1, h.Totals().Real-500*time.Millisecond; i >= 0; i-- {
		r := h.At(i)
		if r.Time <= since && (steps > 0 || r.Time <= since-2*time.Second) {
			break
		}
		if r.Steps > 0 {
			steps, cost = steps+r.Steps, cost+r.StepCost
			budget += time.Duration(float64(r.Simulated()) / r.Config.Speed)
		}
	}
	if budget <= 0 {
		return ui.Muted, "No step has run lately"
	}

	share, color := float64(cost)/float64(budget), ui.Muted
	if share > 1 {
		color = ui.Bad
	} else if share > 0.7 {
		color = ui.Caution
	}
	if !roomy {
		return color, fmt.Sprintf("A step costs %.0f%% of its budget", 100*share)
	}
	n := time.Duration(steps)
	return color, fmt.Sprintf("A step costs %s: %.0f%% of its %s budget", ui.Time(cost/n), 100*share, ui.Time(budget/n))
}
