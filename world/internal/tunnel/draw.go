package tunnel

import "github.com/stepscope/stepscope/world/internal/stage"

const (
	lanesTop   = 52.0
	lanePitch  = 73.0
	laneHeight = 67.0
	lanesEnd   = lanesTop + lanePitch*float64(len(speeds)-1) + laneHeight
	rightX     = stage.CanvasWidth - stage.Margin
)

func (s *scene) Draw(p *stage.Picture, view stage.View) {
	c := stage.NewCanvas(p, view)
	c.Heading("Fast bodies and a thin wall",
		"A body is caught only if a step ends with it in the blue band. Long steps jump it: X makes a hitch.")
	for i := range s.lanes {
		s.lanes[i].draw(c, lanesTop+float64(i)*lanePitch)
	}
	c.Fill(stage.Rect(wallX-reach, lanesTop, wallX+reach, lanesEnd, 3), stage.Fade(stage.Sky, 0.2))
	c.Fill(stage.Rect(wallX-wallWidth/2, lanesTop, wallX+wallWidth/2, lanesEnd, 2), stage.Muted)

	_, through := s.totals()
	c.Text(wallX, 431, stage.AlignCentre, countColor(through), s.throughText.Of("%.0f passed through the wall", through))
}

func countColor(through float64) stage.Color {
	if through > 0 {
		return stage.Bad
	}
	return stage.Good
}

func (l *lane) draw(c stage.Canvas, top float64) {
	y := top + laneHeight/2
	c.Fill(stage.Rect(stage.Margin, top, rightX, top+laneHeight, 8), stage.Card)
	c.Text(stage.Margin+10, y-9, stage.AlignLeft, stage.Ink, l.speedText.Of(c.Fit("%.0f px/s", "%.0f"), l.speed))
	c.Note(stage.Margin+10, y+9, stage.AlignLeft, stage.Muted, l.limitText.Of("safe to %.0f ms", 2*reach/l.speed*1000))

	if l.through > 0 {
		l.drawSkip(c, y)
	}
	for i := range l.bodies {
		l.bodies[i].draw(c, y)
	}
	c.Fill(stage.Rect(muzzleX-6, y-12, muzzleX+12, y+12, 4), stage.Solid)

	c.Text(rightX-10, y, stage.AlignRight, countColor(float64(l.through)), l.countText.Of(c.Fit("%.0f through", "%.0f"), float64(l.through)))
}

// drawSkip keeps the latest miss on show, since the miss itself takes one frame.
func (l *lane) drawSkip(c stage.Canvas, y float64) {
	const lift = 19
	color := stage.Fade(stage.Bad, 0.7)
	for _, x := range [...]float64{l.skipFrom, l.skipTo} {
		c.Outline(stage.Circle(x, y, radius), 1.5, color)
		c.Line(x, y-radius, x, y-lift, 1.5, color)
	}
	c.Line(l.skipFrom, y-lift, l.skipTo, y-lift, 1.5, color)
	c.Note(wallX+reach+6, y+21, stage.AlignLeft, stage.Bad, l.skipText.Of("one step of %.0f ms", l.skipDt.Seconds()*1000))
}

func (b *body) draw(c stage.Canvas, y float64) {
	x, color := b.x.At(c.View), stage.Teal
	switch b.state {
	case spent:
		return
	case stopped:
		color = stage.Fade(color, 1-(wallX-reach-x)/reboundRange)
	case through:
		color = stage.Bad
	}
	if b.state != stopped {
		states := b.x.States(c.View)
		c.Ghost(stage.Circle(states.Previous, y, radius), stage.Circle(states.Current, y, radius))
	}
	c.Fill(stage.Circle(c.Snap(x), y, radius), color)
}
