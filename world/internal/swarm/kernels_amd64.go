package swarm

import "golang.org/x/sys/cpu"

// vectors selects the AVX2 kernels, which give the same bits as the Go ones.
var vectors = cpu.X86.HasAVX2

// lanes is how many points fill a vector.
const lanes = 4

func (g *grid) scan(found *[batch]hits, sorted []point, row int, bodies span, prefetch uintptr) uint64 {
	if !vectors {
		return g.scanPortable(found, sorted, row, bodies)
	}
	starts := g.start[row*g.columns:]
	return scanAVX2(found, sorted, &starts[0], &starts[g.columns], bodies.from, bodies.to, prefetch)
}

func (s *swarm) move(bodies span) {
	if !vectors {
		s.movePortable(bodies)
		return
	}
	limit := point{X: s.width - radius, Y: s.height - radius}
	for i := bodies.from; i < bodies.to; {
		i += glideAVX2(&s.previous[i], &s.velocity[i], &s.current[i], &s.cell[i], bodies.to-i, s.grid.columns, s.dt, limit)
		rest := span{i, min(i+lanes, bodies.to)}
		s.movePortable(rest)
		i = rest.to
	}
}

// scanAVX2 is scanPortable, given the cell starts of this row and the next.
// There must be at least one body to scan.
//
//go:noescape
func scanAVX2(found *[batch]hits, sorted []point, row, under *uint32, from, to int, prefetch uintptr) (busy uint64)

// glideAVX2 is movePortable without the walls. It moves whole vectors of bodies,
// and stops before the first in which one would meet a wall.
//
//go:noescape
func glideAVX2(previous, velocity, current *point, cell *uint32, bodies, columns int, dt float32, limit point) (moved int)
