//go:build linux

package main

import (
	"image"
	"image/png"
	"strings"
	"testing"
)

// On a graphics card discs are GL points, and in software GL they are stamped by the
// processor. Mesa goes by any name that it is given, which is how scripts/platforms
// runs other tests through points too.
func TestDiscsLookAlikeOnAGraphicsCard(t *testing.T) {
	d := newDesk(t, "llvmpipe.png", "card.png")
	shoot := func(renderer string) image.Image {
		d.env = []string{"force_gl_renderer=" + renderer}
		d.run("--bodies=2000", "--size=640x360", "--no-overlay", "--interp=none", "--steps=5", "--screenshot="+renderer+".png")
		picture, err := png.Decode(strings.NewReader(d.read(renderer + ".png")))
		d.must(err)
		return picture
	}
	stamped, points := shoot("llvmpipe"), shoot("card")

	green := func(p image.Image, x, y int) int {
		_, g, _, _ := p.At(x, y).RGBA()
		return int(g >> 8)
	}
	var ink, difference int
	for y := range 360 {
		for x := range 640 {
			ink += max(green(stamped, x, y)-green(stamped, 0, 0), 0)
			gap := green(points, x, y) - green(stamped, x, y)
			difference += max(gap, -gap)
		}
	}
	if difference == 0 || difference > ink/10 {
		t.Errorf("the pictures differ by %d in %d; want a little, since none means that one path drew both", difference, ink)
	}
}
