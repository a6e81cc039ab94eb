package swarm

import (
	"math"
	"math/rand/v2"
)

// scatter gives the sort its first input. The box is cut into plots, and each
// body is thrown at its own plot until it lands clear of the earlier ones
// around it. A plot is over a diameter across, so its far corner is always free.
func (s *swarm) scatter(seed uint64) {
	bodies := len(s.current)
	if bodies == 0 {
		return
	}
	columns := int(math.Ceil(math.Sqrt(float64(bodies) * 16 / 9)))
	rows := (bodies + columns - 1) / columns
	plot := point{X: (s.width - 1) / float32(columns), Y: (s.height - 1) / float32(rows)}
	random := rand.NewPCG(seed, 0)

	// The bodies of two rows of plots, with a spare plot at each end. A plot that
	// stays empty keeps an older body, which is harmless to test against.
	above, here := make([]point, columns+2), make([]point, columns+2)
	i, plotsLeft := 0, rows*columns
	for row := range rows {
		for column := range columns {
			// Leave the surplus plots empty, each as likely as any other.
			skip := random.Uint64()>>32*uint64(plotsLeft)>>32 >= uint64(bodies-i)
			plotsLeft--
			if skip {
				continue
			}
			var p point
			for free := false; !free; {
				u := inSquare(random)
				p.X = min(radius+float32((float32(column)+u.X)*plot.X), s.width-radius)
				p.Y = min(radius+float32((float32(row)+u.Y)*plot.Y), s.height-radius)
				free = bit(touching(p, here[column]))|bit(touching(p, above[column]))|
					bit(touching(p, above[column+1]))|bit(touching(p, above[column+2])) == 0
			}
			here[column+1] = p
			s.unsorted.current[i], s.unsorted.cell[i] = p, s.grid.cellAt(p)
			s.unsorted.velocity[i] = heading(random)
			s.unsorted.tint[i] = uint8((p.X + p.Y/3) / (s.width + s.height/3) * 256)
			i++
		}
		above, here = here, above
	}
}

// inSquare returns a point with each coordinate in [0, 1).
func inSquare(random *rand.PCG) point {
	const one = 1 << 24
	word := random.Uint64()
	return point{X: float32(float32(int32(word>>40)) / one), Y: float32(float32(int32(word%one)) / one)}
}

// heading returns a starting velocity. It avoids sine and cosine, whose last
// bits vary between machines.
func heading(random *rand.PCG) point {
	for {
		v := sub(inSquare(random), point{X: 0.5, Y: 0.5})
		if square := dot(v, v); square > 0 && square <= 0.25 {
			return along(point{}, v, speed/float32(math.Sqrt(float64(square))))
		}
	}
}
