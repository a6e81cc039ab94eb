package render

import (
	"image/color"
	"math"
)

const (
	// phases is how many places within a pixel, each way, have their own stamp.
	phases = 8
	// largestStamp is a radius in pixels. Discs any larger are too few to matter.
	largestStamp = 16
	// opaque is full coverage.
	opaque = 256
)

// dot is one pixel of a stamp.
type dot struct {
	offset  uint32 // from the stamp's top left corner
	covered uint32
}

// stamps is one disc at every phase, as the disc shaders would cover pixels.
type stamps struct {
	radius float32
	stride int
	centre float32 // from the corner, at phase 0
	at     [phases * phases][]dot
}

func stampWidth(radius float32) int { return int(math.Ceil(2*float64(max(radius, 0.5)))) + 1 }

// cut makes the stamps for a canvas, unless they are made already.
func (s *stamps) cut(radius float32, l layer, stride int) {
	if radius == s.radius && stride == s.stride {
		return
	}
	drawn, width := max(radius, 0.5), stampWidth(radius)
	s.radius, s.stride, s.centre = radius, stride, drawn
	strength := opaque * l.opacity * radius * radius / (drawn*drawn + 1.0/12)

	for phase := range phases * phases {
		phaseX, phaseY := phase%phases, phase/phases
		dots := s.at[phase][:0]
		for i := range width * width {
			x, y := i%width, i/width
			dx := float32(x) + 0.5 - s.centre - float32(phaseX)/phases
			dy := float32(y) + 0.5 - s.centre - float32(phaseY)/phases
			depth := drawn + 0.5 - float32(math.Sqrt(float64(dx*dx+dy*dy)))
			covered := min(max(depth, 0), 1)
			if l.stroke > 0 {
				covered -= min(max(depth-l.stroke, 0), 1)
			}
			// Small stamps keep their blanks: a loop of one length runs faster.
			if covered > 0 || width <= 4 {
				dots = append(dots, dot{uint32(y*stride + x), uint32(covered*strength + 0.5)})
			}
		}
		s.at[phase] = dots
	}
}

// press paints a stamp with its corner on the first pixel.
func press(pixels []uint32, stamp []dot, paint uint64) {
	for _, d := range stamp {
		pixels[d.offset] = blend(pixels[d.offset], paint, uint64(d.covered))
	}
}

// A pixel is 0xAARRGGBB. Its wide form gives each channel 16 bits, so that one
// multiplication scales all four.
const channelMask = 0x00ff_00ff_00ff_00ff

func wide(c color.NRGBA) uint64 {
	return uint64(c.A)<<48 | uint64(c.G)<<32 | uint64(c.R)<<16 | uint64(c.B)
}

func narrow(w uint64) uint32 { return uint32(w | w>>24) }

func blend(pixel uint32, paint, covered uint64) uint32 {
	under := (uint64(pixel) | uint64(pixel)<<24) & channelMask
	return narrow((under*opaque + (paint-under)*covered) / opaque & channelMask)
}
