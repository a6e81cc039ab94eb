package render

import (
	"image"
	"image/color"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/stepscope/stepscope/world"
)

// canvas paints the backdrop and the discs on the processor, and hands GL the
// finished pixels. Software GL takes far longer to set up a small point than
// this takes to paint it.
type canvas struct {
	size image.Point

	// The pixels have a stamp's width of margin all round, so that no stamp
	// needs clipping.
	pixels         []uint32
	margin, stride int

	filled, outlined stamps
}

// draw paints into the bound texture.
func (c *canvas) draw(p *world.Picture, size image.Point, scale float32) {
	radius := discRadius(p, scale)
	c.size = size
	c.clear(stampWidth(radius), p.Palette().Backdrop)
	for l := range layers(p) {
		stamps := &c.filled
		if l.stroke > 0 {
			stamps = &c.outlined
		}
		stamps.cut(radius, l, c.stride)
		c.paint(p, l, stamps)
	}
	c.upload()
}

func (c *canvas) clear(margin int, backdrop color.NRGBA) {
	c.margin, c.stride = margin, c.size.X+2*margin
	area := c.stride * (c.size.Y + 2*margin)
	c.pixels = slices.Grow(c.pixels[:0], area)[:area]
	first := c.pixels[:c.stride]
	for x := range first {
		first[x] = narrow(wide(backdrop))
	}
	for row := c.stride; row < area; row += c.stride {
		copy(c.pixels[row:], first)
	}
}

func (c *canvas) paint(p *world.Picture, l layer, stamps *stamps) {
	var paints [256]uint64
	ramp := p.Palette().Ramp
	for tint := range paints {
		paints[tint] = wide(l.paint(ramp, uint8(tint)))
	}

	// Placing a batch and then pressing it is much faster than taking turns,
	// which makes each disc's arithmetic wait for the last one's pixels.
	var places [batch]place
	discs, to := &p.Discs, c.project(p, l, stamps.centre)
	for from := c.paintTiny(discs, &to, stamps, &paints); from < len(discs.Current); from += batch {
		n := min(batch, len(discs.Current)-from)
		to.locate(places[:n], discs.Previous[from:], discs.Current[from:])
		for i, tint := range discs.Tint[from:][:n] {
			press(c.pixels[places[i].corner:], stamps.at[places[i].phase], paints[tint])
		}
	}
}

const batch = 256

// place is where to press which stamp.
type place struct{ corner, phase uint32 }

// projection takes a disc to its place. Its lengths count phases.
type projection struct {
	scale       world.Point
	last        [2]uint32 // that is in sight, across and down
	mix, offset float32
	stride      uint32
}

func (c *canvas) project(p *world.Picture, l layer, centre float32) projection {
	return projection{
		scale:  world.Point{X: phases * float32(c.size.X) / p.Width, Y: phases * float32(c.size.Y) / p.Height},
		last:   [2]uint32{uint32(phases*(c.size.X+c.margin) - 1), uint32(phases*(c.size.Y+c.margin) - 1)},
		mix:    l.mix,
		offset: phases*(float32(c.margin)-centre) + 0.5, // the half rounds to the nearest
		stride: uint32(c.stride),
	}
}

// locate gives discs that are out of sight the zero place, which is in the margin.
func (to *projection) locate(places []place, previous, current []world.Point) {
	for i := range places {
		at := between(previous[i], current[i], to.mix)
		x, y := uint(int(at.X*to.scale.X+to.offset)), uint(int(at.Y*to.scale.Y+to.offset))
		if x > uint(to.last[0]) || y > uint(to.last[1]) {
			x, y = 0, 0
		}
		places[i] = place{uint32(y/phases)*to.stride + uint32(x/phases), uint32(y%phases*phases + x%phases)}
	}
}

func (c *canvas) upload() {
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(c.stride))
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, int32(c.size.X), int32(c.size.Y), gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV,
		unsafe.Pointer(&c.pixels[c.margin*c.stride+c.margin]))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
}
