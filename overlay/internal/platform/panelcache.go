package platform

import (
	"bytes"
	"image"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/impl/opengl3"
	"github.com/go-gl/gl/v3.3-core/gl"
)

// PanelCache keeps the pixels of windows that seldom change. In software GL,
// copying them back costs far less than drawing their text again.
type PanelCache struct {
	panels  map[string]*keptPanel
	scratch target
}

type keptPanel struct {
	target
	place    image.Rectangle // in pixels, from the top left
	vertices []byte          // of the last frame
	kept     bool            // the target shows those vertices
}

// Close frees the kept pixels.
func (c *PanelCache) Close() {
	for _, p := range c.panels {
		p.close()
	}
	c.scratch.close()
	*c = PanelCache{}
}

// Render draws the frame, taking each named window from its kept pixels if it is
// unchanged. Under those windows there must be nothing but the background.
func (c *PanelCache) Render(names []string, background imgui.Vec4) {
	if c.panels == nil {
		c.panels = map[string]*keptPanel{}
	}
	io := imgui.CurrentIO()
	height := int(io.DisplaySize().Y*io.DisplayFramebufferScale().Y + 0.5)
	var copied []*imgui.Window
	var steady []string
	for _, name := range names {
		if c.panels[name] == nil {
			c.panels[name] = &keptPanel{}
		}
		switch p, window := c.panels[name], imgui.InternalFindWindowByName(name); {
		case !p.matches(window):
			p.kept = false
		case p.kept:
			copyFlipped(0, p.framebuffer, image.Rect(p.place.Min.X, height-p.place.Max.Y, p.place.Max.X, height-p.place.Min.Y))
			window.SetHidden(true)
			copied = append(copied, window)
		default:
			steady = append(steady, name)
		}
	}
	Render()
	for _, window := range copied {
		window.SetHidden(false) // or the pointer would not find it
	}
	for _, name := range steady {
		c.keep(c.panels[name], imgui.InternalFindWindowByName(name), background)
	}
}

// matches compares the window with the last frame's, and remembers it.
func (p *keptPanel) matches(window *imgui.Window) bool {
	at, size, scale := window.Pos(), window.Size(), imgui.CurrentIO().DisplayFramebufferScale()
	place := image.Rect(int(at.X*scale.X), int(at.Y*scale.Y), int((at.X+size.X)*scale.X), int((at.Y+size.Y)*scale.Y))
	data, length := window.DrawList().GetVertexBuffer()
	vertices := unsafe.Slice((*byte)(data), length)

	if place == p.place && bytes.Equal(vertices, p.vertices) {
		return length > 0 && !place.Empty()
	}
	p.place, p.vertices = place, append(p.vertices[:0], vertices...)
	return false
}

// keep draws the window again, alone, into a texture. The screen's own pixels will
// not do: they are undefined wherever another window of the desktop covers ours.
func (c *PanelCache) keep(p *keptPanel, window *imgui.Window, background imgui.Vec4) {
	const roundUp = 0.001 // the renderer truncates the size in pixels
	size, scale := p.place.Size(), imgui.CurrentIO().DisplayFramebufferScale()
	alone := imgui.NewDrawData()
	defer alone.Destroy()
	alone.SetDisplayPos(imgui.NewVec2(float32(p.place.Min.X)/scale.X, float32(p.place.Min.Y)/scale.Y))
	alone.SetDisplaySize(imgui.NewVec2((float32(size.X)+roundUp)/scale.X, (float32(size.Y)+roundUp)/scale.Y))
	alone.SetFramebufferScale(scale)
	alone.AddDrawList(window.DrawList())

	p.bind(size)
	c.scratch.bind(image.Pt(max(size.X, c.scratch.size.X), max(size.Y, c.scratch.size.Y)))
	gl.ClearColor(background.X, background.Y, background.Z, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	opengl3.RenderDrawData(alone)
	copyFlipped(p.framebuffer, c.scratch.framebuffer, image.Rectangle{Max: size})
	p.kept = true
}

// target is a texture to draw into.
type target struct {
	texture, framebuffer uint32
	size                 image.Point
}

func (t *target) bind(size image.Point) {
	if t.texture == 0 {
		var texture, framebuffer uint32
		gl.GenTextures(1, &texture)
		gl.GenFramebuffers(1, &framebuffer)
		t.texture, t.framebuffer = texture, framebuffer
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	if size != t.size {
		t.size = size
		gl.BindTexture(gl.TEXTURE_2D, t.texture)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, int32(size.X), int32(size.Y), 0, gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV, nil)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.texture, 0)
	}
}

func (t *target) close() {
	gl.DeleteFramebuffers(1, new(t.framebuffer))
	gl.DeleteTextures(1, new(t.texture))
}

// copyFlipped turns the rows over. Kept so, they are in the window's own order,
// for which Mesa does a plain copy instead of running a shader.
func copyFlipped(target, source uint32, to image.Rectangle) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, source)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, target)
	gl.BlitFramebuffer(0, 0, int32(to.Dx()), int32(to.Dy()),
		int32(to.Min.X), int32(to.Max.Y), int32(to.Max.X), int32(to.Min.Y), gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
}
