package overlay

import (
	"math"
	"slices"
	"strconv"

	"github.com/stepscope/stepscope/overlay/internal/graphing"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// Values beyond this would overflow a band.
const largestWatched = 1e30

// graphs returns a watched value's own graph, and that of its movement in each
// frame, where judder shows.
func (w Watch) graphs() []*graph {
	value := func(frame int64) float64 { return min(max(w.At(frame), -largestWatched), largestWatched) }
	movement := func(frame int64) float64 { return value(frame) - value(frame-1) }
	level, change := watchGraph(w.Name, ui.Ink, value), watchGraph(w.Name+", per frame", ui.AnimationError, movement)
	change.extent = func(*layer) graphing.Band { return graphing.Point(0) }
	return []*graph{level, change}
}

func watchGraph(title string, color ui.Color, at func(frame int64) float64) *graph {
	levels := func(l *layer) graphing.Series {
		l.series.Reset(len(l.All))
		for i := range l.All {
			column := &l.All[i]
			for index := column.First; column.Any && index <= min(column.Last, l.trace.Limit()-1); index++ {
				if value := at(l.number(index)); !math.IsNaN(value) {
					l.series[i] = l.series[i].Union(graphing.Point(value))
				}
			}
		}
		return l.series
	}
	return &graph{
		title: title, color: color, height: 0.8, floats: true, levels: levels,
		format: func(value float64) string {
			if math.IsNaN(value) {
				return "none"
			}
			return strconv.FormatFloat(value, 'g', 5, 64)
		},
		read: func(_ *layer, f timeline.Frame) float64 { return at(stepped(f).Number) },
		draw: func(c chart, l *layer) { c.drawBand(levels(l), color) },
	}
}

// watchesShown returns those that there is room for, from the chosen one on.
func (s *scope) watchesShown(watches []Watch, room int) []Watch {
	room = min(max(room, 1), len(watches))
	chosen := slices.IndexFunc(watches, func(w Watch) bool { return w.Name == s.watch })
	return watches[min(max(chosen, 0), len(watches)-room):][:room]
}

// drawWatchMenu chooses the value to graph, of more than there is room for.
func (s *scope) drawWatchMenu(v *View, p *panel) {
	menu := Menu{Control: Control{ID: "watch", Tip: "Chooses which of the game's values to graph."}, Shown: "Values"}
	for _, w := range v.Watches {
		menu.Items = append(menu.Items, Item{Name: w.Name})
	}
	if edit, chosen := p.drawOwn(Line{menu}, menu.width()); chosen {
		s.watch = edit.Value
	}
}
