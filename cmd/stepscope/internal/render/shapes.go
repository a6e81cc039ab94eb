package render

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/stepscope/stepscope/world"
)

// shapeBatch draws rounded boxes as instances of one quad.
type shapeBatch struct {
	program
	buffer uint32
	queue  []world.Shape

	uniforms struct{ picture, scale int32 }
}

func (b *shapeBatch) open() error {
	if err := b.link("shapes"); err != nil {
		return err
	}
	b.buffer = b.newBuffer()
	var s world.Shape
	field := func(name string, size int32, kind uint32, offset uintptr) {
		gl.VertexAttribDivisor(b.attribute(name, size, kind, unsafe.Sizeof(s), offset), 1)
	}
	field("centre", 2, gl.FLOAT, unsafe.Offsetof(s.X))
	field("halfSize", 2, gl.FLOAT, unsafe.Offsetof(s.HalfWidth))
	field("angle", 1, gl.FLOAT, unsafe.Offsetof(s.Angle))
	field("corner", 1, gl.FLOAT, unsafe.Offsetof(s.Corner))
	field("stroke", 1, gl.FLOAT, unsafe.Offsetof(s.Stroke))
	field("color", 4, gl.UNSIGNED_BYTE, unsafe.Offsetof(s.Color))
	b.uniforms.picture, b.uniforms.scale = b.uniform("picture"), b.uniform("scale")
	return nil
}

// addDiscs queues discs that are too large to be points, and so must be few.
func (b *shapeBatch) addDiscs(p *world.Picture, scale float32) {
	discs := &p.Discs
	for l := range layers(p) {
		for i, to := range discs.Current {
			at, color := between(discs.Previous[i], to, l.mix), l.paint(p.Palette().Ramp, discs.Tint[i])
			color.A = uint8(0xff * l.opacity)
			b.queue = append(b.queue, world.Shape{
				X: at.X, Y: at.Y,
				HalfWidth: discs.Radius, HalfHeight: discs.Radius, Corner: discs.Radius,
				Stroke: l.stroke / scale, Color: color,
			})
		}
	}
}

// draw draws what is queued and then the picture's shapes.
func (b *shapeBatch) draw(p *world.Picture, scale float32) {
	b.queue = append(b.queue, p.Shapes...)
	if len(b.queue) == 0 {
		return
	}
	b.use()
	upload(b.buffer, b.queue)
	gl.Uniform2f(b.uniforms.picture, p.Width, p.Height)
	gl.Uniform1f(b.uniforms.scale, scale)
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(len(b.queue)))
	b.queue = b.queue[:0]
}
