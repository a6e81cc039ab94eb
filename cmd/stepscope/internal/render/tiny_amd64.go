package render

import (
	"golang.org/x/sys/cpu"

	"github.com/stepscope/stepscope/world"
)

var vectors = cpu.X86.HasAVX2

// paintTiny paints whole batches of discs whose stamp is two pixels square, and
// so fits one vector. That is the case in any large crowd. It returns how many it painted.
func (c *canvas) paintTiny(discs *world.Discs, to *projection, stamps *stamps, paints *[256]uint64) (painted int) {
	if !vectors || c.margin != 2 {
		return 0
	}
	var covered [phases * phases][4]uint64 // each dot's, in every channel
	for phase, dots := range stamps.at {
		for i, d := range dots {
			covered[phase][i] = uint64(d.covered) * 0x0001_0001_0001_0001
		}
	}
	var places [batch]place
	for ; painted+batch <= len(discs.Current); painted += batch {
		locateAVX2(&places, (*[batch]world.Point)(discs.Previous[painted:]), (*[batch]world.Point)(discs.Current[painted:]), to)
		pressAVX2(&c.pixels[0], c.stride, &places, (*[batch]uint8)(discs.Tint[painted:]), &covered, paints)
	}
	return painted
}

//go:noescape
func locateAVX2(places *[batch]place, previous, current *[batch]world.Point, to *projection)

//go:noescape
func pressAVX2(pixels *uint32, stride int, places *[batch]place, tints *[batch]uint8, covered *[phases * phases][4]uint64, paints *[256]uint64)
