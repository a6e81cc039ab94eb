package spring

import (
	"math"
	"time"

	"github.com/stepscope/stepscope/world/internal/stage"
)

const (
	textLeft  = stage.Margin + 12
	textRight = stage.CanvasWidth - textLeft

	anchorY    = 90.0
	restY      = 196.0
	swingRoom  = 84.0 // the most stretch that the card has room for
	springX    = 68.0
	traceLeft  = 124.0
	traceRight = textRight

	floorY     = 408.0
	blockSize  = 30.0
	slideLeft  = textLeft + blockSize
	slideScale = 1.14
)

func (s *scene) Draw(p *stage.Picture, view stage.View) {
	c := stage.NewCanvas(p, view)
	c.Heading("The same start every three seconds",
		"Only the length of the steps can change how a round ends. Try a variable timestep at 144, 30 and 20 fps.")
	s.drawSpring(c)
	s.drawBlock(c)
}

func stretchY(stretch float64) float64 { return restY + min(max(stretch, -swingRoom), swingRoom) }

func timeX(at time.Duration) float64 {
	return traceLeft + (traceRight-traceLeft)*float64(at)/float64(swingTime)
}

func (s *scene) drawSpring(c stage.Canvas) {
	c.Fill(stage.Rect(stage.Margin, 52, stage.CanvasWidth-stage.Margin, 304, 8), stage.Card)
	c.Text(textLeft, 70, stage.AlignLeft, stage.Ink, "Stiff spring")
	c.Note(traceLeft, 70, stage.AlignLeft, stage.Muted, "Two seconds. An exact spring stays inside the dots.")
	if judged := s.judged(); judged.broke {
		c.Text(textRight, 70, stage.AlignRight, stage.Bad, "Blew up: the steps are too long")
	} else {
		c.Text(textRight, 70, stage.AlignRight, judged.color(), s.energyText.Of("peak energy %.2fx the start", judged.energy))
	}

	c.Line(traceLeft, restY, traceRight, restY, 1, stage.Solid)
	for at := time.Duration(0); at <= swingTime; at += swingTime / 80 {
		envelope := pluck * math.Exp(-damping/2*at.Seconds())
		c.Fill(stage.Circle(timeX(at), restY-envelope, 1), stage.Muted)
		c.Fill(stage.Circle(timeX(at), restY+envelope, 1), stage.Muted)
	}
	s.before.draw(c, 0.25)
	s.swing.draw(c, 1)

	mass := func(stretch float64) stage.Box {
		return stage.Box{X: springX, Y: c.Snap(stretchY(stretch)), Width: 40, Height: 24, Corner: 5}
	}
	body, states := mass(s.stretch.At(c.View)), s.stretch.States(c.View)
	drawCoil(c, body.Y-body.Height/2)
	c.Ghost(mass(states.Previous), mass(states.Current))
	c.Fill(body, s.swing.color())
}

func (w *swing) color() stage.Color {
	const offTheCard = swingRoom * swingRoom / (pluck * pluck)
	if w.energy > offTheCard {
		return stage.Bad
	}
	return stage.Teal
}

func (w *swing) draw(c stage.Canvas, strength float64) {
	color := stage.Fade(w.color(), strength)
	for i := 1; i < len(w.trace); i++ {
		from, to := w.trace[i-1], w.trace[i]
		c.Line(timeX(from.at), stretchY(from.stretch), timeX(to.at), stretchY(to.stretch), 1.6, color)
	}
}

func drawCoil(c stage.Canvas, bottom float64) {
	const turns, halfWidth = 12, 12.0
	x, y, side := springX, anchorY, halfWidth
	for i := range turns {
		next := anchorY + (bottom-anchorY)*(float64(i)+0.5)/turns
		c.Line(x, y, springX+side, next, 2, stage.Muted)
		x, y, side = springX+side, next, -side
	}
	c.Line(x, y, springX, bottom, 2, stage.Muted)
	c.Fill(stage.Rect(springX-28, anchorY-5, springX+28, anchorY+1, 2), stage.Solid)
}

func slideX(distance float64) float64 { return slideLeft + distance*slideScale }

func (s *scene) drawBlock(c stage.Canvas) {
	c.Fill(stage.Rect(stage.Margin, 312, stage.CanvasWidth-stage.Margin, 442, 8), stage.Card)
	c.Text(textLeft, 330, stage.AlignLeft, stage.Ink, "Sliding block")
	c.Fill(stage.Rect(textLeft, floorY, textRight, floorY+5, 2), stage.Solid)
	c.Dashes(slideX(exactDistance), floorY-46, slideX(exactDistance), floorY+26, stage.Muted)
	c.Note(slideX(exactDistance), floorY-55, stage.AlignCentre, stage.Muted, "exact: 600")

	s.drawStops(c)

	block := func(distance float64) stage.Box {
		front := c.Snap(slideX(distance))
		return stage.Rect(front-blockSize, floorY-blockSize, front, floorY, 4)
	}
	states := s.slid.States(c.View)
	c.Ghost(block(states.Previous), block(states.Current))
	c.Fill(block(s.slid.At(c.View)), stage.Sky)
}

func (s *scene) drawStops(c stage.Canvas) {
	for age := range min(s.stopCount, len(s.stops)) {
		x := slideX(s.stop(age))
		c.Line(x, floorY+9, x, floorY+24, 1.5, stage.Fade(stage.Sky, 1/float64(1+age)))
	}
	if s.stopCount > 0 {
		c.Text(textRight, 330, stage.AlignRight, stage.Sky, s.stopText.Of("stopped at %.2f", s.stop(0)))
	}
	if s.stopCount < 2 {
		return
	}
	if apart := math.Abs(s.stop(0) - s.stop(1)); apart > 0 {
		c.Note(textLeft, floorY+19, stage.AlignLeft, stage.Bad, s.apartText.Of("The last two rounds ended %.3g apart", apart))
	} else {
		c.Note(textLeft, floorY+19, stage.AlignLeft, stage.Good, "The last two rounds ended in exactly the same place")
	}
}
