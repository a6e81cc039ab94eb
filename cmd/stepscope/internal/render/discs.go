package render

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/stepscope/stepscope/world"
)

// discBatch draws discs as GL points. The vertex shader blends the previous and
// current positions, so only a frame that stepped uploads anything.
type discBatch struct {
	program
	previous, current, tint uint32 // buffers
	revision                uint64 // of what they hold
	largest                 float32

	uniforms struct {
		size, picture, blend, radius, stroke, opacity, color int32
		ramp                                                 [4]int32
	}
}

func (b *discBatch) open() error {
	if err := b.link("discs"); err != nil {
		return err
	}
	b.previous = b.newBuffer()
	b.attribute("previous", 2, gl.FLOAT, 0, 0)
	b.current = b.newBuffer()
	b.attribute("current", 2, gl.FLOAT, 0, 0)
	b.tint = b.newBuffer()
	b.attribute("tint", 1, gl.UNSIGNED_BYTE, 0, 0)

	u := &b.uniforms
	u.size, u.picture, u.blend = b.uniform("size"), b.uniform("picture"), b.uniform("blend")
	u.radius, u.stroke = b.uniform("radius"), b.uniform("stroke")
	u.opacity, u.color = b.uniform("opacity"), b.uniform("color")
	for i := range u.ramp {
		u.ramp[i] = b.uniform(fmt.Sprintf("ramp[%d]", i))
	}

	var sizes [2]float32
	gl.GetFloatv(gl.POINT_SIZE_RANGE, &sizes[0])
	b.largest = sizes[1]
	return nil
}

// fits reports whether the driver's points can hold a disc and its soft edge.
func (b *discBatch) fits(radius float32) bool { return 2*radius+1 <= b.largest }

func (b *discBatch) draw(p *world.Picture, size image.Point, scale float32) {
	discs, u := &p.Discs, &b.uniforms
	b.use()
	if discs.Revision != b.revision {
		upload(b.previous, discs.Previous)
		upload(b.current, discs.Current)
		upload(b.tint, discs.Tint)
		b.revision = discs.Revision
	}

	gl.Enable(gl.PROGRAM_POINT_SIZE)
	gl.Uniform2f(u.size, float32(size.X), float32(size.Y))
	gl.Uniform2f(u.picture, p.Width, p.Height)
	gl.Uniform1f(u.radius, discRadius(p, scale))
	for i, stop := range p.Palette().Ramp {
		setColor(u.ramp[i], stop)
	}
	for l := range layers(p) {
		gl.Uniform1f(u.blend, l.mix)
		gl.Uniform1f(u.stroke, l.stroke)
		gl.Uniform1f(u.opacity, l.opacity)
		setColor(u.color, l.color)
		gl.DrawArrays(gl.POINTS, 0, int32(len(discs.Current)))
	}
}
