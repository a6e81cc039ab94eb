package jump

import "github.com/stepscope/stepscope/world/internal/stage"

const (
	groupWidth = 378.0
	laneWidth  = 122.0
	groundY    = 392.0
	zoom       = 3.3 // canvas units to one of the jump's
	jumperSize = 18.0
)

func heightY(height float64) float64 { return groundY - height*zoom }

func (s *scene) Draw(p *stage.Picture, view stage.View) {
	c := stage.NewCanvas(p, view)
	c.Heading("The same jump in six game loops",
		"A dot is a step. The ledge is at 77, and the dashes mark the exact peak, 81.63. In slow motion.")

	groups := [...]struct{ title, brief string }{
		{"Variable timestep: the frame rate sets the height", "Variable timestep"},
		{"Fixed 60 Hz timestep: one height at every frame rate", "Fixed 60 Hz"},
	}
	for g, group := range groups {
		left := stage.Margin + float64(g)*(stage.CanvasWidth-2*stage.Margin-groupWidth)
		c.Fill(stage.Rect(left, 52, left+groupWidth, 442, 8), stage.Card)
		c.Text(left+groupWidth/2, 67, stage.AlignCentre, stage.Ink, c.Fit(group.title, group.brief))
		c.Dashes(left+8, heightY(exactPeak), left+groupWidth-8, heightY(exactPeak), stage.Fade(stage.Muted, 0.5))
		for i := range frameRates {
			s.lanes[g*len(frameRates)+i].draw(c, left+6+float64(i)*laneWidth)
		}
	}
}

func (l *lane) draw(c stage.Canvas, left float64) {
	start, middle := left+20, left+laneWidth/2
	color, outcome := stage.Sky, ""
	switch {
	case l.finished && l.rest == ledge:
		color, outcome = stage.Good, "lands"
	case l.finished:
		color, outcome = stage.Bad, "falls short"
	}

	c.Fill(stage.Rect(left+5, groundY, left+laneWidth-5, groundY+5, 2), stage.Solid)
	c.Fill(stage.Rect(left+52, heightY(ledge), left+laneWidth-5, heightY(ledge)+3, 1), stage.Muted)
	c.Fill(stage.Rect(left+laneWidth-9, heightY(ledge)+3, left+laneWidth-5, groundY+2, 0), stage.Solid)
	for i, at := range l.arc {
		strength := 0.35 // left by the last round
		if i < l.steps {
			strength = 0.9
		}
		c.Fill(stage.Circle(start+at.x*zoom, heightY(at.height), 1.8), stage.Fade(color, strength))
	}
	c.Line(left+8, heightY(l.peak), left+44, heightY(l.peak), 2, color)
	if l.rise < 0 || l.finished {
		c.Text(left+8, 96, stage.AlignLeft, color, l.peakText.Of(c.Fit("peak %.2f", "%.2f"), l.peak))
	}

	jumper := func(mix float64) stage.Box {
		return stage.Box{
			X: c.Snap(start + l.x.At(mix)*zoom), Y: c.Snap(heightY(l.height.At(mix)) - jumperSize/2),
			Width: jumperSize, Height: jumperSize, Corner: 5,
		}
	}
	view := c.View
	view.Alpha, view.Variable = l.alpha, l.variable
	body := jumper(view.Mix())
	c.Ghost(jumper(0), jumper(1))
	c.Fill(body, stage.Drawn)
	c.Fill(stage.Circle(body.X, body.Y-2, 1.6), stage.Backdrop)
	c.Fill(stage.Circle(body.X+5, body.Y-2, 1.6), stage.Backdrop)

	c.Text(middle, 413, stage.AlignCentre, stage.Ink, l.rateText.Of("%.0f fps", l.fps))
	c.Note(middle, 430, stage.AlignCentre, color, outcome)
}
