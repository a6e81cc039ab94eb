// Package render draws a world's picture with OpenGL 3.3. Everything in it must
// be called on the thread that holds the context.
package render

import (
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/stepscope/stepscope/world"
)

// panel is the overlay's background. Clearing to it costs far less in software
// GL than having the overlay fill its windows.
var panel = color.NRGBA{R: 0x15, G: 0x1a, B: 0x24, A: 0xff}

// Renderer holds the GL objects that pictures are drawn with.
type Renderer struct {
	discs  discBatch
	shapes shapeBatch
	canvas canvas
	kept   [2]target // one for each of two worlds side by side

	software bool // GL runs on the processor
}

// New builds a renderer in the current context. GL must be initialised.
func New() (*Renderer, error) {
	r := &Renderer{software: inSoftware(gl.GoStr(gl.GetString(gl.RENDERER)))}
	for _, open := range []func() error{r.discs.open, r.shapes.open, r.kept[0].open, r.kept[1].open} {
		if err := open(); err != nil {
			r.Close()
			return nil, err
		}
	}
	return r, nil
}

// Close frees the renderer's GL objects.
func (r *Renderer) Close() {
	r.discs.close()
	r.shapes.close()
	r.kept[0].close()
	r.kept[1].close()
}

// Draw draws a picture's discs and shapes at a size in pixels, and keeps them
// for Show as those of side 0 or 1.
func (r *Renderer) Draw(side int, p *world.Picture, size image.Point) {
	r.kept[side].bind(size)
	scale := float32(size.X) / p.Width
	radius, crowd := p.Discs.Radius*scale, len(p.Discs.Current) > 0

	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	switch {
	case crowd && r.software && radius <= largestStamp:
		r.canvas.draw(p, size, scale)
	case crowd && r.discs.fits(radius):
		fill(p.Palette().Backdrop)
		r.discs.draw(p, size, scale)
	default:
		fill(p.Palette().Backdrop)
		r.shapes.addDiscs(p, scale)
	}
	r.shapes.draw(p, scale)
}

// Show clears the window's framebuffer, and copies each side's last picture into
// its box, which is in pixels from the top left.
func (r *Renderer) Show(framebuffer image.Point, boxes ...image.Rectangle) {
	whole := image.Rectangle{Max: framebuffer}
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.Viewport(rectangle(whole))
	if boxes[0] != whole {
		fill(panel)
	}
	for side, box := range boxes {
		r.kept[side].copyTo(box, framebuffer.Y)
	}
}

// inSoftware reports whether a GL renderer's name is one that has no graphics card.
func inSoftware(name string) bool {
	known := []string{"llvmpipe", "softpipe", "SwiftShader", "Software Renderer", "Basic Render Driver"}
	return slices.ContainsFunc(known, func(part string) bool { return strings.Contains(name, part) })
}

// Screenshot returns the back buffer, opaque and with its top row first.
func Screenshot(framebuffer image.Point) *image.NRGBA {
	shot := image.NewNRGBA(image.Rectangle{Max: framebuffer})
	if shot.Rect.Empty() {
		return shot
	}
	upsideDown := make([]uint8, len(shot.Pix))
	gl.ReadPixels(0, 0, int32(framebuffer.X), int32(framebuffer.Y), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(upsideDown))
	for y := range framebuffer.Y {
		copy(shot.Pix[y*shot.Stride:][:shot.Stride], upsideDown[(framebuffer.Y-1-y)*shot.Stride:])
	}
	for alpha := 3; alpha < len(shot.Pix); alpha += 4 {
		shot.Pix[alpha] = 0xff
	}
	return shot
}

func fill(c color.NRGBA) {
	gl.ClearColor(channels(c))
	gl.Clear(gl.COLOR_BUFFER_BIT)
}

func channels(c color.NRGBA) (r, g, b, a float32) {
	return float32(c.R) / 0xff, float32(c.G) / 0xff, float32(c.B) / 0xff, float32(c.A) / 0xff
}

func rectangle(r image.Rectangle) (x, y, width, height int32) {
	return int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())
}
