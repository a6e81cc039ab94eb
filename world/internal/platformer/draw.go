package platformer

import (
	"math"

	"github.com/stepscope/stepscope/world/internal/stage"
)

var (
	gold = stage.Color{R: 0xff, G: 0xc2, B: 0x3d, A: 0xff}
	fire = stage.Color{R: 0xff, G: 0x7a, B: 0x45, A: 0xff}
)

const halfView = stage.CanvasWidth / 2

// camera is a canvas that looks at a place in the level.
type camera struct {
	stage.Canvas
	focus float64
}

// follow looks at where the player is drawn. A camera that followed the current
// state instead would make the player shake.
func (s *scene) follow(c stage.Canvas) camera {
	return camera{c, min(max(s.player.x.At(c.View), halfView), levelWidth-halfView)}
}

// place moves a box from the level to the canvas.
func (c camera) place(b stage.Box) stage.Box {
	b.X, b.Y = c.Seen(b.X, c.focus)+c.Snap(halfView), c.Snap(b.Y)
	return b
}

func (c camera) fill(b stage.Box, color stage.Color) {
	if math.Abs(b.X-c.focus) < halfView+max(b.Width, b.Height) {
		c.Fill(c.place(b), color)
	}
}

func (s *scene) Draw(p *stage.Picture, view stage.View) {
	c := s.follow(stage.NewCanvas(p, view))
	drawLevel(c)
	s.drawSpinners(c)
	for i := range s.coins {
		x, y := s.coins[i].x.At(view), s.coins[i].y.At(view)
		c.fill(stage.Circle(x, y, 8), gold)
		c.fill(stage.Box{X: x, Y: y, Width: 2.5, Height: 8, Corner: 1}, stage.Fade(stage.Backdrop, 0.45))
	}
	s.drawPlayer(c)
	for _, spark := range s.sparks.pool {
		if spark.life > 0 {
			c.fill(stage.Circle(spark.at.x, spark.at.y, 2.2), stage.Fade(spark.color, spark.life/sparkLife))
		}
	}
	s.drawScore(c.Canvas)
}

func drawLevel(c camera) {
	// Distant towers slide by at a third of the speed, which shows the camera's motion.
	far := camera{c.Canvas, halfView + (c.focus-halfView)/3}
	for i := range 15 {
		left, height := 14+float64(i)*94, float64(70+i*53%130)
		far.fill(stage.Rect(left, groundY-height, left+62, groundY+8, 6), stage.Card)
	}

	c.fill(stage.Rect(0, groundY, levelWidth, stage.CanvasHeight+1, 0), stage.Card)
	c.fill(stage.Rect(0, groundY, levelWidth, groundY+4, 0), stage.Solid)
	for _, pool := range lava {
		c.fill(stage.Rect(pool.left, groundY-1, pool.right, groundY+13, 4), fire)
	}
	for _, p := range platforms {
		c.fill(stage.Rect(p.left, p.y, p.right, p.y+12, 4), stage.Solid)
		c.fill(stage.Rect(p.left, p.y, p.right, p.y+3, 1.5), stage.Teal)
	}
	for _, gate := range gates {
		door := stage.Box{X: gate.x, Y: groundY - gateHeight/2, Width: 34, Height: gateHeight, Corner: 17}
		c.fill(door, stage.Fade(stage.Plum, 0.3))
		door = c.place(door)
		c.Outline(door, 3, stage.Plum)
		if door.X > 40 && door.X < stage.CanvasWidth-40 {
			c.Note(door.X, groundY-gateHeight-12, stage.AlignCentre, stage.Plum, "teleporter")
		}
	}
}

func (s *scene) drawSpinners(c camera) {
	for _, hub := range spinners {
		bar := func(angle float64) stage.Box {
			return stage.Box{X: hub.x, Y: hub.y, Width: 2 * spinnerReach, Height: spinnerWidth, Corner: spinnerWidth / 2, Angle: angle}
		}
		c.Ghost(c.place(bar(s.spin.Previous)), c.place(bar(s.spin.Current)))
		c.fill(bar(s.spin.AngleAt(c.Mix())), stage.Bad)
		c.fill(stage.Circle(hub.x, hub.y, 3), stage.Backdrop)
	}
}

func (s *scene) body(c camera, mix float64) stage.Box {
	p := &s.player
	return c.place(stage.Box{
		X: p.x.States(c.View).At(mix), Y: p.y.States(c.View).At(mix) - playerHeight/2,
		Width: playerWidth, Height: playerHeight, Corner: 7, Angle: p.facing * p.flip.AngleAt(mix),
	})
}

// Where the two feet are in each sprite frame. There is no frame between two frames.
var feet = [spriteFrames][2]point{
	{{-5, 11}, {5, 11}}, {{-8, 9}, {7, 11}}, {{-2, 11}, {2, 11}}, {{-7, 11}, {8, 9}},
}

func (s *scene) drawPlayer(c camera) {
	p := &s.player
	color := stage.Drawn
	switch {
	case int(s.safeFor*8)%2 == 1:
		color = stage.Bad
	case !p.airJump:
		color = stage.Sky
	}
	body := s.body(c, c.Mix())
	c.Ghost(s.body(c, 0), s.body(c, 1))
	c.Fill(body, color)

	sin, cos := math.Sincos(body.Angle)
	part := func(at point, width, height float64, color stage.Color) {
		x := at.x * p.facing
		c.Fill(stage.Box{
			X: body.X + x*cos - at.y*sin, Y: body.Y + x*sin + at.y*cos,
			Width: width, Height: height, Corner: 2, Angle: body.Angle,
		}, color)
	}
	part(point{0, -4}, 3, 6, stage.Backdrop)
	part(point{6, -4}, 3, 6, stage.Backdrop)
	for _, foot := range feet[p.sprite()] {
		part(foot, 8, 5, stage.Plum)
	}
}

// drawScore shows the current values: nobody has two and a half lives.
func (s *scene) drawScore(c stage.Canvas) {
	const y = 24
	for i := range maxHealth {
		color := stage.Solid
		if i < s.health {
			color = stage.Bad
		}
		x := 28 + 26*float64(i)
		c.Line(x-4.5, y-3, x, y+2, 10, color)
		c.Line(x+4.5, y-3, x, y+2, 10, color)
		c.Fill(stage.Box{X: x, Y: y + 3, Width: 9, Height: 9, Angle: math.Pi / 4}, color)
	}
	c.Fill(stage.Circle(124, y, 8), gold)
	c.Text(140, y, stage.AlignLeft, stage.Ink, s.texts.score.Of("%.0f", float64(s.score)))
	c.Note(180, y, stage.AlignLeft, stage.Muted, s.texts.best.Of("best %.0f", float64(s.best)))
	c.Text(stage.CanvasWidth-stage.Margin, y, stage.AlignRight, stage.Ink, s.texts.jumps.Of("jumps: %.0f", float64(s.player.jumps)))

	if s.sparks.notice > 0 {
		c.Text(halfView, 80, stage.AlignCentre, stage.Bad, "Out of hearts. Try again.")
	}
	c.Text(halfView, 430, stage.AlignCentre, stage.Muted, c.Fit(
		"Arrows or A and D: run.   Space: jump, and again in the air to flip.   Ten coins mend a heart.",
		"Arrows or A and D: run. Space: jump."))
}
