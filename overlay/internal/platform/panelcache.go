package platform

import (
	"bytes"
	"image"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/gl/v3.3-core/gl"
)

// PanelCache keeps the pixels of a window that seldom changes. In software GL,
// copying them back costs far less than drawing its text again.
type PanelCache struct {
	texture, framebuffer uint32

	place    image.Rectangle // in GL's pixels, from the bottom left
	vertices []byte          // of the last frame
	kept     bool            // the texture shows those vertices
}

// Close frees the kept pixels.
func (c *PanelCache) Close() {
	gl.DeleteFramebuffers(1, new(c.framebuffer))
	gl.DeleteTextures(1, new(c.texture))
	*c = PanelCache{}
}

// Render draws the frame, taking the named window from the kept pixels if it is
// unchanged. They are kept only while no popup or tooltip is open, which is when
// ImGui draws just ownWindows.
func (c *PanelCache) Render(name string, ownWindows int) {
	window := imgui.InternalFindWindowByName(name)
	same := c.matches(window)
	if same && c.kept {
		copyPixels(0, c.framebuffer, image.Rectangle{Max: c.place.Size()}, c.place)
		window.SetHidden(true)
		Render()
		window.SetHidden(false) // or the pointer would not find it
		return
	}

	Render()
	c.kept = same && int(imgui.CurrentIO().MetricsRenderWindows()) == ownWindows
	if c.kept {
		c.keep()
	}
}

// matches compares the window with the last frame's, and remembers it.
func (c *PanelCache) matches(window *imgui.Window) bool {
	io := imgui.CurrentIO()
	at, size, scale, height := window.Pos(), window.Size(), io.DisplayFramebufferScale(), io.DisplaySize().Y
	place := image.Rect(int(at.X*scale.X), int((height-at.Y-size.Y)*scale.Y), int((at.X+size.X)*scale.X), int((height-at.Y)*scale.Y))
	data, length := window.DrawList().GetVertexBuffer()
	vertices := unsafe.Slice((*byte)(data), length)

	if place == c.place && bytes.Equal(vertices, c.vertices) {
		return true
	}
	c.place, c.vertices = place, append(c.vertices[:0], vertices...)
	return false
}

func (c *PanelCache) keep() {
	if c.texture == 0 {
		var texture, framebuffer uint32
		gl.GenTextures(1, &texture)
		gl.GenFramebuffers(1, &framebuffer)
		c.texture, c.framebuffer = texture, framebuffer
	}
	size := c.place.Size()
	gl.BindTexture(gl.TEXTURE_2D, c.texture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, int32(size.X), int32(size.Y), 0, gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV, nil)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, c.framebuffer)
	gl.FramebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, c.texture, 0)
	copyPixels(c.framebuffer, 0, c.place, image.Rectangle{Max: size})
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
