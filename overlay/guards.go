package overlay

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// A guard that acts in one frame stays lit for long enough to be seen.
const afterglow = 600 * time.Millisecond

var guards = history.Guards()

// guardColor returns the colour of the guard with a key, or 0 if there is none.
func guardColor(key string) ui.Color {
	if i := slices.IndexFunc(guards, func(g history.Guard) bool { return g.Key == key }); i >= 0 {
		return ui.Guards[i]
	}
	return 0
}

// acting returns the flags of the guards that have just acted.
func acting(v *View) (flags timeline.Flags) {
	if v.Finished {
		return 0
	}
	h, since := v.History, v.History.Totals().Real-afterglow
	if r := v.Underway.Record; r != nil {
		flags, since = timeline.GuardsOf(r), since+r.Real
	}
	for i := h.Len() - 1; i >= 0 && h.At(i).Time > since; i-- {
		flags |= timeline.GuardsOf(h.At(i))
	}
	return flags
}

// lit reports whether the guard with a key has just acted.
func (p *panel) lit(key string) bool {
	for i, g := range guards {
		if g.Key == key {
			return p.acting&timeline.ByGuard(i) != 0
		}
	}
	return false
}

// cutColor is that of the guard that kept the most time out of the accumulator.
func cutColor(dropped loop.Dropped) ui.Color {
	color, most := ui.Dropped, dropped.Other
	for i, g := range guards {
		if g.Bounds != history.Steps && g.Dropped(dropped) > most {
			color, most = ui.Guards[i], g.Dropped(dropped)
		}
	}
	return color
}

// unrunColor is that of whatever dropped steps that were owed.
func unrunColor(dropped loop.Dropped) ui.Color {
	for i, g := range guards {
		if g.Bounds == history.Steps && g.Dropped(dropped) > 0 {
			return ui.Guards[i]
		}
	}
	return ui.Dropped
}

// glow lights a row behind its text.
func glow(row ui.Rect, color ui.Color) {
	row.Left, row.Right = row.Left-ui.Em(0.35), row.Right+ui.Em(0.35)
	ui.WindowCanvas().Fill(row, color.Faded(0.28))
	row.Right = row.Left + ui.Em(0.2)
	ui.WindowCanvas().Fill(row, color)
}
