package screen

import (
	"bytes"
	_ "embed"
	"image"
	"image/draw"
	"image/png"

	"github.com/veandco/go-sdl2/sdl"
)

// scripts/package gives stepscope.exe the same picture.
//
//go:embed icon.png
var icon []byte

// setIcon leaves the desktop's own icon if it fails.
func setIcon(window *sdl.Window) {
	picture, err := png.Decode(bytes.NewReader(icon))
	if err != nil {
		return
	}
	box := picture.Bounds()
	surface, err := sdl.CreateRGBSurfaceWithFormat(0, int32(box.Dx()), int32(box.Dy()), 32, uint32(sdl.PIXELFORMAT_RGBA32))
	if err != nil {
		return
	}
	defer surface.Free()
	draw.Draw(&image.NRGBA{Pix: surface.Pixels(), Stride: int(surface.Pitch), Rect: box}, box, picture, box.Min, draw.Src)
	window.SetIcon(surface)
}
