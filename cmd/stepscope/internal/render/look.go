package render

import (
	"image/color"
	"iter"

	"github.com/stepscope/stepscope/world"
)

// layer is one drawing of every disc.
type layer struct {
	mix    float32
	stroke float32     // outline width in pixels; 0 fills
	color  color.NRGBA // transparent to use each disc's tint
}

// layers yields the ghosts, if they are wanted, and then the discs themselves.
func layers(p *world.Picture) iter.Seq[layer] {
	return func(yield func(layer) bool) {
		ghost := func(mix float32, c color.NRGBA) layer {
			c.A = 0xb0
			return layer{mix: mix, stroke: 1, color: c}
		}
		all := [...]layer{ghost(0, p.Palette().Previous), ghost(1, p.Palette().Current), {mix: p.Discs.Mix}}
		for _, l := range all {
			if (p.Discs.Ghosts || l.stroke == 0) && !yield(l) {
				return
			}
		}
	}
}

// tinted returns the colour at a place along the ramp.
func tinted(ramp [4]color.NRGBA, tint uint8) color.NRGBA {
	const stretch = 0xff / (len(ramp) - 1)
	stop := min(int(tint)/stretch, len(ramp)-2)
	from, to, part := ramp[stop], ramp[stop+1], int(tint)-stop*stretch
	mix := func(a, b uint8) uint8 { return uint8((int(a)*(stretch-part) + int(b)*part) / stretch) }
	return color.NRGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 0xff}
}
