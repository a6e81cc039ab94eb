package platform

import (
	"image"
	"slices"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/impl/opengl3"
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// PanelCache keeps the pixels of windows that seldom change. In software GL,
// copying them back costs far less than drawing their text again.
type PanelCache struct {
	panels  map[string]*keptPanel
	scratch target
}

type keptPanel struct {
	target
	window   ui.Rect
	scale    imgui.Vec2
	vertices []vertex        // of the last frame
	kept     bool            // the target shows those vertices
	place    image.Rectangle // of what they cover, in pixels from the top left
}

// vertex is laid out as ImGui's.
type vertex struct {
	x, y, u, v float32
	color      uint32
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
	for name, p := range c.panels {
		if !slices.Contains(names, name) {
			p.close()
			delete(c.panels, name)
		}
	}
	io := imgui.CurrentIO()
	height := int(io.DisplaySize().Y*io.DisplayFramebufferScale().Y + 0.5)
	// New letters reach the font's texture only with the next Render.
	fontReady := io.Fonts().TexData().Status() == imgui.TextureStatusOK
	var copied []*imgui.Window
	for _, name := range names {
		if c.panels[name] == nil {
			c.panels[name] = &keptPanel{}
		}
		p, window := c.panels[name], imgui.InternalFindWindowByName(name)
		if changed := p.follow(window); !p.kept && !changed && fontReady {
			c.keep(p, window, background)
		}
		if p.kept {
			copyFlipped(0, p.framebuffer, image.Rect(p.place.Min.X, height-p.place.Max.Y, p.place.Max.X, height-p.place.Min.Y))
			window.SetHidden(true)
			copied = append(copied, window)
		}
	}
	Render()
	for _, window := range copied {
		window.SetHidden(false) // or the pointer would not find it
	}
}

// follow compares the window with the last frame's, and remembers it. One that has just
// changed may change again, so it is not yet worth keeping.
func (p *keptPanel) follow(window *imgui.Window) (changed bool) {
	at, size := window.Pos(), window.Size()
	box := ui.Rect{Left: at.X, Top: at.Y, Right: at.X + size.X, Bottom: at.Y + size.Y}
	data, length := window.DrawList().GetVertexBuffer()
	vertices := unsafe.Slice((*vertex)(data), length/int(unsafe.Sizeof(vertex{})))
	scale := imgui.CurrentIO().DisplayFramebufferScale()

	if changed = box != p.window || scale != p.scale || !slices.Equal(vertices, p.vertices); changed {
		p.window, p.scale, p.vertices, p.kept = box, scale, append(p.vertices[:0], vertices...), false
	}
	return changed
}

// covered returns the pixels that the vertices lie on.
func (p *keptPanel) covered() image.Rectangle {
	w := p.window
	r := ui.Rect{Left: w.Right, Top: w.Bottom, Right: w.Left, Bottom: w.Top}
	for _, v := range p.vertices {
		r = ui.Rect{Left: min(r.Left, v.x), Top: min(r.Top, v.y), Right: max(r.Right, v.x+1), Bottom: max(r.Bottom, v.y+1)}
	}
	pixels := func(r ui.Rect) image.Rectangle {
		corner := func(x, y float32) image.Point { return image.Pt(int(x*p.scale.X), int(y*p.scale.Y)) }
		return image.Rectangle{Min: corner(r.Left, r.Top), Max: corner(r.Right, r.Bottom)}
	}
	return pixels(r).Intersect(pixels(w))
}

// keep draws the window again, alone, into a texture. The screen's own pixels will
// not do: they are undefined wherever another window of the desktop covers ours.
func (c *PanelCache) keep(p *keptPanel, window *imgui.Window, background imgui.Vec4) {
	const roundUp = 0.001 // the renderer truncates the size in pixels
	if p.place = p.covered(); p.place.Empty() {
		return
	}
	size, scale := p.place.Size(), p.scale
	alone := imgui.NewDrawData()
	defer alone.Destroy()
	alone.SetDisplayPos(imgui.NewVec2(float32(p.place.Min.X)/scale.X, float32(p.place.Min.Y)/scale.Y))
	alone.SetDisplaySize(imgui.NewVec2((float32(size.X)+roundUp)/scale.X, (float32(size.Y)+roundUp)/scale.Y))
	alone.SetFramebufferScale(scale)
	alone.AddDrawList(window.DrawList())

	p.bind(size)
	c.scratch.bind(size)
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
