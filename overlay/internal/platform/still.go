package platform

import (
	"bytes"
	"image"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/gl/v3.3-core/gl"
)

// Still keeps the pixels of a window that seldom changes. In software GL,
// copying them back costs far less than drawing its text again.
type Still struct {
	texture, framebuffer uint32

	place    image.Rectangle // in GL's pixels, from the bottom left
	vertices []byte          // of the last frame
	kept     bool            // the texture shows those vertices
}

// Close frees the kept pixels.
func (s *Still) Close() {
	gl.DeleteFramebuffers(1, new(s.framebuffer))
	gl.DeleteTextures(1, new(s.texture))
	*s = Still{}
}

// Render draws the frame, taking the named window from the kept pixels if it is
// unchanged. Usual is how many windows there are when none can be lying over it.
func (s *Still) Render(name string, usual int) {
	window := imgui.InternalFindWindowByName(name)
	same := s.matches(window)
	if same && s.kept {
		copyPixels(0, s.framebuffer, image.Rectangle{Max: s.place.Size()}, s.place)
		window.SetHidden(true)
		Render()
		window.SetHidden(false) // or the pointer would not find it
		return
	}

	Render()
	s.kept = same && int(imgui.CurrentIO().MetricsRenderWindows()) == usual
	if s.kept {
		s.keep()
	}
}

// matches compares the window with the last frame's, and remembers it.
func (s *Still) matches(window *imgui.Window) bool {
	io := imgui.CurrentIO()
	at, size, scale, height := window.Pos(), window.Size(), io.DisplayFramebufferScale(), io.DisplaySize().Y
	place := image.Rect(int(at.X*scale.X), int((height-at.Y-size.Y)*scale.Y), int((at.X+size.X)*scale.X), int((height-at.Y)*scale.Y))
	data, length := window.DrawList().GetVertexBuffer()
	vertices := unsafe.Slice((*byte)(data), length)

	if place == s.place && bytes.Equal(vertices, s.vertices) {
		return true
	}
	s.place, s.vertices = place, append(s.vertices[:0], vertices...)
	return false
}

func (s *Still) keep() {
	if s.texture == 0 {
		var texture, framebuffer uint32
		gl.GenTextures(1, &texture)
		gl.GenFramebuffers(1, &framebuffer)
		s.texture, s.framebuffer = texture, framebuffer
	}
	size := s.place.Size()
	gl.BindTexture(gl.TEXTURE_2D, s.texture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, int32(size.X), int32(size.Y), 0, gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV, nil)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, s.framebuffer)
	gl.FramebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, s.texture, 0)
	copyPixels(s.framebuffer, 0, s.place, image.Rectangle{Max: size})
}

// copyPixels turns the rows over. That keeps them in the window's own order, for
// which Mesa does a plain copy instead of running a shader.
func copyPixels(target, source uint32, from, to image.Rectangle) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, source)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, target)
	gl.BlitFramebuffer(int32(from.Min.X), int32(from.Min.Y), int32(from.Max.X), int32(from.Max.Y),
		int32(to.Min.X), int32(to.Max.Y), int32(to.Max.X), int32(to.Min.Y), gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
}
