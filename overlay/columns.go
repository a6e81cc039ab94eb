package overlay

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/overlay/internal/plot"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

const markHeight = 0.5 // in font sizes

type mark uint8

const (
	guardMark mark = 1 << iota
	stallMark
	editMark
)

// columns is the frames in view, gathered by column of pixels.
type columns struct {
	series   [][]plot.Series // by graph, then by trace
	marks    []mark
	worst    []int         // the index of the column's longest frame, or -1
	shortest time.Duration // the least of those frames' lengths
}

func (c *columns) gather(v view, axis plot.Axis, graphs []graph) {
	c.reset(axis.Columns, graphs)
	for i := v.first; i < v.limit; i++ {
		r := v.At(i)
		first, limit := axis.Cover(r.Time-r.Real, r.Time)
		for g := range graphs {
			for t, trace := range graphs[g].traces {
				if value := trace.value(r); value != 0 || trace.style != limitLine {
					c.series[g][t].Add(first, limit, value)
				}
			}
		}
		for column := first; column < limit; column++ {
			if worst := c.worst[column]; worst < 0 || r.Real > v.At(worst).Real {
				c.worst[column] = i
			}
		}
		if r.Guarded() {
			c.mark(guardMark, axis, r.Time-r.Real, r.Time)
		}
		if r.Edited {
			c.mark(editMark, axis, r.Time-r.Real, r.Time-r.Real)
		}
	}
	// A stall follows its frame, which may itself be out of view.
	for i := max(v.first-1, 0); i < v.limit; i++ {
		if r := v.At(i); r.Stall > 0 {
			c.mark(stallMark, axis, r.Time, r.Time+r.Stall)
		}
	}

	c.shortest = time.Second
	for _, i := range c.worst {
		if i >= 0 {
			c.shortest = min(c.shortest, v.At(i).Real)
		}
	}
}

func (c *columns) reset(n int, graphs []graph) {
	c.series = resize(c.series, len(graphs))
	for g := range graphs {
		c.series[g] = resize(c.series[g], len(graphs[g].traces))
		for t := range c.series[g] {
			c.series[g][t].Reset(n)
		}
	}
	c.marks, c.worst = resize(c.marks, n), resize(c.worst, n)
	for i := range n {
		c.marks[i], c.worst[i] = 0, -1
	}
}

// resize keeps whatever the slice held, so that inner buffers are used again.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (c *columns) mark(m mark, axis plot.Axis, from, to time.Duration) {
	first, limit := axis.Cover(from, to)
	for i := first; i < limit; i++ {
		c.marks[i] |= m
	}
}

// drawMarks draws a strip over the graphs, and lines down through them.
func (c *columns) drawMarks(canvas ui.Canvas, f field) {
	stripTop, stripBottom := f.Top-ui.Em(markHeight), f.Top
	middle := stripTop + ui.Em(markHeight/2)
	c.eachRun(stallMark, func(first, limit int) {
		canvas.Fill(f.column(first, limit, middle, stripBottom), ui.Injected)
		canvas.Fill(f.column(first, limit, stripBottom, f.Bottom), ui.Injected.Faded(0.14))
	})
	c.eachRun(editMark, func(first, limit int) {
		canvas.Fill(f.column(first, limit, middle, stripBottom), ui.Edit)
		canvas.Fill(f.column(first, limit, stripBottom, f.Bottom), ui.Edit.Faded(0.14))
	})
	c.eachRun(guardMark, func(first, limit int) {
		canvas.Fill(f.column(first, limit, stripTop, middle), ui.Guard)
	})
}

func (c *columns) eachRun(m mark, draw func(first, limit int)) {
	for first := 0; first < len(c.marks); first++ {
		limit := first
		for limit < len(c.marks) && c.marks[limit]&m != 0 {
			limit++
		}
		if limit > first {
			draw(first, limit)
			first = limit
		}
	}
}
