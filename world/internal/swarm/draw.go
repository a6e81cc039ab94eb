package swarm

import (
	"math"

	"github.com/stepscope/stepscope/world/internal/stage"
)

// plainHeight is a box's height in pixels when there is no screen to ask.
const plainHeight = 500

// The inset's layout, in pixels of text at its usual size.
const (
	insetWidth  = 204
	insetHeight = 116
	insetMargin = 12
	lineHeight  = 24
	trackLength = 64
)

func (s *swarm) Draw(p *stage.Picture, view stage.View) {
	mix := float32(view.Mix())
	p.Width, p.Height = s.width, s.height
	p.Discs = stage.Discs{
		Previous: s.previous, Current: s.current, Tint: s.tint,
		Radius: radius, Mix: mix, Ghosts: view.Ghosts, Revision: s.revision,
	}
	if len(s.current) == 0 {
		return
	}

	pixel := s.height / plainHeight
	if view.Scale > 0 {
		pixel = 1 / view.LabelScale()
	}
	pen := pen{p, pixel}
	previous, current := s.previous[s.marked], s.current[s.marked]
	motion := sub(current, previous)
	drawn := along(previous, motion, mix)

	size := max(radius/pixel, 2.5)
	pen.disc(drawn, size+9, 0, fade(stage.Backdrop, 0xc0))
	pen.disc(drawn, size+9, 1.5, fade(stage.Drawn, 0xb0))
	pen.marks(previous, current, drawn, size)

	if s.width >= 2*insetWidth*pixel {
		pen.inset(motion, mix, view.Interp == stage.Extrapolate)
	}
}

// pen draws at places in picture units, with sizes in pixels.
type pen struct {
	picture *stage.Picture
	pixel   float32
}

// inset magnifies the marked body's latest step, which at 60 Hz is under a
// pixel long, in the bottom left corner.
func (p pen) inset(motion point, mix float32, extrapolating bool) {
	corner := point{X: insetMargin * p.pixel, Y: p.picture.Height - (insetMargin+insetHeight)*p.pixel}
	at := func(x, y float32) point { return along(corner, point{X: x, Y: y}, p.pixel) }

	middle := at(insetWidth/2, insetHeight/2)
	p.box(middle, insetWidth/2, insetHeight/2, 0, 8, 0, stage.Card)
	p.label(at(12, 17), "One step, magnified", stage.Muted)

	// The track points the way that the body went, and spans all that mix can be.
	angle := math.Atan2(float64(motion.Y), float64(motion.X))
	sin, cos := math.Sincos(angle)
	track := along(point{}, point{X: float32(cos), Y: float32(sin)}, trackLength*p.pixel)
	centre := at(54, 70)
	start := along(centre, track, -0.5)
	steps := float32(1)
	if extrapolating {
		steps = 2
	}
	p.box(centre, trackLength/2, 1, float32(angle), 1, 0, fade(stage.Muted, 0x80))
	p.marks(start, along(start, track, 1/steps), along(start, track, mix/steps), 5)

	key := func(line, x float32) point { return at(x, 70+line*lineHeight) }
	p.marks(key(-1, 116), key(1, 116), key(0, 116), 3.5)
	p.label(key(-1, 130), "previous", stage.Previous)
	p.label(key(0, 130), "drawn", stage.Drawn)
	p.label(key(1, 130), "current", stage.Current)
}

// marks draws a body as a disc, and its two states as rings that fit around it.
func (p pen) marks(previous, current, drawn point, size float32) {
	p.disc(previous, size+3, 1.75, stage.Previous)
	p.disc(current, size+3, 1.75, stage.Current)
	p.disc(drawn, size, 0, stage.Drawn)
}

func (p pen) disc(centre point, size, stroke float32, color stage.Color) {
	p.box(centre, size, size, 0, size, stroke, color)
}

func (p pen) box(centre point, halfWidth, halfHeight, angle, corner, stroke float32, color stage.Color) {
	p.picture.Shapes = append(p.picture.Shapes, stage.Shape{
		X: centre.X, Y: centre.Y, HalfWidth: halfWidth * p.pixel, HalfHeight: halfHeight * p.pixel,
		Angle: angle, Corner: corner * p.pixel, Stroke: stroke * p.pixel, Color: color,
	})
}

func (p pen) label(at point, text string, color stage.Color) {
	p.picture.Labels = append(p.picture.Labels, stage.Label{X: at.X, Y: at.Y, Color: color, Text: text})
}

func fade(color stage.Color, alpha uint8) stage.Color {
	color.A = alpha
	return color
}
