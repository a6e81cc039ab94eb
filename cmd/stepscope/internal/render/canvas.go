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
	radius := p.Discs.Radius * scale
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
	var places [256]place
	discs, pixels := &p.Discs, c.pixels
	for from := 0; from < len(discs.Current); from += len(places) {
		batch := places[:min(len(places), len(discs.Current)-from)]
		c.locate(batch, p, from, l, stamps.centre)
		for i, tint := range discs.Tint[from:][:len(batch)] {
			press(pixels[batch[i].corner:], stamps.at[batch[i].phase], paints[tint])
		}
	}
}

// place is where to press which stamp.
type place struct{ corner, phase uint32 }

// locate places the discs from a given one on. Any that are out of sight get
// the zero place, which is in the margin.
func (c *canvas) locate(places []place, p *world.Picture, from int, l layer, centre float32) {
	// These count phases, and the half rounds to the nearest.
	scaleX, scaleY := phases*float32(c.size.X)/p.Width, phases*float32(c.size.Y)/p.Height
	offset := phases*(float32(c.margin)-centre) + 0.5
	limitX, limitY := uint(phases*(c.size.X+c.margin)), uint(phases*(c.size.Y+c.margin))

	previous, current := p.Discs.Previous[from:][:len(places)], p.Discs.Current[from:][:len(places)]
	for i := range places {
		at := l.between(previous[i], current[i])
		x, y := uint(int(at.X*scaleX+offset)), uint(int(at.Y*scaleY+offset))
		if x >= limitX || y >= limitY {
			x, y = 0, 0
		}
		places[i] = place{uint32(y/phases*uint(c.stride) + x/phases), uint32(y%phases*phases + x%phases)}
	}
}

func (c *canvas) upload() {
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(c.stride))
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, int32(c.size.X), int32(c.size.Y), gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV,
		unsafe.Pointer(&c.pixels[c.margin*c.stride+c.margin]))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
}
