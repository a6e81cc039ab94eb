package render

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// target is the texture that pictures are drawn into, top row first. It outlasts
// the frame, so that the overlay can be repainted over a world that has moved on.
type target struct {
	texture, framebuffer uint32
	size                 image.Point
}

func (t *target) open() error {
	var texture, framebuffer uint32
	gl.GenTextures(1, &texture)
	gl.GenFramebuffers(1, &framebuffer)
	t.texture, t.framebuffer = texture, framebuffer
	return nil
}

func (t *target) close() {
	gl.DeleteFramebuffers(1, new(t.framebuffer))
	gl.DeleteTextures(1, new(t.texture))
	*t = target{}
}

// bind sends drawing, and uploads of pixels, to the texture.
func (t *target) bind(size image.Point) {
	gl.BindTexture(gl.TEXTURE_2D, t.texture)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	gl.Viewport(rectangle(image.Rectangle{Max: size}))
	if size != t.size {
		t.size = size
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, int32(size.X), int32(size.Y), 0, gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV, nil)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.texture, 0)
	}
}

// copyTo fills a box of a window so many pixels high. With no scissor, and the
// window's own byte and row order, Mesa makes this a plain copy. Otherwise it
// runs a shader, which costs more than all the painting.
func (t *target) copyTo(box image.Rectangle, height int) {
	if box.Empty() || t.size.X == 0 {
		return
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.framebuffer)
	gl.BlitFramebuffer(0, 0, int32(t.size.X), int32(t.size.Y),
		int32(box.Min.X), int32(height-box.Min.Y), int32(box.Max.X), int32(height-box.Max.Y), gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, 0)
}
