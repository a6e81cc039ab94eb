package render

import (
	"image/color"
	"iter"

	"github.com/stepscope/stepscope/world"
)

// layer is one drawing of every disc.
type layer struct {
	mix     float32
	stroke  float32 // outline width in pixels; 0 fills
	opacity float32
	color   color.NRGBA // transparent to use each disc's tint
}

// layers yields the ghosts, if they are wanted, and then the discs themselves.
func layers(p *world.Picture) iter.Seq[layer] {
	return func(yield func(layer) bool) {
		for _, l := range [...]layer{
			{mix: 0, stroke: 1, opacity: 0.7, color: p.Palette().Previous},
			{mix: 1, stroke: 1, opacity: 0.7, color: p.Palette().Current},
			{mix: p.Discs.Mix, opacity: 1},
		} {
			if (p.Discs.Ghosts || l.stroke == 0) && !yield(l) {
				return
			}
		}
	}
}

// A disc any smaller, in pixels, is too faint for 8-bit colour, and a large crowd would be drawn black.
const smallestRadius = 0.25

func discRadius(p *world.Picture, scale float32) float32 {
	return max(p.Discs.Radius*scale, smallestRadius)
}

func between(previous, current world.Point, mix float32) world.Point {
	return world.Point{X: previous.X + (current.X-previous.X)*mix, Y: previous.Y + (current.Y-previous.Y)*mix}
}

// paint returns a disc's colour, before the layer's opacity.
func (l *layer) paint(ramp [4]color.NRGBA, tint uint8) color.NRGBA {
	if l.color.A > 0 {
		return l.color
	}
	const stretch = 0xff / (len(ramp) - 1)
	stop := min(int(tint)/stretch, len(ramp)-2)
	from, to, part := ramp[stop], ramp[stop+1], int(tint)-stop*stretch
	mix := func(a, b uint8) uint8 { return uint8((int(a)*(stretch-part) + int(b)*part) / stretch) }
	return color.NRGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 0xff}
}
