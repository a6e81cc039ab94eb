package plot

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot/vg"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/loop/history"
)

// addRun lays out a single run: its graphs, and a lane for each kind of event.
func (p *page) addRun(s *Series) {
	spans := p.visible(s)
	labels := p.addMarks(s.marks)
	for _, g := range graphs {
		p.addGraph(g, g.scale([]*Series{s}), graphHeight, func(f field) {
			g.drawRun(f, spans)
			g.drawKeys(f, s, merged(spans))
			for _, m := range labels {
				f.StrokeLine2(solid(muted, 0.6), f.x(m.Time), f.Min.Y, f.x(m.Time), f.Max.Y)
			}
		})
	}
	p.addEvents(s, spans)
}

// addFrameTimes lays out a capture.
func (p *page) addFrameTimes(s *Series) {
	spans, g := p.visible(s), frameTimeGraph
	g.limits = nil
	p.addGraph(g, g.scale([]*Series{s}), 2.5*graphHeight, func(f field) {
		g.drawRun(f, spans)
		g.drawKeys(f, s, merged(spans))
	})
}

func (g graph) drawRun(f field, spans []span) {
	main := g.main
	if g.unit == fraction {
		fill(f.Canvas, g.rangeColor(), f.band(spans, main.low, main.high)...)
		fill(f.Canvas, main.color, f.dashes(spans, main.mean, 1.4))
		return
	}
	fill(f.Canvas, tint(main.color, 0.14), f.area(spans, main.high)...)
	if merged(spans) {
		fill(f.Canvas, g.rangeColor(), f.band(spans, main.low, main.high)...)
	}
	for _, t := range g.behind {
		stroke(f.Canvas, solid(t.color, 1), f.line(spans, t.high)...)
	}
	stroke(f.Canvas, solid(main.color, 1.1), f.line(spans, main.high)...)
	for _, t := range g.limits {
		stroke(f.Canvas, dashed(t.color), f.limit(spans, t.quantity))
	}
}

func (g graph) rangeColor() color.NRGBA { return tint(g.main.color, 0.35) }

func (g graph) drawKeys(f field, s *Series, merged bool) {
	n := f.notes()
	if top := s.peaks[g.main.quantity]; top.value > 0 && g.unit != fraction {
		n.add(plainText, 0, fmt.Sprintf("Peak %s, in frame %d", g.unit.format(top.value), top.frame))
	}
	name := g.main.name
	switch {
	case merged && g.unit == fraction:
		name += ", mean"
	case merged:
		name += ", highest"
	}
	n.key(solid(g.main.color, 1.6), name)
	for _, t := range g.behind {
		n.key(solid(t.color, 1.6), t.name+", up to "+g.unit.format(s.peaks[t.quantity].value))
	}
	if merged {
		n.key(solid(g.rangeColor(), 8), "range of frames in a pixel")
	}
	for _, t := range g.limits {
		switch value := s.peaks[t.quantity].value; {
		case value == 0:
			n.key(solid(paper, 0), t.name+" off")
		case !s.steady(t.quantity):
			n.key(dashed(t.color), t.name+", up to "+g.unit.format(value))
		case value > f.scale.top:
			n.key(solid(paper, 0), t.name+" "+g.unit.format(value)+", far above")
		default:
			n.key(dashed(t.color), t.name+" "+g.unit.format(value))
		}
	}
}

func (p *page) addEvents(s *Series, spans []span) {
	guarded := false
	for i, e := range events {
		guarded = guarded || e.guard && s.totals[i].frames > 0
	}
	p.skip(8)
	if guarded {
		p.addText(headingText, "Guards and events")
	} else {
		p.addText(headingText, "No guard acted")
	}
	for i, e := range events {
		total := s.totals[i]
		if total.frames == 0 {
			continue
		}
		line := e.name
		if total.time > 0 {
			line += " " + phrase.Time(total.time)
		}
		p.skip(4)
		p.add(12, func(f field) {
			fill(f.Canvas, well, f.Path())
			fill(f.Canvas, e.color, f.bars(spans, i))
			write(f.Canvas, textStyle(10, ink), notesLeft, f.Center().Y, notesWidth, line+" in "+phrase.Count(total.frames, "frame"))
		})
	}
}

// addMarks adds a tick for each mark, and labels those that it has room for,
// which it returns.
func (p *page) addMarks(marks []history.Mark) (labelled []history.Mark) {
	if len(marks) == 0 {
		return nil
	}
	const gap, widest = 4, 160
	var taken vg.Length
	for _, m := range marks {
		if x := (fieldRight - fieldLeft) * vg.Length(m.Time) / vg.Length(p.length); x >= taken {
			labelled, taken = append(labelled, m), x+widerFont*min(noteText.Width(m.Text), widest)+2*gap
		}
	}
	p.skip(10)
	p.add(18, func(f field) {
		for _, m := range marks {
			f.StrokeLine2(solid(muted, 0.6), f.x(m.Time), f.Min.Y, f.x(m.Time), f.Min.Y+gap)
		}
		for _, m := range labelled {
			f.StrokeLine2(solid(muted, 0.6), f.x(m.Time), f.Min.Y, f.x(m.Time), f.Max.Y)
			write(f.Canvas, textStyle(10, ink), f.x(m.Time)+gap, f.Center().Y+gap/2, widest, m.Text)
		}
	})
	return labelled
}
